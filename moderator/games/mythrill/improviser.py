"""A player for demos and simulations: lively, not clever, and knowing only what its seat knows."""

from collections.abc import Sequence

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order
from moderator.games.mythrill.deed import JOIN, NIGHT, Command
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.night.effect import does, harms
from moderator.games.mythrill.night.questions import NO, options
from moderator.games.mythrill.orders import legality
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World

# Chances, in per cent.
_ABSTAINS = 6
_REFUSES = 30
_SNEAKS = 10
_ADDS_AN_ACTION = 25
_FOLLOWS_THE_CROWD = 30
_FOLLOWS_A_LEAD = 75
_CONSPIRES = 25


class Improviser:
    def __init__(self, world: World, unit: Unit, dice: Dice, player: Unit | None = None) -> None:
        """`player` chooses for the unit, under Full control."""
        self._world, self._unit, self._dice = world, unit, dice
        self._player = player = player or unit
        state, book = world.state, world.book
        named = {seat: one.role for seat, one in state.units.items() if one.named}
        self._beliefs = dict(sorted((player.met | player.knows | named).items()))
        self._others = [seat for seat in world.present if seat != unit.seat]
        teams = {one.role: world.public_team(one) for one in state.units.values()}
        loner = book.teams[player.team].loners
        self._friends = [
            seat
            for seat, role in self._beliefs.items()
            if not loner and teams.get(role, role) == player.team and seat in self._others
        ]
        self._strangers = [s for s in self._others if s not in self._friends and s != player.seat]
        # Every seat derives these dice alike from public facts, as players agree in the thread.
        self._shared = Dice(" ".join([*state.ballot, *world.present]).encode(), "", state.turn)

    def orders(self) -> list[Order]:
        world, unit = self._world, self._unit
        slots: dict[str, Json | None] = {}
        for question in world.state.questions:
            if question.seat == unit.seat:
                accepting = options(world, question)[:-1]
                refuses = self._chance(_REFUSES)
                slots[question.slot] = {"choice": NO if refuses else self._pick(accepting)}
        if unit.alive:
            slots[NIGHT] = {"actions": [command.to_json() for command in self.commands()]}
            slots[JOIN] = self._petition()
        if unit.seat in world.present and world.state.ballot and not self._chance(_ABSTAINS):
            slots[VOTE] = dict(zip(("target", "event"), self._verdict(), strict=True))
        return [Order(unit.seat, slot, data) for slot, data in slots.items() if data]

    def commands(self) -> list[Command]:
        world, unit = self._world, self._unit
        held = world.actions(unit)
        ready = [
            action
            for action in held.values()
            if not legality.obstacle(world, unit, action, held)
            and (self._others or not action.targets)
            and (self._player is unit or (action.cycle and action.aim != "orders"))
        ]
        mains = [action for action in ready if not world.together(unit, action)]
        chosen: list[Action] = []
        for action in ready:
            if not any(action is main for main in mains) and self._chance(_ADDS_AN_ACTION):
                chosen += [action] * self._affordable([*chosen, action])
        slots = max((action.slots for action in chosen), default=1)
        for body in [None] * slots + [double.key for double in unit.doubles]:
            choices = [a for a in mains if world.book.double_of.get(a.key) == body]
            if main := self._main([a for a in choices if self._affordable([*chosen, a])]):
                chosen.append(main)
                mains = [other for other in mains if other is not main]
        commands = [self._aim(action) for action in chosen]
        if commands and not legality.stealth_obstacle(world, unit) and self._chance(_SNEAKS):
            commands[-1] = commands[-1]._replace(stealth=True)
        return commands

    def _affordable(self, actions: list[Action]) -> bool:
        return all(
            sum(action.cost.get(resource, 0) for action in actions)
            <= self._world.resource(self._unit, resource)
            for resource in actions[-1].cost
        )

    def _main(self, choices: list[Action]) -> Action | None:
        for action in choices:
            if action.joint and self._shared.chance(_CONSPIRES, action.key):
                return action
        weighted = {a.key: a for a in choices if not a.joint}
        lots = [key for key, action in weighted.items() for _ in range(self._appeal(action))]
        return weighted[self._pick(lots)] if lots else None

    def _appeal(self, action: Action) -> int:
        if action.aim == "orders" or does(action, "kill"):
            return 30
        if action.targets and does(action, "hit"):
            return 6
        if does(action, "heal"):
            return 6 if self._unit.hp < self._unit.max_hp - 1 else 1
        return 4 if action.when else 2  # the Hall, and what it unlocks

    def _aim(self, action: Action) -> Command:
        world, unit = self._world, self._unit
        if action.aim == "ballot":
            nominee, event = self._verdict()
            return Command(action.key, (nominee,), event=event)
        if puppet := legality.controlled(world, unit, action):
            orders = Improviser(world, puppet, self._dice, unit).commands()
            return Command(action.key, orders=tuple(orders))
        if not action.targets:
            return Command(action.key)
        if action.aim == "detour":
            return Command(action.key, (self._enemy(), self._enemy()))
        if action.joint:
            victims = self._shared.shuffled(self._strangers or self._others, action.key)
            return Command(action.key, tuple(victims[: action.targets]))
        if not harms(world.book, action):
            myself = [unit.seat] * 2 * (action.aim == "anyone" and unit.seat in world.present)
            return Command(action.key, (self._pick(myself + self._friends or self._others),))
        if world.substituting(unit, "target") and self._chance(_FOLLOWS_A_LEAD):
            return Command(action.key, marked=True)
        enemies = (self._enemy() for _ in range(action.targets))
        return Command(action.key, tuple(dict.fromkeys(enemies)))

    def _enemy(self) -> Seat:
        suspect = self._shared.twin().pick(self._world.present, "suspect")
        if suspect in self._strangers and self._chance(_FOLLOWS_THE_CROWD):
            return suspect
        leads = [seat for seat in self._strangers if seat in self._beliefs]
        if leads and self._chance(_FOLLOWS_A_LEAD):
            return self._pick(leads)
        return self._pick(self._strangers or self._others or [self._unit.seat])

    def _verdict(self) -> tuple[Seat, str]:
        world = self._world
        event = world.book.events[self._pick(world.state.ballot)]
        units = world.state.units
        dead = [seat for seat in units if seat not in world.present and not units[seat].removed]
        if event.for_dead and dead:
            return self._pick(dead), event.key
        if harms(world.book, event):
            return self._enemy(), event.key
        return self._pick([self._player.seat, *self._friends, self._enemy()]), event.key

    def _petition(self) -> Json | None:
        """Names those it believes to be on a team, and guesses the rest."""
        world = self._world
        teams = legality.joinable(world, self._unit)
        if not teams:
            return None
        living = [world.state.units[seat] for seat in world.present]
        rolls = {
            team: sorted(one.role for one in living if world.public_team(one) == team)
            for team in teams
        }
        known = {
            team: {
                s: role for s, role in self._beliefs.items() if role in roles and s in self._others
            }
            for team, roles in rolls.items()
        }
        team = min(teams, key=lambda team: teams[team] - len(known[team]))
        guesses = dict(list(known[team].items())[: teams[team]])
        while len(guesses) < teams[team]:
            unnamed = [seat for seat in self._others if seat not in guesses]
            seat = self._pick([seat for seat in unnamed if seat not in self._beliefs] or unnamed)
            roles = [role for role in rolls[team] if role not in guesses.values()]
            guesses[seat] = self._pick(roles or rolls[team])
        return {"team": team, "guesses": guesses}

    def _chance(self, percent: float) -> bool:
        return self._dice.chance(percent, "improvise", self._unit.seat)

    def _pick(self, choices: Sequence[str]) -> str:
        return self._dice.pick(choices, "improvise", self._unit.seat)
