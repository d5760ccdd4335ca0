"""The tricks of particular weapons and shields."""

from typing import Literal

from pydantic import Field

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import BASICS
from moderator.games.dungeon.actions.handling import UNEQUIP, check_workable
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.round import belongings
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.geometry import Metric
from moderator.grid.walking import Walker

CANCELLED = event("cancelled", "target", "by")
RESHAPED = event("reshaped", "item")
FALLEN = event("fallen", "item", "square")


@VOCABULARY.effect("cancel")
class Cancel(Effect):
    """The attack that is about to be rolled is not. It is done `to` the attacker."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if (blow := cause.blow) and not blow.cancelled:
            blow.cancelled = True
            play.log.tell(CANCELLED, unit, blow.victim, by=cause.key)


@VOCABULARY.effect("reshape")
class Reshape(Once):
    """The weapon takes the next of its `patterns`, or that which an option `form_PATTERN` names."""

    patterns: tuple[Literal["plain", "spear", "great"], ...] = Field(min_length=2)

    def happen(self, play: Round, cause: Cause) -> None:
        if item := cause.item:
            now = item.marks.get("pattern", self.patterns[0])
            after = dict(zip(self.patterns, (*self.patterns[1:], self.patterns[0]), strict=True))
            named = cause.act.option.removeprefix("form_") if cause.act else ""
            following = next((to for one, to in after.items() if one == now), "plain")
            item.marks["pattern"] = named if named in after else following
            play.log.tell(RESHAPED, cause.actor, item=item, variant=item.marks["pattern"])


@VOCABULARY.effect("load")
class Load(Once):
    """One of the thing that the order names is used up. Its user needs the INT for it."""

    def check(self, cause: Cause) -> None:
        for ware in cause.wares[:1]:
            check_workable(cause.delve, cause.actor, ware)

    def happen(self, play: Round, cause: Cause) -> None:
        for ware in cause.wares[:1]:
            belongings.use_up(play, cause.actor, ware)


@VOCABULARY.effect("let_fall")
class LetFall(Once):
    """The item leaves the actor, and lies on the square aimed at."""

    def happen(self, play: Round, cause: Cause) -> None:
        actor, item, square = cause.actor, cause.item, cause.square or cause.actor.square
        if not (item and pack.has(actor.items, item)):
            return
        if fallen := belongings.part_with(play, actor, item, 1):
            square = square if play.field.ground[square].bears() else actor.square
            belongings.lay(play, fallen, square)
            seen = play.log.seen(square)
            play.log.tell(
                FALLEN,
                actor,
                item=fallen,
                square=square if seen else None,
                variant="" if seen else "unseen",
            )


@VOCABULARY.effect("empty_hands")
class EmptyHands(Effect):
    """What there is no room for is dropped."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        book = play.book
        held = [one for one in unit.items if one.worn and pack.slot(book, one) != pack.BODY]
        if held:
            play.log.tell(UNEQUIP, unit, items=held)
        for item in held:
            item.worn = False
            if pack.bulk(book, unit.items) > play.stat(unit, "slots"):
                play.log.tell(belongings.NO_ROOM, unit, item=item, square=unit.square)
                if dropped := belongings.part_with(play, unit, item):
                    belongings.lay(play, dropped, unit.square)
        play.refresh(unit)


@VOCABULARY.effect("seek")
class Seek(Once):
    """A plain shot, which needs no line: only a way through the air shorter than the range."""

    def check(self, cause: Cause) -> None:
        delve, archer, victim = cause.delve, cause.actor, cause.other
        assert cause.act
        assert victim
        try:
            BASICS["shoot"].check(delve, archer, cause.act)
        except Illegal as refusal:
            if refusal.reason != "no_line":
                raise
            reach = delve.stat(archer, "range")
            air = Walker(delve.field.ground, Metric.MANHATTAN, flying=True)
            route = air.route(archer.square, victim.squares)
            if route is None or route.cost >= reach:
                raise Illegal("no_way_round", action=cause.key, range=reach) from None

    def happen(self, play: Round, cause: Cause) -> None:
        assert cause.act
        BASICS["shoot"].do(play, cause.actor, cause.act)
