"""Reads the lists of things that one player's clauses name, and remembers them for "it"."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import OrderError, Unreadable
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters
from moderator.games.dungeon.campaign.goods import fits
from moderator.games.dungeon.campaign.orders import improving, naming
from moderator.games.dungeon.campaign.orders.clauses import Clause, pieces, without, word
from moderator.games.dungeon.campaign.orders.requests import ALL, Drafted, Goods, Request
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import State

_MOST_UNKNOWN = 5  # names in one text, since the search for what each may mean is slow


class Things:
    def __init__(self, book: Book, state: State, seat: Seat) -> None:
        self._book, self._guild, self._member = book, state.guild, state.member(seat)
        self._pack = list(pack.everything(state.character(seat).items))
        self._store = [offer.item for offer in state.guild.store]
        self._storage = [*state.guild.storage, *state.guild.scrolls]
        self._last: list[Goods] = []  # for "it"
        self._gained: list[Goods] = []  # for "both"
        self._unknown = 0

    def remember(self, requests: Iterable[Request]) -> None:
        named = [one for one in requests if one.goods]
        self._last = [one.thing for one in named] or self._last
        self._gained += [one.thing for one in named if one.verb in ("buy", "take")]

    def each(self, verb: str, text: str) -> Iterator[Drafted]:
        if _is_pronoun(text):
            yield from self._aforesaid(verb, text)
            return
        for piece in pieces(text) or [""]:
            if self._unknown >= _MOST_UNKNOWN:
                yield Unreadable("unknown_name", text=piece[:40], nearest=[])
                continue
            try:
                yield self._purchase(piece) if verb == "buy" else self._about(verb, piece)
            except OrderError as error:
                self._unknown += error.reason == "unknown_name"
                yield error

    def taken(self, text: str, is_sure: bool) -> Iterator[Drafted]:
        """One says "I'll take a sword" to a storekeeper too, and "take Mending" of a first spell.

        "The sword" may be one that a friend is about to store, and so is never bought.
        """
        if word("shop").search(text):
            yield from self.each("buy", without(text, "place"))
            return
        is_sure |= bool(word("place").search(text) or _is_pronoun(text))
        for piece in pieces(without(text, "place")) or [""]:
            for one in self.each("take", piece):
                if isinstance(one, OrderError) or is_sure or _has(self._storage, one.thing):
                    yield one
                elif self._may_begin_with(one.thing.key):
                    yield Request("spell", key=one.thing.key)
                elif _has(self._store, one.thing) and not word("the").match(piece):
                    yield from self.each("buy", piece)
                else:
                    yield one

    def to_bring(self, text: str) -> Goods:
        """From storage, or else from the store."""
        wanted = naming.goods(self._book, text, [*self._storage, *self._store])
        return wanted if _has(self._guild.storage, wanted) else self._counted(wanted)

    def spelt_out(self, clause: Clause) -> str:
        """With a name for "it"."""
        if len(self._last) == 1 and word("it").fullmatch(clause.rest):
            return clause.text.removesuffix(clause.rest) + self._book.names(self._last[0].key)[0]
        return clause.text

    def _aforesaid(self, verb: str, pronoun: str) -> list[Request]:
        meant = (word("them").fullmatch(pronoun) and self._gained) or self._last
        if verb == "equip":
            meant = [one for one in meant if one.key in self._book.gear] or meant
        if not meant:
            raise Unreadable("which_thing")
        return [Request(verb, replace(one, nth=0, uid=0)) for one in meant]

    def _may_begin_with(self, key: str) -> bool:
        is_open = self._member.novice and not self._member.spell
        return is_open and key in characters.starting_spells(self._book)

    def _about(self, verb: str, text: str) -> Request:
        own = [*self._pack, *(Item(one.key) for one in self._last)]
        listed = {"take": self._storage, "duplicate": self._guild.scrolls}.get(verb, own)
        return Request(verb, naming.goods(self._book, text, listed))

    def _purchase(self, text: str) -> Request:
        if word("xp").search(text):
            return improving.training(text)
        if naming.upgrades(self._book).certain(without(text, "article", "token")):
            return improving.upgrade(self._book, text)
        try:
            wanted = naming.goods(self._book, text, self._store)
        except Unreadable:
            with suppress(OrderError):
                return improving.upgrade(self._book, text)
            raise
        # Held to the lowest tier, lest another's purchase leave a dearer one in its place.
        tiers = [item.tier for item in self._store if item.key == wanted.key]
        if not (wanted.tier or wanted.nth) and len(set(tiers)) > 1:
            wanted = replace(wanted, tier=min(tiers))
        return Request("buy", self._counted(wanted))

    def _counted(self, wanted: Goods) -> Goods:
        """To buy "all" of something is to buy a stack of it, or what there is of that."""
        if wanted.count != ALL:
            return wanted
        offers = [offer for offer in self._guild.store if fits(offer.item, wanted)]
        stack = self._book.wares[wanted.key].stack
        there = sum(stack if offer.staple else offer.item.count for offer in offers)
        return replace(wanted, count=max(1, min(stack, there)))


def _is_pronoun(text: str) -> bool:
    return bool(word("it").fullmatch(text) or word("them").fullmatch(text))


def _has(items: Iterable[Item], wanted: Goods) -> bool:
    return any(fits(item, wanted) for item in items)
