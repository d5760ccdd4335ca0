"""A round while it is played: blows, powers and steps, and all that they set off."""

from collections.abc import Iterable, Sequence
from typing import cast

from moderator.engine.dice import Dice
from moderator.engine.effects import Effect, Guarded
from moderator.engine.vocabulary import unmet
from moderator.games.siege import growth
from moderator.games.siege.book import Book
from moderator.games.siege.chronicle import Chronicle
from moderator.games.siege.effects import SiegeEffect
from moderator.games.siege.entries import Power, Spell
from moderator.games.siege.magic import Aim
from moderator.games.siege.state import HORDE, Fighter
from moderator.games.siege.vocabulary import Cause, Subject
from moderator.grid.board import Square
from moderator.tactics.field import Field, Strike

PURPOSES = ("damage", "healing", "chance", "drop", "muster", "gate")
"""Of the dice."""


class Battle:
    def __init__(self, book: Book, field: Field[Fighter], dice: Dice) -> None:
        self.book, self.field, self.dice = book, field, dice
        self.log = Chronicle(field)
        self.defending: set[str] = set()
        self._running: set[tuple[str, str]] = set()  # triggers, which must not set themselves off

    def roll(self, span: tuple[int, int], purpose: str, actor: Fighter, target: str) -> int:
        """Face 1 is the least."""
        least, most = span
        if least == most:
            return least
        return least - 1 + self.dice.roll(most - least + 1, purpose, actor.id, target)

    def strike(self, attacker: Fighter, victim: Fighter) -> None:
        least, most = self.book.blow(attacker, victim)
        damage = self.roll((least, most), "damage", attacker, victim.id)
        damage = self.book.modified(victim, "damage_taken", damage)
        if defended := victim.id in self.defending:
            damage //= self.book.figures.defend_divisor
        damage = max(1, damage)
        victim.hp = max(0, victim.hp - damage)
        blow = {"damage": damage, "least": least, "most": most, "defended": defended}
        self.log.tell("attack", attacker, victim, hp=victim.hp, **blow)
        self._mark(attacker, min(victim.squares, key=lambda at: self.field.distance(attacker, at)))
        self.wounded(victim, attacker)
        if victim.alive and attacker.alive:
            self.set_off("hit", attacker, victim)

    def batter(self, attacker: Fighter, square: Square) -> None:
        terrain = self.field.ground[square].name
        rolled = self.roll(self.book.blow(attacker, None), "damage", attacker, str(square))
        damage = self.book.modified(attacker, "wrecking", rolled)
        left = max(0, self.field.durability(square) - damage)
        self.field.batter(square, damage)
        self.log.tell_at("batter", attacker, square, terrain=terrain, damage=damage, left=left)
        self._mark(attacker, square)

    def use(self, user: Fighter, power: Power, centre: Square, shape: str) -> None:
        """Pay for a power and apply it."""
        if isinstance(power, Spell):
            user.mp -= power.mp
        else:
            user.give_up(power.key)
        aim = Aim(self.book, self.field, user, power)
        squares = aim.squares(centre, shape)
        touched = aim.touched(squares)
        target = touched[0] if touched and power.shape == "single" else None
        lit = any(map(self.log.seen, squares))
        self.log.tell_aimed(user, centre, target, lit, power=power.key, shape=shape or None)
        strike = Strike(power.key, frozenset(squares), user.side, user.square, power.helps)
        self.field.strikes.append(strike)
        cause = Cause(power.key, user, tuple(touched), tuple(squares), power.element, credit=user)
        self._apply(power.effects, cause)

    def cut_where_fatal(self, unit: Fighter, squares: Iterable[Square]) -> list[Square]:
        """A way, as far as the swamp would let the unit live."""
        way, left = [], unit.hp
        for square in squares:
            way.append(square)
            left -= self._toll(unit, square)
            if left <= 0:
                break
        return way

    def arrive(self, unit: Fighter, kind: str, damage: int, **facts: object) -> None:
        """Deal the damage of a move that has been made, and tell of it."""
        unit.hp = max(0, unit.hp - damage)
        facts |= {"square": str(unit.square), "damage": damage, "hp": unit.hp}
        # The map shows where monsters go, and a line for each would bury the log.
        (self.log.tell if damage or unit.side != HORDE else self.log.trace)(kind, unit, **facts)
        if damage:
            self.wounded(unit, None)

    def wounded(self, unit: Fighter, by: Fighter | None) -> None:
        """What follows a loss of HP."""
        if unit.alive:
            self.set_off("hurt", unit, by)
            return
        self.log.tell("death", unit, square=str(unit.square))
        if by and by.is_player and unit.side == HORDE:
            growth.reward_kill(self, by, unit)
        self.set_off("death", unit, by)
        unit.statuses = ()

    def set_off(self, moment: str, bearer: Fighter, other: Fighter | None = None) -> None:
        for held, trigger in self.book.kit(bearer).answering(moment, Subject(bearer)):
            running = bearer.id, held.key
            if running in self._running:
                continue
            if not (bearer.alive or moment == "death"):
                return
            if self._comes_off(trigger, bearer, other):
                source = next(
                    (s.source for s in bearer.statuses if s.status == held.key), bearer.id
                )
                targets = (other,) if other else ()
                credit = self.field.units.get(source)
                cause = Cause(held.key, bearer, targets, bearer.squares, credit=credit)
                self._running.add(running)
                self._apply(trigger.effects, cause)
                self._running.remove(running)

    def _apply(self, effects: Sequence[Effect], cause: Cause) -> None:
        for effect in cast(Sequence[SiegeEffect], effects):
            if effect.on_squares:
                if self._comes_off(effect, cause.actor, None):
                    effect.sweep(self, cause)
                continue
            for unit in effect.to.select((self.field, cause)):
                if not unit.alive or unmet(effect.when, Subject(unit, cause.element)):
                    continue
                if self._comes_off(effect, cause.actor, unit):
                    effect.touch(self, cause, unit)
                else:
                    self.log.tell("resisted", unit)

    def _comes_off(self, piece: Guarded, actor: Fighter, target: Fighter | None) -> bool:
        whom = target.id if target else ""
        return piece.chance is None or self.dice.chance(piece.chance, "chance", actor.id, whom)

    def _toll(self, unit: Fighter, square: Square) -> int:
        under = square.block(unit.size)
        return 0 if unit.height else max(self.field.ground[at].damage for at in under)

    def _mark(self, attacker: Fighter, square: Square) -> None:
        origin = min(
            attacker.squares, key=lambda at: self.field.geometry.range.distance(at, square)
        )
        self.field.strikes.append(Strike("attack", frozenset([square]), attacker.side, origin))
