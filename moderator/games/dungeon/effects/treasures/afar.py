"""Knowing of, and reaching for, what is out of sight."""

from dataclasses import replace

from pydantic import Field

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Figure
from moderator.games.dungeon.creatures import PARTY
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.round import belongings
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import reading_order
from moderator.grid.regions import spell_region

CHESTS_SHOWN = event("chests_shown", "squares")
ASTRAY = event("astray", "item")


@VOCABULARY.effect("show_chests")
class ShowChests(Once):
    """Those not yet opened are put on the party's map."""

    within: Figure

    def happen(self, play: Round, cause: Cause) -> None:
        field, reach = play.field, cause.figure(self.within)
        near = (at for at in play.squares("chest") if field.distance(cause.actor, at) <= reach)
        chests = {at: field.board[at] for at in sorted(near, key=reading_order)}
        if fog := field.fogs.get(PARTY):
            field.fogs[PARTY] = replace(fog, remembered=fog.remembered.changed(chests))
        variant = "" if chests else "none"
        play.log.tell(CHESTS_SHOWN, cause.actor, squares=spell_region(chests), variant=variant)


@VOCABULARY.effect("requisition")
class Requisition(Once):
    """The stack that the order names leaves the guild's storage for the actor's pack."""

    loss: Figure = Field(0, validate_default=True)  # percent

    def check(self, cause: Cause) -> None:
        book, actor = cause.delve.book, cause.actor
        if book.ware(cause.wares[0]).slots > 1:
            raise Illegal("too_big_to_bring", action=cause.key)
        if pack.bulk(book, actor.items) >= (slots := cause.delve.stat(actor, "slots")):
            raise Illegal("no_room", slots=slots)

    def happen(self, play: Round, cause: Cause) -> None:
        actor, item = cause.actor, pack.take(play.storage, cause.wares[0])
        if play.dice.chance(cause.figure(self.loss), "chance", actor.id, item.key):
            play.log.tell(ASTRAY, actor, item=item)
        else:
            belongings.give(play, actor, item)
