"""Finds players in the words of an order. A name may hold anything, keywords included."""

import re
from functools import cached_property, lru_cache

from moderator.engine.events import Seat
from moderator.engine.orders import OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.engine.votes import Nicknames
from moderator.games.mythrill.orders.phrases import MASKS, WORD, after, before, is_noise
from moderator.reading.ballots import Choice, nominee
from moderator.reading.names import Names, fold
from moderator.reading.spelling import declines, is_russian, words

TRIM = " \t.,:;!?-–—=>→⇒()/|\\*"

_MASK = re.compile(f"([{chr(MASKS[0])}-{chr(MASKS[-1])}])")
_QUOTE_OR_MASK = re.compile(f'["«“]|{_MASK.pattern}')
_ARROW = re.compile(r"→|⇒|-+>|=>|(?P<back>←|⇐|<[-=]*+(?![>3]))")
_CUTS_A_LINE = re.compile(r"[;?]")
_LIST_BREAK = re.compile(r"(,|&|\+|\band\b|\bи\b)", re.IGNORECASE)
_QUOTES = (('"', '"'), ("«", "»"), ("“", "”"))


class Players:
    def __init__(self, roster: tuple[tuple[Seat, str], ...]) -> None:
        self._roster = roster
        self.names = Names({seat: [name] for seat, name in roster})
        self._written = {name: seat for seat, name in roster}
        lowered = [name.casefold() for _, name in roster]
        self._lowered = {n.casefold(): s for s, n in roster if lowered.count(n.casefold()) == 1}
        self._listable = not any(_LIST_BREAK.search(name) for _, name in roster)
        self._may_need_masks = any(_CUTS_A_LINE.search(name) for _, name in roster)

    @cached_property
    def _masks(self) -> dict[str, str]:
        """The longest spelling comes first, since one name may hold another."""
        masks: dict[str, str] = {}
        for place, (_, name) in enumerate(self._roster):
            quoted = [f"{left}{name}{right}" for left, right in _QUOTES]
            spellings = [*quoted, name] if _CUTS_A_LINE.search(name) else quoted
            masks |= dict.fromkeys(spellings, chr(MASKS[place]))
        return {spelling: masks[spelling] for spelling in sorted(masks, key=len, reverse=True)}

    def mask(self, text: str) -> str:
        """Hide the names that are in quotes, and those that would end a line or a question."""
        if not (self._may_need_masks or _QUOTE_OR_MASK.search(text)):
            return text
        maskable = "|".join([*map(re.escape, self._masks), _MASK.pattern])
        return re.sub(maskable, lambda match: self._masks.get(match[0], " "), text)

    def unmask(self, text: str) -> str:
        return _MASK.sub(lambda match: self._roster[MASKS.index(ord(match[0]))][1], text).strip()

    def plainly(self, text: str) -> Seat | None:
        """The player whose name is just this text, but for case and the marks around it."""
        for name in (text.strip(), text.strip(TRIM)):
            if len(name) == 1 and ord(name) in MASKS:
                return self._roster[MASKS.index(ord(name))][0]
            if seat := self._written.get(name) or self._lowered.get(name.casefold()):
                return seat
        return None

    def listed(self, text: str) -> list[Seat]:
        """The players, if the text is only their names, with no guessing."""
        for names in (text, after(text, "towards", "also") or ""):
            if seat := self.plainly(names):
                return [seat]
            seats = [self.plainly(piece) for piece in _LIST_BREAK.split(names)[::2]]
            if all(seats):
                return list(filter(None, seats))
        return []

    def is_declined(self, word: str) -> bool:
        """Whether the word is a player's name in some Russian case."""
        return is_russian(word) and any(declines(words(n), fold(word)) for _, n in self._roster)

    def one(self, text: str) -> Seat:
        while not (seat := self.plainly(text)):
            if (shorter := self._trimmed(text)) is None:
                return self.names.one(self.unmask(text).strip(TRIM))
            text = shorter
        return seat

    def nominee(self, text: str, nicknames: Nicknames, me: Seat) -> Choice[Seat]:
        """As `one`, but with nicknames and hunches, since a voter sees how a vote was read."""
        while not (seat := self.plainly(text)):
            if (shorter := self._trimmed(text)) is None:
                return nominee(self.unmask(text).strip(TRIM), dict(self._roster), nicknames, me)
            text = shorter
        return Choice(seat)

    def targets(self, text: str, me: Seat, *, has_mark: bool) -> list[Seat | None]:
        """None stands for the marked player."""
        while True:
            seat = self.plainly(text)
            if (has_mark or not seat) and _is(text, "marked"):
                return [None]
            if seat:
                return [seat]
            if _is(text, "self"):
                return [me]
            if (shorter := self._trimmed(text)) is None:
                break
            text = shorter
        pieces = _LIST_BREAK.split(text)
        seats = [self.plainly(piece) for piece in pieces[::2]]
        if self._listable and not has_mark and all(seats):
            return seats
        for place in range(0, len(pieces), 2):
            piece = pieces[place]
            if len(pieces) > 1 and _is(piece, "marked") and (has_mark or not self.plainly(piece)):
                sides = "".join(pieces[:place][:-1]), "".join(pieces[place + 2 :])
                return [None, *self._several(sides[0]), *self._several(sides[1])]
        return list(self._several(text))

    def pair(self, text: str, me: Seat) -> list[Seat | None]:
        """From whom and to whom. An arrow, "to" or "from" between them says which is which."""
        cuts = [(arrow.span(), bool(arrow["back"])) for arrow in _ARROW.finditer(text)]
        cuts += [
            (word.span(), _is(word[0], "source"))
            for word in WORD.finditer(text)
            if _is(word[0], "towards") or _is(word[0], "source")
        ]
        for (start, end), backwards in cuts:
            first = text[:start]
            if not self.plainly(first):
                first = after(first, "source") or first
            try:
                left, right = (self.targets(s, me, has_mark=False) for s in (first, text[end:]))
            except OrderError:
                continue
            if len(left) == len(right) == 1:
                return right + left if backwards else left + right
        return self.targets(_ARROW.sub(",", text), me, has_mark=False)

    def _trimmed(self, text: str) -> str | None:
        """Without one more of the words that may stand around a name, unless it is a name too."""
        if self.names.exact(text.strip(TRIM)):
            return None
        rest = after(text, "towards")
        if rest is not None and not (
            self.plainly(text.removesuffix(rest)) and _LIST_BREAK.match(rest.lstrip())
        ):
            return rest
        rest = before(text, "polite", "courtesy")
        return None if rest is None or self.plainly(text.removeprefix(rest)) else rest

    def _several(self, text: str) -> list[Seat]:
        seats = []
        for piece in _MASK.split(text):
            if seat := self.plainly(piece):
                seats.append(seat)
            elif not is_noise(piece):
                seats += self.names.several(piece.strip(TRIM))
            elif len(piece) == len(text) and WORD.search(piece):
                raise Unreadable("unknown_name", text=piece.strip(TRIM), nearest=[])
        return seats


def _is(text: str, meaning: str) -> bool:
    rest = after(text, meaning)
    return rest is not None and not WORD.search(rest)


def players(roster: Roster) -> Players:
    return _players(tuple(roster.items()))


_players = lru_cache(maxsize=16)(Players)
