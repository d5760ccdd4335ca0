"""What the god of the sea asks of the map: its bodies of water, and the offerings made to them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from moderator.engine.datafiles import Model
from moderator.engine.orders import Illegal
from moderator.engine.vocabulary import NUMBER, word
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.effects.magic.scrying import point
from moderator.games.dungeon.faith import covenant
from moderator.games.dungeon.round import belongings, growth
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.games.dungeon.world import loot
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import Metric
from moderator.grid.regions import read_region, spell_region
from moderator.tactics.position import Count, Positive

WASHED_UP = event("washed_up", "items", "square")
NO_WATER = event("no_water")

WATER = "water"
LEAST_BODY = 2  # squares


def bodies(delve: Delve) -> Iterator[frozenset[Square]]:
    """Squares of water join by their edges."""
    left = set(delve.squares(WATER))
    while left:
        body = [min(left, key=reading_order)]
        left.remove(body[0])
        for square in body:
            joined = [at for at in Metric.MANHATTAN.neighbours(square) if at in left]
            left.difference_update(joined)
            body += joined
        yield frozenset(body)


def offered(delve: Delve, unit: Creature) -> set[Square]:
    regions = delve.site.marks.get("offered", {}).get(unit.id, ())
    return {square for region in regions for square in read_region(region)}


def _unoffered(delve: Delve, unit: Creature) -> list[frozenset[Square]]:
    done = offered(delve, unit)
    return [body for body in bodies(delve) if len(body) >= LEAST_BODY and body.isdisjoint(done)]


def _at_hand(delve: Delve, unit: Creature) -> frozenset[Square]:
    return delve.squares(WATER).intersection([unit.square, *delve.field.beside(unit)])


class Rate(Model):
    squares: Positive  # at the least
    piety: Count


@VOCABULARY.effect("make_offering")
class MakeOffering(Once):
    """To the greatest body of water at hand that has had none from the actor."""

    rates: tuple[Rate, ...] = Field(min_length=1)

    def check(self, cause: Cause) -> None:
        near = _at_hand(cause.delve, cause.actor)
        if near and near <= offered(cause.delve, cause.actor):
            raise Illegal("offered_already")

    def happen(self, play: Round, cause: Cause) -> None:
        actor, near = cause.actor, _at_hand(play, cause.actor)
        if found := [body for body in _unoffered(play, actor) if not body.isdisjoint(near)]:
            body = max(found, key=len)
            regions = play.site.marks.setdefault("offered", {}).setdefault(actor.id, [])
            regions.append(spell_region(body))
            earned = [rate.piety for rate in self.rates if len(body) >= rate.squares]
            covenant.change_piety(play, actor, max(earned, default=0), cause.key)


@VOCABULARY.effect("dowse")
class Dowse(Once):
    """A line points to the nearest body of water that would take the actor's offering."""

    def happen(self, play: Round, cause: Cause) -> None:
        actor = cause.actor
        squares = [at for body in _unoffered(play, actor) for at in body if at != actor.square]
        squares.sort(key=lambda at: (play.field.distance(actor, at), reading_order(at)))
        if squares:
            point(play, actor, squares[0], WATER)
        else:
            play.log.tell(NO_WATER, actor)


@VOCABULARY.effect("wash_up")
class WashUp(Once):
    """A draw from a `table` of loot: the gold is shared, and the rest lies at the actor's feet."""

    table: Annotated[str, word("loot")]

    def happen(self, play: Round, cause: Cause) -> None:
        actor = cause.actor
        haul = loot.roll(play.book, self.table, play.site.tier, play.dice, actor.id)
        growth.share_gold(play, haul.gold)
        if haul.items:
            play.log.tell(WASHED_UP, actor, items=haul.items, square=actor.square)
        for item in haul.items:
            belongings.lay(play, item, actor.square)


@VOCABULARY.condition()
def by_water(cause: Cause) -> bool:
    """Or in it."""
    return bool(_at_hand(cause.delve, cause.unit))


@VOCABULARY.condition()
def at_water(cause: Cause) -> bool:
    """The square aimed at is known to be water."""
    return cause.square in cause.delve.squares(WATER)


@VOCABULARY.condition(NUMBER)
def other_near_giver(cause: Cause, squares: int) -> bool:
    """The other party is so near to whoever gave the status."""
    field, lasting = cause.delve.field, cause.source.lasting
    giver = field.units.get(lasting.source) if lasting else None
    if not (giver and giver.alive and cause.other):
        return False
    return field.distance(giver, cause.other) <= squares


@VOCABULARY.condition()
def other_provoked(cause: Cause) -> bool:
    """The other party has been attacked."""
    return bool(cause.other and cause.other.mind.provoked)
