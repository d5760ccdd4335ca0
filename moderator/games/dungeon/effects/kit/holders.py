"""Things that hold others: a spellbook its spells, and an armlet its tools."""

from typing import Literal

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Figure
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause

INSERT = event("insert", "item", "by")
EXTRACT = event("extract", "item", "by")


@VOCABULARY.effect("insert")
class Insert(Once):
    """The thing named goes into the item itself."""

    room: Figure
    out_of: Literal["pack", "another"] = "pack"

    def check(self, cause: Cause) -> None:
        holder, key = _holder(cause), _sought(cause)
        if any(held.key == key for held in holder.holds):
            raise Illegal("holds_already", action=holder.key, ware=key)
        if len(holder.holds) >= (room := cause.figure(self.room)):
            raise Illegal("holder_full", action=holder.key, most=room)
        self._thing(cause)

    def happen(self, play: Round, cause: Cause) -> None:
        holder, thing = _holder(cause), pack.take(cause.actor.items, self._thing(cause), 1)
        holder.holds.append(thing)
        play.refresh(cause.actor)
        variant = "spell" if thing.key in play.book.spells else ""
        play.log.tell(INSERT, cause.actor, item=thing, by=holder.key, variant=variant)

    def _thing(self, cause: Cause) -> Item:
        items, key = cause.actor.items, _sought(cause)
        if self.out_of == "pack":
            pool = [item for item in items if not item.worn]
        else:
            pool = [held for item in items if item is not cause.item for held in item.holds]
        alike = [item for item in pool if item.key == key]
        if not alike:
            raise Illegal("not_loose" if self.out_of == "pack" else "not_held", action=key)
        return next((item for item in alike if pack.has(cause.wares, item)), alike[0])


@VOCABULARY.effect("extract")
class Extract(Once):
    """The thing named comes out of the item itself."""

    into: Literal["pack", "nothing"] = "pack"

    def check(self, cause: Cause) -> None:
        delve, unit, thing = cause.delve, cause.actor, self._thing(cause)
        slots = delve.stat(unit, "slots")
        if self.into == "pack" and pack.bulk(delve.book, [*unit.items, thing]) > slots:
            raise Illegal("no_room", slots=slots)

    def happen(self, play: Round, cause: Cause) -> None:
        unit = cause.actor
        thing = pack.take(unit.items, self._thing(cause))
        variant = "lost" if self.into == "nothing" else ""
        play.log.tell(EXTRACT, unit, item=thing, by=_holder(cause).key, variant=variant)
        if self.into == "pack":
            belongings.stow(play, unit, thing)
        play.refresh(unit)

    def _thing(self, cause: Cause) -> Item:
        key = _sought(cause)
        if thing := next((held for held in _holder(cause).holds if held.key == key), None):
            return thing
        raise Illegal("not_held", action=key)


def _holder(cause: Cause) -> Item:
    """Each of several alike is tried in turn, and an order may single one out."""
    holder, ordered = cause.item, cause.act.wares if cause.act else ()
    if holder is None or not pack.has(cause.actor.items, holder):
        raise Illegal("not_loose", action=holder.key if holder else cause.key)
    singled_out = any(ware.key == holder.key and ware.nth for ware in ordered)
    if singled_out and not pack.has(cause.wares, holder):
        raise Illegal("another_holder", action=holder.key)
    return holder


def _sought(cause: Cause) -> str:
    book = cause.delve.book
    if fitting := pack.tagged(book, cause.wares, *book.ware(_holder(cause)).holds):
        return fitting[0].key
    raise Illegal("needs_a_thing", action=cause.key)
