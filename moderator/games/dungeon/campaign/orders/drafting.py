"""Turns a clause into requests. Whether they can be met is asked later."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters
from moderator.games.dungeon.campaign.orders import dispatching, improving, naming
from moderator.games.dungeon.campaign.orders.clauses import Clause, evened, pieces, without, word
from moderator.games.dungeon.campaign.orders.requests import Drafted, Request
from moderator.games.dungeon.campaign.orders.things import Things
from moderator.games.dungeon.state import State
from moderator.reading.spelling import fold

_MOST_WORDS = 24  # of a gift and its recipient, since every way to part them is tried


class Drafter:
    def __init__(self, book: Book, state: State, seat: Seat, roster: Roster) -> None:
        self._book, self._state, self._seat, self._roster = book, state, seat, roster
        self._unit, self._things = state.character(seat), Things(book, state, seat)

    def draft(self, clause: Clause) -> list[Drafted]:
        """Of a list, each part stands or falls alone."""
        hopeful = _is_hopeful(clause)
        try:
            drafted = list(self._read(clause, without(clause.rest, "hopeful", "polite")))
        except OrderError as error:
            return [error]
        self._things.remember(one for one in drafted if isinstance(one, Request))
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
            case "buy" if found := re.search(rf"(?ix){word('for_runner').pattern}", rest):
                yield from self._things.each(verb, without(rest[: found.start()], "place"))
                yield from self._gifts(without(rest, "place"))
            case "runner":
                yield from dispatching.errands(self._things, self._unit, rest)
            case "do" | "deed":  # read later, against what the character will then have
                said = clause.rest if verb == "deed" else self._things.spelt_out(clause)
                yield Request("do", name=said)
            case "upgrade" | "token":
                token = verb == "token"
                yield from (
                    improving.upgrade(self._book, one, token) for one in pieces(rest) or [""]
                )
            case "take":
                yield from self._things.taken(rest, is_sure=_is_hopeful(clause))
            case _ if request := self._single(verb, rest):
                yield request
            case _:
                shelved = verb == "store" and word("library").search(rest)
                yield from self._things.each("shelve" if shelved else verb, without(rest, "place"))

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
                return improving.runner(book, self._state.guild, verb, rest)
            case "donate":
                amount, rest = naming.number(without(rest, "gold"))
                if amount is None and word("all").match(rest):
                    amount, rest = self._unit.gold, without(rest, "all")
                if not amount:
                    raise Unreadable("how_much")
                return Request(verb, key=improving.upgrade(book, rest).key, amount=amount)
            case "train":
                return improving.training(rest)
        return None

    def _creation(self, clause: Clause) -> Iterator[Drafted]:
        name, *choices = pieces(word("with").sub(",", clause.rest)) or [""]
        if clause.verb == "create" and naming.attribute(self._book, name):
            choices.append(name)
        else:
            yield self._name(name)
        yield from map(self._choice, choices)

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
            bare = without(bare.replace("+", " "), "spending", "points", "article")
            if key := naming.attribute(self._book, bare):
                return Request("raise", key=key, amount=amount or 1)
            return Request("spell", key=naming.named(self._book, self._book.spells).one(text))
        except Unreadable:
            return Unreadable("which_attribute", text=text[:40])
        except OrderError as error:
            return error

    def _gifts(self, text: str) -> Iterator[Drafted]:
        if found := re.search(rf"(?ix){word('runner').pattern}\s?[#]?([0-9]*)", text):
            digits = found[found.re.groups]
            runner = naming.bounded(digits) if digits else improving.only_runner(self._state.guild)
            for one in self._things.each("supply", without(text.replace(found[0], " "), "to")):
                yield replace(one, runner=runner) if isinstance(one, Request) else one
            return
        seat, things = self._recipient(text)
        for piece in pieces(things) or [""]:
            amount, rest = naming.number(piece)
            if amount and not without(rest, "gold"):
                yield Request("give", seat=seat, amount=amount)
                continue
            for one in self._things.each("give", piece):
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


def _is_hopeful(clause: Clause) -> bool:
    return bool(word("hopeful").search(evened(clause.rest)))
