"""Turns a clause into requests. Whether they can be met is asked later."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters, upgrades
from moderator.games.dungeon.campaign.goods import fits
from moderator.games.dungeon.campaign.orders import naming
from moderator.games.dungeon.campaign.orders.clauses import Clause, evened, pieces, without, word
from moderator.games.dungeon.campaign.orders.requests import ALL, Goods, Request
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import State
from moderator.grid.board import Square
from moderator.reading.spelling import fold

Drafted = Request | OrderError

_MOST_WORDS = 24  # of a gift and its recipient, since every way to part them is tried
_SQUARE = re.compile(r"\b[A-Za-zАВСЕНКМОРТХ]{1,2}[0-9]{1,3}\b")
_LATIN = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")


class Drafter:
    def __init__(self, book: Book, state: State, seat: Seat, roster: Roster) -> None:
        self._book, self._state, self._seat, self._roster = book, state, seat, roster
        self._unit, guild = state.character(seat), state.guild
        self._pack = list(pack.everything(self._unit.items))
        self._store = [offer.item for offer in guild.store]
        self._storage = [*guild.storage, *guild.scrolls]
        self._last: list[Goods] = []  # for "it"

    def draft(self, clause: Clause) -> list[Drafted]:
        """Of a list, each part stands or falls alone."""
        hopeful = bool(word("hopeful").search(evened(clause.rest)))
        try:
            drafted = list(self._read(clause, without(clause.rest, "hopeful", "polite")))
        except OrderError as error:
            return [error]
        requests = [one for one in drafted if isinstance(one, Request)]
        self._last = [one.goods for one in requests if one.goods] or self._last
        return [
            replace(one, hopeful=hopeful) if isinstance(one, Request) else one for one in drafted
        ]

    def _read(self, clause: Clause, rest: str) -> Iterator[Drafted]:
        verb = clause.verb
        match verb:
            case "create" | "name":
                yield from self._creation(clause)
            case "raise":
                yield from map(self._choice, pieces(rest) or [""])
            case "give":
                yield from self._gifts(rest)
            case "runner":
                yield from self._errands(rest)
            case "do" | "deed":  # read later, against what the character will then have
                yield Request("do", name=clause.rest if verb == "deed" else self._spelt_out(clause))
            case _ if request := self._single(verb, rest):
                yield request
            case _:
                shelved = verb == "store" and word("library").search(rest)
                yield from self._each("shelve" if shelved else verb, without(rest, "place"))

    def _single(self, verb: str, rest: str) -> Request | None:
        """Of a verb that takes no list."""
        book = self._book
        match verb:
            case "spell":
                return Request(verb, key=naming.ware(book, rest, characters.starting_spells(book)))
            case "vote" | "join":
                key = naming.destination(book, self._state, rest)
                if verb == "vote" and not key:
                    raise Unreadable("which_map")
                return Request(verb, key=key)
            case "hire" | "promote":
                return self._runner_upgrade(verb, rest)
            case "upgrade" | "token":
                return self._upgrade(rest, token=verb == "token")
            case "donate":
                amount, rest = naming.number(without(rest, "gold"))
                if amount is None:
                    raise Unreadable("how_much")
                return Request(verb, key=self._upgrade(rest).key, amount=amount)
            case "train":
                return self._training(rest)
        return None

    def _creation(self, clause: Clause) -> Iterator[Drafted]:
        name, *choices = pieces(word("with").sub(",", clause.rest)) or [""]
        if clause.verb == "create" and naming.attribute(self._book, name):
            choices.append(name)
        else:
            yield self._name(name)
        yield from map(self._choice, choices)

    def _each(self, verb: str, text: str) -> Iterator[Drafted]:
        if word("it").fullmatch(text) and self._last:
            yield from (Request(verb, replace(one, nth=0, uid=0)) for one in self._last)
            return
        lists = {"buy": self._store, "take": self._storage, "duplicate": self._state.guild.scrolls}
        for piece in pieces(text) or [""]:
            try:
                listed = lists.get(verb, self._pack)
                yield self._purchase(piece) if verb == "buy" else self._about(verb, piece, listed)
            except OrderError as error:
                yield error

    def _about(self, verb: str, text: str, listed: list[Item]) -> Request:
        coming = [Item(one.key) for one in self._last if listed is self._pack]
        return Request(verb, naming.goods(self._book, text, [*listed, *coming]))

    def _purchase(self, text: str) -> Request:
        if word("xp").search(text):
            return self._training(text)
        if naming.upgrades(self._book).certain(without(text, "article", "token")):
            return self._upgrade(text)
        try:
            wanted = naming.goods(self._book, text, self._store)
        except Unreadable:
            with suppress(OrderError):
                return self._upgrade(text)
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
        offers = [offer for offer in self._state.guild.store if fits(offer.item, wanted)]
        stack = self._book.wares[wanted.key].stack
        there = sum(stack if offer.staple else offer.item.count for offer in offers)
        return replace(wanted, count=max(1, min(stack, there)))

    def _name(self, name: str) -> Drafted:
        name = " ".join(name.split())
        others = (fold(taken) for seat, taken in self._roster.items() if seat != self._seat)
        if name and fold(name) in others:
            return Illegal("name_taken", name=name)
        return Request("name", name=name) if name else Unreadable("which_name_yours")

    def _choice(self, text: str) -> Drafted:
        """An attribute to raise, or among a new character's choices, a spell."""
        try:
            amount, bare = naming.number(text)
            bare = without(bare.replace("+", " "), "points", "article")
            if key := naming.attribute(self._book, bare):
                return Request("raise", key=key, amount=amount or 1)
            return Request("spell", key=naming.named(self._book, self._book.spells).one(text))
        except Unreadable:
            return Unreadable("which_attribute", text=text[:40])
        except OrderError as error:
            return error

    def _upgrade(self, text: str, token: bool = False) -> Request:
        token = token or bool(word("token").search(text))
        number, bare = naming.number(without(text, "token", "to", "article"))
        key = naming.upgrades(self._book).one(bare.strip())
        is_runner = self._book.entries[key].runners
        return Request("upgrade", key=key, token=token, runner=number or 0 if is_runner else 0)

    def _runner_upgrade(self, verb: str, text: str) -> Request:
        runner = naming.number(text)[0] or self._only_runner() if verb == "promote" else 0
        key = upgrades.runners_upgrade(self._book).key
        return Request("upgrade", key=key, runner=runner, token=bool(word("token").search(text)))

    def _only_runner(self) -> int:
        numbers = [runner.number for runner in self._state.guild.runners]
        if len(numbers) > 1:
            raise Unreadable("which_runner")
        return next(iter(numbers), 1)

    def _training(self, text: str) -> Request:
        amount, rest = naming.number(text)
        if left := without(rest, "xp", "article", "points", "level"):
            raise Unreadable("unknown_name", text=left[:40], nearest=[])
        return Request("train", amount=0 if word("level").search(rest) else amount or 0)

    def _gifts(self, text: str) -> Iterator[Drafted]:
        if found := re.search(rf"(?ix){word('runner').pattern}\s?[#]?([0-9]*)", text):
            digits = found[found.re.groups]
            runner = naming.bounded(digits) if digits else self._only_runner()
            for one in self._each("supply", without(text.replace(found[0], " "), "to")):
                yield replace(one, runner=runner) if isinstance(one, Request) else one
            return
        seat, things = self._recipient(text)
        for piece in pieces(things) or [""]:
            amount, rest = naming.number(piece)
            if amount and not without(rest, "gold"):
                yield Request("give", seat=seat, amount=amount)
                continue
            for one in self._each("give", piece):
                yield replace(one, seat=seat) if isinstance(one, Request) else one

    def _recipient(self, text: str) -> tuple[Seat, str]:
        """Named first or last, and what is left of the text."""
        people, words = naming.people(self._state, self._roster), text.split()[:_MOST_WORDS]
        cuts = range(1, len(words))
        ways = [(words[at:], words[:at]) for at in cuts] + [(words[:at], words[at:]) for at in cuts]
        for find in (people.certain, people.one):
            for name, rest in ways:
                with suppress(Unreadable):
                    if seat := find(" ".join(name)):
                        if seat == self._seat:
                            raise Illegal("to_yourself")
                        ends = [one for one in (rest[0], rest[-1]) if word("to").fullmatch(one)]
                        return seat, " ".join(one for one in rest if one not in ends)
        raise Unreadable("to_whom")

    def _errands(self, text: str) -> Iterator[Drafted]:
        found = re.match(r"#?([0-9]+)\b", text)
        runner, text = (naming.bounded(found[1]), text[found.end() :]) if found else (0, text)
        text = text.strip(" :,")
        if word("recall").fullmatch(text):
            yield Request("recall", runner=runner)
            return
        fetching, bringing = word("fetch").search(text), word("bring").search(text)
        if not (fetching or bringing):
            raise Unreadable("which_errand")
        if bringing:
            end = fetching.start() if fetching and fetching.start() > bringing.start() else None
            for piece in pieces(without(text[bringing.end() : end], "place") + " ") or [""]:
                wanted = naming.goods(self._book, piece, [*self._storage, *self._store])
                yield Request(
                    "bring",
                    wanted if self._is_stored(wanted) else self._counted(wanted),
                    runner=runner,
                )
        if fetching:
            squares = _SQUARE.findall(text[fetching.end() :].upper()) or [str(self._unit.square)]
            for name in squares:
                yield Request(
                    "fetch",
                    runner=runner,
                    square=_square(name),
                    sells=bool(word("sell").search(text)),
                )

    def _is_stored(self, wanted: Goods) -> bool:
        return any(fits(item, wanted) for item in self._state.guild.storage)

    def _spelt_out(self, clause: Clause) -> str:
        if len(self._last) == 1 and word("it").fullmatch(clause.rest):
            return clause.text.removesuffix(clause.rest) + self._book.names(self._last[0].key)[0]
        return clause.text


def _square(name: str) -> str:
    try:
        return str(Square.parse(name.translate(_LATIN)))
    except ValueError:
        raise Illegal("runner_lost", square=name) from None
