"""Statuses that keep an item while they last, or a debt."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.effects.general import Attach
from moderator.games.dungeon.entries.base import StatusKey
from moderator.games.dungeon.round import belongings, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause

RECALLED = event("recalled", "item")


@VOCABULARY.effect("settle")
class Settle(Once):
    """One of the status's own numbers falls to 0."""

    number: str

    def happen(self, play: Round, cause: Cause) -> None:
        if cause.source.lasting:
            cause.source.lasting.numbers[self.number] = 0


@VOCABULARY.effect("lend")
class Lend(Attach):
    """The item leaves the actor, and the status keeps it. The actor has `receipt` meanwhile."""

    receipt: StatusKey

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        lender, item, loan = cause.actor, cause.item, self.lasting(play, cause)
        if item is None:
            return
        loan.about = str(item.uid)
        if statuses.attach(play, unit, loan):
            loan.item = pack.take(lender.items, item)
            # One round longer, since the lender's turn may end before the borrower's.
            rounds = loan.rounds and loan.rounds + 1
            statuses.attach(play, lender, Lasting(self.receipt, rounds, about=loan.about))
            play.refresh(lender)


@VOCABULARY.effect("recall")
class Recall(Once):
    """Of a receipt: the item comes back, into a free hand if it may."""

    def check(self, cause: Cause) -> None:
        if _loan(cause) is None:
            raise Illegal("nothing_lent")

    def happen(self, play: Round, cause: Cause) -> None:
        lender, found = cause.actor, _loan(cause)
        if not (found and cause.source.lasting):
            return
        borrower, loan = found
        item, loan.item = loan.item, None
        assert item
        statuses.detach(play, borrower, loan)
        statuses.detach(play, lender, cause.source.lasting)
        in_hand = item.key in play.book.gear and not pack.displaced(play.book, lender, [item])
        if in_hand and not play.stopped(lender, "changing_hands"):
            item.worn = True
            lender.items.append(item)
            belongings.gained(play, lender, item)
            play.log.tell(RECALLED, lender, item=item)
        else:
            belongings.give(play, lender, item)


@VOCABULARY.effect("hand_over")
class HandOver(Once):
    """Of a loan: its bearer gets the item, and the lender's receipt is void."""

    def happen(self, play: Round, cause: Cause) -> None:
        bearer, loan = cause.actor, cause.source.lasting
        if not (loan and loan.item):
            return
        item, loan.item = loan.item, None
        if lender := play.field.units.get(loan.source):
            for receipt in [one for one in lender.statuses if one.about == loan.about]:
                statuses.detach(play, lender, receipt)
        if bearer.alive:
            belongings.give(play, bearer, item)
        else:
            belongings.lay(play, item, bearer.square)


def _loan(cause: Cause) -> tuple[Creature, Lasting] | None:
    receipt = cause.source.lasting
    for unit in cause.delve.field.living(cause.actor.side):
        for lasting in unit.statuses:
            if receipt and lasting.item and lasting.about == receipt.about:
                return unit, lasting
    return None
