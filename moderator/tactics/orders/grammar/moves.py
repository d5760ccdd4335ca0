"""Moves: "N2 W1", "run to F3", "next to Bob", "take Rolf's spot"."""

from moderator.engine.orders import Unreadable
from moderator.grid.board import LARGEST, Square
from moderator.grid.geometry import COMPASS
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Bound, Doing, Mention, Moving
from moderator.tactics.orders.plan import Go, Steps
from moderator.tactics.orders.routing import foresee, way

_MOST_LEGS = 40
_SCORES = frozenset({"down", "left", "up", "right"})  # "two down, one left"


def moving(cursor: Cursor) -> Moving | None:
    start = cursor.at
    verb = cursor.take("move", "step", "approach", "charge", "take")
    if verb:
        cursor.mark(":", "-")
    move = _Reading(cursor, verb)
    move.read()
    phrase = move.phrase
    if not phrase.legs and not phrase.doubt:
        if verb in ("", "take"):
            cursor.at = start
            return None
        phrase.legs, phrase.firm = [Bound(None, beside=True)], False
    elif verb == "charge":
        phrase.charges = _blow(cursor, phrase)
    elif not verb:
        words = cursor.words[start : cursor.at]
        score = len(words) == 2 and words[1].plain in _SCORES
        phrase.firm = not score and not phrase.doubt and any(w.plain.isdecimal() for w in words)
        phrase.firm |= len(phrase.legs) > 1 and words[0].written.isupper()
    return phrase


def _blow(cursor: Cursor, phrase: Moving) -> Doing | None:
    """To charge an enemy is to attack it too."""
    leg, situation = phrase.legs[-1] if phrase.legs else None, cursor.situation
    whom = leg.mention if isinstance(leg, Bound) else None
    if whom is None or not whom.names_units:
        return None
    units = [u for u in situation.known.living() if u.id in whom.units or u.kind in whom.kinds]
    weapons = [action for action in situation.actions if action.owned and action.verb == "attack"]
    if not weapons or any(unit.side == situation.unit.side for unit in units):
        return None
    return Doing(weapons, Mention(pronoun=True), span=cursor.span(cursor.at))


class _Reading:
    def __init__(self, cursor: Cursor, verb: str) -> None:
        self._cursor, self._verb = cursor, verb
        self.phrase = Moving([], firm=True)
        self._legs = self.phrase.legs
        self._uncounted: list[tuple[int, int]] = []

    def read(self) -> None:
        cursor = self._cursor
        while len(self._legs) < _MOST_LEGS:
            start, link = cursor.at, ""
            if self._legs:
                cursor.mark(",", "-", ">")
                link = cursor.take("then", "and")
            if not self._leg(link):
                cursor.at = start
                break
        self._count()

    def _leg(self, link: str) -> bool:
        cursor = self._cursor
        if self._verb or self._legs:
            cursor.skip("onward")
        self._skip_origin()
        readers = (self._spot, self._beside, self._via, self._to)
        start = cursor.at
        for reader in readers:
            if reader():
                return True
            cursor.at = start
        return self._bare(link) or self._vague()

    def _skip_origin(self) -> None:
        cursor, start = self._cursor, self._cursor.at
        named = cursor.take("from") and not cursor.joined(0)
        if not (named and places.square(cursor) == cursor.situation.unit.square):
            cursor.at = start

    def _spot(self) -> bool:
        """Rolf's spot; на место Рольфа."""
        cursor = self._cursor
        if not self._verb:
            return False
        swaps = cursor.ahead(-1).plain in ("with", "с")
        cursor.take("to")
        before = cursor.take("spot") or cursor.mark("where")
        whose = mention(cursor, bare=True)
        cursor.mark("'s", "'", "is", "was")
        if not whose or not whose.names_units or not (before or swaps or cursor.take("spot")):
            return False
        self._legs.append(Bound(whose, beside=False))
        start = cursor.at
        cursor.mark(",")
        if cursor.take("once"):
            mention(cursor, bare=True)
            cursor.mark("'s", "is")
            if cursor.take("vacated"):
                return True
        cursor.at = start
        return True

    def _beside(self) -> bool:
        cursor = self._cursor
        said = cursor.take("beside")
        if not said and not (self._verb in ("approach", "charge") and not self._legs):
            return False
        cursor.mark(":", "at")
        whom = mention(cursor, spaced=True)
        if whom is None:
            return bool(said and self._verb) and self._stranger()
        if not (whom.names_units or whom.terrains or whom.unknown or (said and whom.square)):
            return False
        # To go toward a square is to end on it, if it can be reached.
        onto = whom.square and not whom.names_units and not whom.terrains
        toward = onto and cursor.words[cursor.at - 3].plain.startswith(("toward", "up"))
        self._legs.append(Bound(whom, beside=not toward))
        return True

    def _stranger(self) -> bool:
        cursor = self._cursor
        cursor.skip("article")
        if not cursor.word.written.isalpha() or cursor.sees("and", "then", "verb"):
            return False
        cursor.at += 1
        self.phrase.doubt = Unreadable("unknown_place", text=cursor.since(cursor.at - 1))
        self.phrase.firm = bool(self._legs)
        return True

    def _via(self) -> bool:
        cursor = self._cursor
        if not (self._verb or self._legs) or not cursor.take("via"):
            return False
        stops = []
        while square := places.square(cursor):
            stops.append(Go(square))
            end = cursor.at
            cursor.mark(",", "and", "и", "-")
        if stops:
            cursor.at = end
            place = len(self._legs) - (bool(self._legs) and not isinstance(self._legs[-1], Steps))
            self._legs[place:place] = stops
        return bool(stops)

    def _to(self) -> bool:
        cursor = self._cursor
        arrow = cursor.word.is_mark
        said = cursor.take("to")
        if not (said or (self._verb == "take" and not self._legs)):
            return False
        if not (self._verb or self._legs or cursor.ahead(-1).plain in ("to", "на") or arrow):
            return False
        start = cursor.at
        cursor.skip("article", "spot")
        if square := places.square(cursor, spaced=True):
            self._legs.append(Go(square))
            return True
        cursor.at = start
        if not self._verb or self._verb == "take" or cursor.sees("verb", "vague"):
            return False
        where = mention(cursor)
        if where and (where.names_units or where.terrains or where.unknown or where.anchor):
            if where.units == [cursor.situation.unit.id] or (self._legs and where.pronoun):
                return False
            self._legs.append(Bound(where, beside=where.names_units))
            return True
        return not where and not self._legs and self._stranger()

    def _bare(self, link: str) -> bool:
        cursor, start = self._cursor, self._cursor.at
        bracket = bool(self._legs) and cursor.mark("(")
        square = places.square(cursor)
        if square and (not bracket or cursor.mark(")")) and self._is_meant(square, link, bracket):
            self._legs.append(Go(square))
            return True
        cursor.at = start
        far = cursor.take("all_the_way")
        legs = places.steps(cursor)
        if legs and self._anchored(start):
            return True
        if not legs:
            cursor.at = start
            if square := places.square(cursor, spaced=bool(self._verb)):
                self._legs.append(Go(square))
            return square is not None
        if legs[0].count == places.UNCOUNTED:
            if far or cursor.take("all_the_way"):
                legs = [self._all_the_way(legs[0].heading)]
            elif self._verb and cursor.sees("beside", "to") and self._leg(""):
                return True  # "north to F3"
            else:
                self._uncounted.append(cursor.span(start))
        self.phrase.lookalike = None if self._legs else square
        self._legs += self._straightened(legs, start)
        return True

    def _all_the_way(self, heading: str) -> Steps:
        situation = self._cursor.situation
        steps = Steps(heading, min(situation.points, LARGEST) or 1)
        if self._legs or COMPASS[heading] not in situation.known.geometry.steps.steps:
            return steps
        return Steps(heading, len(foresee(situation, way(situation, [steps])[0]).squares) - 1 or 1)

    def _anchored(self, start: int) -> bool:
        """Two north of Bob."""
        cursor, end = self._cursor, self._cursor.at
        cursor.at = start
        where = mention(cursor) if self._verb else None
        if where and where.anchor and where.offset:
            self._legs.append(Bound(where, beside=False))
            return True
        cursor.at = end
        return False

    def _is_meant(self, square: Square, link: str, bracket: bool) -> bool:
        """Whether what might be steps is a square: the start of "E2 → F3", or next in a list."""
        cursor, situation = self._cursor, self._cursor.situation
        if bracket:
            return True
        if not self._legs:
            return square == situation.unit.square and bool(
                cursor.sees("to") or self._lists(square)
            )
        last = self._legs[-1]
        steps = situation.known.geometry.steps
        return isinstance(last, Go) and link != "then" and steps.distance(last.to, square) == 1

    def _lists(self, square: Square) -> bool:
        cursor, start = self._cursor, self._cursor.at
        cursor.mark(",", "-")
        following, cursor.at = places.square(cursor), start
        steps = cursor.situation.known.geometry.steps
        return following is not None and steps.distance(square, following) == 1

    def _straightened(self, legs: list[Steps], start: int) -> list[Steps]:
        """Where there are no diagonal steps, NE is north and then east, and NE2 is unclear."""
        cursor, (heading, count) = self._cursor, (legs[0].heading, legs[0].count)
        if COMPASS[heading] in cursor.situation.known.geometry.steps.steps:
            return legs
        one, other = heading
        if count > 1:
            counts = [count // 2, count] if count % 2 == 0 else [count]
            options = [Option(f"{one}{each} {other}{each}") for each in counts]
            self.phrase.doubt = Question(
                "no_diagonals",
                cursor.span(start),
                options,
                text=cursor.since(start),
                choices=[option.text for option in options],
            )
        return [Steps(one, 1), Steps(other, 1)]

    def _vague(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        if not self._verb or self._legs or self.phrase.doubt or not cursor.take("vague"):
            return False
        whom: Mention | None = mention(cursor, bare=True)
        span = cursor.span(start)
        self.phrase.doubt = Question("where_to", span, lead="to ", text=cursor.since(start))
        self.phrase.firm = whom is not None
        return True

    def _count(self) -> None:
        """A heading alone is one step among others, or after "step". Otherwise: how far?"""
        legs, lone = self._legs, len(self._legs) == 1 and self._verb != "step"
        for place, leg in enumerate(legs):
            if isinstance(leg, Steps) and leg.count == places.UNCOUNTED:
                legs[place] = Steps(leg.heading, 1)
                span = self._uncounted[0]
                if lone and span[1] - span[0] > len(leg.heading):
                    text = self._cursor.text[slice(*span)]
                    self.phrase.doubt = Question("how_far", span, lead=f"{text} ", text=text)
