"""Hears what a player said, wherever their character is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.limits import ORDER_CHARACTERS
from moderator.engine.orders import (
    Heard,
    Illegal,
    Note,
    Order,
    OrderError,
    Said,
    Unreadable,
    standing,
)
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.orders import enquiries, receipt
from moderator.games.dungeon.campaign.orders.cancelling import cancelled
from moderator.games.dungeon.campaign.orders.clauses import (
    Clause,
    beginnings,
    clauses,
    pieces,
    without,
)
from moderator.games.dungeon.campaign.orders.drafting import Drafter
from moderator.games.dungeon.campaign.orders.parsing import Parser
from moderator.games.dungeon.campaign.orders.requests import (
    BALLOT,
    NAME,
    POINTS,
    RUNNER,
    Drafted,
    Request,
)
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.orders import reading as on_a_map
from moderator.games.dungeon.state import Outing, State

_MOST_ABROAD = 6  # clauses of the guild's in one order, and parts of each
_FROM_A_MAP = ("name", "raise", "vote", "runner")
_SLOTS_ABROAD = (NAME, POINTS, BALLOT, RUNNER)
_ONLY_AT_HOME = ("buy", "sell", "store", "upgrade", "donate", "hire", "promote", "join", "train")
_NOT_UNDERSTOOD = ("no_order", "unclear_bold")
_LONGEST_QUOTE = 80


def read(book: Book, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
    if state.member(seat).absence:
        return Heard(refusal=Illegal("absent")) if said.bold or not said.in_thread else Heard()
    hearing = _Hearing(book, state, seat, said, roster)
    outing = state.outing_of(seat)
    return hearing.abroad(outing) if outing else hearing.at_home()


class _Hearing:
    def __init__(self, book: Book, state: State, seat: Seat, said: Said, roster: Roster) -> None:
        self._book, self._state, self._seat, self._roster = book, state, seat, roster
        self._said = said

    def at_home(self) -> Heard:
        """Bold may be mere emphasis, and then the whole text is read."""
        said = self._said
        if len(said.bold or said.text) > ORDER_CHARACTERS:
            is_talk = said.in_thread and not said.bold
            return Heard() if is_talk else Heard(refusal=Unreadable("too_long"))
        marked = self._hear(said.bold, amid_talk=False)
        if marked and not (isinstance(marked.refusal, Unreadable) and not marked.orders):
            return self._with_the_rest(marked)
        whole = self._hear(said.text[:ORDER_CHARACTERS], amid_talk=said.in_thread)
        if whole.orders or (whole and not marked):
            return whole
        lines = set(map(str.strip, said.text.splitlines()))
        is_meant = any(
            one in lines and one[-1] not in "!?:" for one in said.bold.split("\n") if one
        )
        if marked or (said.in_thread and not is_meant):
            return marked
        return Heard(refusal=Unreadable("no_guild_order"))

    def _with_the_rest(self, marked: Heard) -> Heard:
        """A newcomer may describe a character in plain type, and put only "join" in bold."""
        said = self._said
        if marked.refusal or said.text == said.bold or not self._state.member(self._seat).novice:
            return marked
        whole = self._hear(said.text[:ORDER_CHARACTERS], amid_talk=said.in_thread)
        adds = len(whole.orders) > len(marked.orders) and not whole.refusal
        return whole if adds and all(one in whole.orders for one in marked.orders) else marked

    def abroad(self, outing: Outing) -> Heard:
        """What is no business of the map's is taken out, and the map's reader has the rest."""
        said = self._said
        drafted: list[Drafted] = []
        withdrawn: list[Order] = []
        for text in filter(None, (said.bold, said.text[:ORDER_CHARACTERS])):
            if not (drafted or withdrawn):
                for words, found, changed in self._amid_orders(text):
                    drafted += found
                    withdrawn += changed
                    said = _less(said, words)
        own = self._settled(drafted, withdrawn)
        if not own and (notes := enquiries.about(self._book, said)):
            return Heard(notes=notes)
        if own and not without(said.text, "parting", "polite", "lead").strip(" .,;!\n"):
            return own
        delve = Delve(self._book, outing.site, self._state.guild.storage)
        heard = on_a_map.read(delve, self._seat, said, self._roster)
        is_blank = not heard or (heard.refusal and heard.refusal.reason in _NOT_UNDERSTOOD)
        if not (own or heard.accepted) and is_blank and self._shops(said):
            return Heard(refusal=Illegal("not_in_guild"))
        is_talk = own and heard.refusal and heard.refusal.reason == "no_order"
        refusal = own.refusal or (None if is_talk else heard.refusal)
        second = [receipt.also_refused(heard.refusal)] if own.refusal and heard.refusal else []
        notes = [*own.notes, *heard.notes, *(() if is_talk else second)]
        return Heard([*own.orders, *heard.orders], notes, refusal)

    def _amid_orders(self, text: str) -> Iterator[tuple[str, list[Drafted], list[Order]]]:
        """Of each clause that is the guild's: its words, its requests, and what it withdraws."""
        drafter = self._drafter()
        found = clauses(text, amid_orders=True)
        for clause in [one for one in found if one.verb in (*_FROM_A_MAP, "cancel")][:_MOST_ABROAD]:
            if clause.verb == "cancel" and without(clause.rest, "article", "all", "orders"):
                with suppress(OrderError):
                    changed = self._cancelled(clause)
                    if all(order.slot in _SLOTS_ABROAD for order in changed):
                        yield clause.text, [], changed
            if clause.verb not in _FROM_A_MAP:
                continue
            shorter = beginnings(clause.text)[-_MOST_ABROAD:]
            for words in shorter[-1:] if clause.verb in ("name", "vote") else shorter:
                drafted = drafter.draft(clauses(words)[0])
                if not any(isinstance(one, Unreadable) for one in drafted):
                    yield words, drafted, []
                    break
            else:
                if clause.verb in ("vote", "runner") and not self._is_amid_talk(text):
                    # "Runner" alone is no errand: what is wrong is in the words after it.
                    words = next((one for one in shorter[::-1] if clauses(one)[0].rest), words)
                    yield words, drafter.draft(clauses(words)[0]), []

    def _is_amid_talk(self, text: str) -> bool:
        return self._said.in_thread and text is not self._said.bold

    def _shops(self, said: Said) -> bool:
        text = said.bold if said.in_thread else said.text[:ORDER_CHARACTERS]
        return any(clause.verb in _ONLY_AT_HOME for clause in clauses(text))

    def _hear(self, text: str, amid_talk: bool) -> Heard:
        found = Parser(self._book, self._state, self._seat, self._roster).parse(text, amid_talk)
        if sum(len(pieces(one.rest)) or 1 for one in found if one.verb) > receipt.MOST_REQUESTS:
            too_many = Unreadable("too_many", most=receipt.MOST_REQUESTS)
            return Heard() if amid_talk else Heard(refusal=too_many)
        if not self._said.in_thread and (notes := enquiries.answer(self._book, text)):
            return Heard(notes=notes)
        drafter, withdrawn = self._drafter(), []
        drafted: list[Drafted] = []
        for clause in found:
            if clause.verb in ("cancel", "stay"):
                try:
                    withdrawn += self._cancelled(clause)
                except OrderError as error:
                    drafted.append(error)
            elif clause.verb:
                drafted += drafter.draft(clause)
        unread = [one for one in drafted if isinstance(one, Unreadable)]
        if amid_talk and not (withdrawn or any(isinstance(one, Request) for one in drafted)):
            return Heard()
        heard = self._settled(drafted, withdrawn, adds=any(clause.adds for clause in found))
        if amid_talk and not heard.orders and (unread or isinstance(heard.refusal, Unreadable)):
            return Heard()
        talk = (
            [clause.text for clause in found if not clause.verb] if heard and not amid_talk else []
        )
        notes = [Note("unread", {"text": one[:_LONGEST_QUOTE]}) for one in talk[:2]]
        return replace(heard, notes=[*heard.notes, *notes])

    def _settled(self, drafted: list[Drafted], withdrawn: list[Order], adds: bool = False) -> Heard:
        if not drafted:
            return Heard(withdrawn, [Note("withdrawn")] if withdrawn else [])
        review = receipt.Review(self._book, self._state, self._seat, self._roster)
        left = standing([*self._said.standing, *withdrawn])
        # Whoever takes one thing off a list and names another keeps the rest of it.
        heard = review.of(drafted, left, adds or bool(withdrawn))
        given = {order.slot for order in heard.orders}
        return replace(
            heard, orders=[*(o for o in withdrawn if o.slot not in given), *heard.orders]
        )

    def _cancelled(self, clause: Clause) -> list[Order]:
        return cancelled(self._book, self._seat, clause, self._said.standing)

    def _drafter(self) -> Drafter:
        return Drafter(self._book, self._state, self._seat, self._roster)


def _less(said: Said, words: str) -> Said:
    return replace(
        said, text=said.text.replace(words, ""), bold=said.bold.replace(words, "").strip()
    )
