"""A round's working state, and what can befall a fighter in it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from moderator.engine.dice import Dice
from moderator.engine.events import Audience, Event, Json
from moderator.games.arena.book import Book
from moderator.games.arena.entries import Power
from moderator.games.arena.state import Fighter, State
from moderator.grid.areas import Shape, Type

DIE = 20


@dataclass(frozen=True)
class Use:
    """A power in somebody's hands."""

    actor: Fighter
    key: str
    power: Power

    @property
    def potency(self) -> int:
        return self.actor.potency(self.power)

    def spares(self, fighter: Fighter) -> bool:
        """A Rail that falls or lasts may find its initiator elsewhere than where it began."""
        area = self.power.area
        return area is not None and area.shape is Shape.RAIL and fighter.id == self.actor.id


class Bout:
    """Works on its own copy of the state."""

    def __init__(self, book: Book, state: State, dice: Dice) -> None:
        self.book, self.state, self.dice = book, state.copy(), dice
        self.field = self.state.field
        self.field.moves, self.field.strikes = [], []
        self.events: list[Event] = []
        self.step = 0  # events of one step make one paragraph of the log
        self.felt: set[tuple[Hashable, str]] = set()  # which lasting area has had which fighter

    def log(self, kind: str, audience: Audience = "public", /, **data: Any) -> None:
        self.events.append(Event(kind, audience, {"step": self.step, **data}))

    def affect(self, use: Use, target: Fighter, absorbed: int = 0) -> bool:
        """Whether it hit. `absorbed` is the Potency that barriers took on the way."""
        about = {"seat": use.actor.id, "power": use.key, "target": target.id}
        if use.power.area and not use.power.area.touches(target.height):
            self.log("above", **about)
            return False
        hit, check = self._check(use, target)
        if not hit:
            self.log("missed", **about, **check)
            return False
        potency = use.potency - absorbed
        if use.power.helpful:
            healed = min(potency, target.max_hp - target.hp)
            target.hp += healed
            self.log("healed", **about, amount=healed, hp=target.hp)
        elif potency or check:
            self._wound(use, target, potency, about | check | {"absorbed": absorbed})
        if use.power.slow > target.slowed and target.alive:
            target.slowed = use.power.slow
            self.log("slowed", **about, move=target.stride)
        return True

    def scorch(self, fighter: Fighter) -> None:
        """What the ground does to a walker who enters it. Armour is no help."""
        terrain = self.field.ground[fighter.square]
        if terrain.damage and not fighter.height:
            fighter.hp = max(fighter.hp - terrain.damage, 0)
            harm = {"terrain": terrain.name, "damage": terrain.damage, "hp": fighter.hp}
            self.log("scorched", target=fighter.id, square=str(fighter.square), **harm)
            if not fighter.alive:
                self._fall(fighter, None)

    def _check(self, use: Use, target: Fighter) -> tuple[bool, Json]:
        actor, evasion = use.actor, target.evasion
        if use.power.hits not in ("hit", "touch"):
            return True, {}
        if use.power.hits == "touch" and (touch := actor.accuracy + actor.awareness) > evasion:
            return True, {"touch": touch, "evasion": evasion}
        roll = self.dice.roll(DIE, "accuracy", actor.id, target.id)
        check = {"roll": roll, "accuracy": actor.accuracy, "evasion": evasion}
        return roll + actor.accuracy >= evasion, check

    def _wound(self, use: Use, target: Fighter, potency: int, about: Json) -> None:
        guarded = target.guarding and not use.power.is_(Type.AURA)
        damage, worn = wounds(use.power, target, potency // 2 if guarded else potency)
        if target.side != use.actor.side:
            use.actor.dealt += min(damage, target.hp)
        target.hp, target.armour = max(target.hp - damage, 0), target.armour - worn
        self.log("hit", **about, guarded=guarded, damage=damage, armour=worn, hp=target.hp)
        if not target.alive:
            self._fall(target, use.actor)

    def _fall(self, fighter: Fighter, by: Fighter | None) -> None:
        """It scores for the other side, whoever caused it."""
        points = self.book.settings.knockout_points
        fighter.falls += 1
        if by and by.side != fighter.side:
            by.knockouts += 1
        others = [team for team in self.state.score if team != fighter.side]
        for team in others:
            self.state.score[team] += points
        self.log("fell", target=fighter.id, teams=others, points=points)


def wounds(power: Power, target: Fighter, potency: int) -> tuple[int, int]:
    """What a hit takes from hit points, and from armour."""
    worn = min(potency, target.armour)
    if power.is_(Type.ENGULF):
        return potency, worn
    if target.mitigation is not None:
        worn = min(worn, target.mitigation)
    return potency - worn, worn
