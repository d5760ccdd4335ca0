"""Finds the clauses of a text from the guild, where that needs to know who plays."""

import re
from dataclasses import replace
from functools import cache

from moderator.engine.events import Seat
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.orders import naming
from moderator.games.dungeon.campaign.orders.clauses import (
    Clause,
    clauses,
    evened,
    pieces,
    without,
    word,
)
from moderator.games.dungeon.state import State


class Parser:
    def __init__(self, book: Book, state: State, seat: Seat, roster: Roster) -> None:
        self._book, self._roster, self._is_novice = book, roster, state.member(seat).novice
        self._people, self._seat = naming.people(state, roster), seat

    def parse(self, text: str, amid_talk: bool) -> list[Clause]:
        """Where an order is expected it may follow talk, unless that makes it advice or a wish."""
        text = self._with_creation(self._with_plain_names(text), amid_talk)
        found = clauses(text)
        if amid_talk:
            found = [one for one in found if not self._is_chatter(one)]
        elif not all(one.verb for one in found):
            loose = clauses(text, amid_orders=True)
            if not any(self._casts_doubt(one.text) for one in loose if not one.verb):
                found = loose
        return _sharing_objects(found)

    def _is_chatter(self, clause: Clause) -> bool:
        """As are "use your head", "take time", "name ideas are welcome", "buy a sword, Bob"."""
        if clause.verb in ("name", "create"):
            return not clause.rest[:1].isupper()
        if any(map(self._is_another, pieces(clause.rest)[1:][-1:])):
            return True
        is_vague = clause.verb in ("do", "take") and clause.rest
        return bool(is_vague) and not naming.has_ware(self._book, clause.rest)

    def _casts_doubt(self, talk: str) -> bool:
        return bool(word("unsure").search(evened(talk))) or self._is_another(talk)

    def _is_another(self, name: str) -> bool:
        return self._people.exact(name) not in (None, self._seat)

    def _with_creation(self, text: str, amid_talk: bool) -> str:
        """A name and an attribute need no verb: "Ulf, END", but not "Quick, attack" amid talk."""

        def marked(found: re.Match[str]) -> str:
            name, choice = found["name"], found["choice"]
            key = without(choice.replace("+1", " "), "spending", "points", "article")
            opening = clauses(name)
            is_name = opening and not (opening[0].verb or self._is_another(name))
            is_meant = found["lead"] or key.isupper() or not amid_talk
            if is_name and is_meant and naming.attribute(self._book, key):
                return f". create {name}, {choice}"
            return found[0]

        return _sketch().sub(marked, text) if self._is_novice else text

    def _with_plain_names(self, text: str) -> str:
        """A player's name may hold a full stop, a comma or "and", which would cut a clause."""
        for name in sorted(self._roster.values(), key=len, reverse=True):
            if not name.isalnum() and (plain := re.sub(r"\W", "", name)):
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", plain, text)
        return text


@cache
def _sketch() -> re.Pattern[str]:
    capitalised = r"(?-i:[A-ZА-ЯЁ])(?:[^\W\d]|['-])*"
    name = rf"{capitalised}(?:\ (?:the\ |of\ )?{capitalised}){{0,2}}"
    return re.compile(
        rf"(?:^|(?<=[.!]\ ))(?P<lead>{word('sketch').pattern}\ )?"
        rf"(?P<name>{name}),\ ?(?P<choice>[^,.!?;\n]+)(?![^.!\n]*\?)",
        re.IGNORECASE | re.VERBOSE | re.MULTILINE,
    )


def _sharing_objects(found: list[Clause]) -> list[Clause]:
    """In "buy and equip a sword", the first verb has the second's object."""
    return [
        replace(one, rest=following.rest) if one.verb in ("buy", "take") and not one.rest else one
        for one, following in zip(found, [*found[1:], *found[-1:]], strict=True)
    ]
