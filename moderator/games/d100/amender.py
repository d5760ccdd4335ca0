"""What the host can put right, and how the host spends Fate."""

from collections.abc import Iterator
from dataclasses import replace

from moderator.engine.amender import ADD, CLEAR, REMOVE, REVIVE, STOCK, Change, Choice, Lever, Timed
from moderator.engine.datafiles import known
from moderator.engine.events import Seat
from moderator.games.d100.book import Book
from moderator.games.d100.profile import Profile
from moderator.games.d100.sheet import ABILITIES, SKILLS
from moderator.games.d100.state import Fighter, Lasting, State
from moderator.tactics.amender import GridAmender, figure
from moderator.tactics.field import Field

INVERT = "invert"
_NOBODY = "none"
_MOST_FORTUNE = 3


class D100Amender(GridAmender[State, Fighter]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def copied(self, state: State, without: Seat | None = None) -> State:
        state = state.copy()
        state.plans.pop(without or "", None)
        return state

    def levers(self, state: State, seat: Seat) -> list[Lever]:
        """Body and Hearts take the place of hp."""
        return [lever for lever in super().levers(state, seat) if lever.word != "hp"]

    def own_levers(self, state: State, unit: Fighter) -> Iterator[Lever]:
        book, sheet, profile = self._book, unit.sheet, Profile(self._book, unit)
        yield figure(word="body", value=unit.body, most=profile.full_body)
        yield figure(word="hearts", value=unit.hearts, most=profile.pool)
        yield figure(word="fortune", value=unit.fortune, most=_MOST_FORTUNE)
        yield figure(word="fate", value=unit.fate, most=99)
        yield figure(word="xp", value=sheet.xp, most=999_999_999)
        if unit.fate or unit.fated:
            yield Choice(word=INVERT, value=unit.fated or _NOBODY, read=_whose, known_to="nobody")
        for ability in ABILITIES:
            score = sheet.abilities[ability]
            yield figure(word="ability", key=ability, value=score, least=min(score, 0), most=100)
            yield figure(word="sapped", key=ability, value=unit.sapped.get(ability, 0), most=200)
        for skill in SKILLS:
            yield figure(word="skill", key=skill, value=sheet.skills.get(skill, 0), most=120)
        for key in book.supplies:
            yield figure(word=STOCK, key=key, value=(*sheet.quick, *sheet.pack).count(key), most=99)
        for key in dict.fromkeys(sheet.cards):
            if key in book.cards and book.cards[key].active:
                copies = sheet.cards.count(key)
                ready = max(0, copies - unit.spent.count(key))
                yield figure(word="shots", key=key, value=ready, most=copies)
        for key in book.statuses:
            yield Timed(key=key, turns=1, known_to="everybody")
        for key in (*(one.status for one in unit.statuses), *{i.grade: 0 for i in unit.injuries}):
            yield Lever(word=CLEAR, key=key, known_to="everybody")

    def pull(self, state: State, unit: Fighter, change: Change) -> None:
        match change:
            case Change("body" | "hearts" | "fortune" | "fate" as word, _, int(value)):
                setattr(unit, word, value)
                unit.fated = unit.fated if unit.fate else ""
            case Change(word, _, str(whose)) if word == INVERT:
                unit.fated = "" if whose == _NOBODY else whose
            case Change(word, key, turns) if word in (ADD, CLEAR):
                unit.statuses = tuple(one for one in unit.statuses if one.status != key)
                unit.injuries = tuple(one for one in unit.injuries if one.grade != key)
                unit.statuses += (Lasting(key, turns=turns),) if isinstance(turns, int) else ()
            case Change(word) if word == REVIVE:
                unit.body = Profile(self._book, unit).full_body
            case Change(word) if word == REMOVE:
                unit.statuses = ()
            case Change(word, key, int(value)):
                self._rewrite(unit, word, key, value)
        Profile(self._book, unit).refit()

    def _rewrite(self, unit: Fighter, word: str, key: str, value: int) -> None:
        sheet = unit.sheet
        if word == "xp":
            unit.sheet = replace(sheet, xp=value)
        elif word == "ability":
            unit.sheet = replace(sheet, abilities={**sheet.abilities, key: value})
        elif word == "skill":
            unit.sheet = replace(sheet, skills={**sheet.skills, key: value})
        elif word == "sapped":
            unit.sapped = {k: v for k, v in {**unit.sapped, key: value}.items() if v}
        elif word == "shots":
            others = (one for one in unit.spent if one != key)
            unit.spent = (*others, *[key] * (sheet.cards.count(key) - value))
        elif word == STOCK:
            quick, pack = (
                [one for one in some if one != key] for some in (sheet.quick, sheet.pack)
            )
            at_hand = min(value, self._book.figures.quick_slots - len(quick))
            quick, pack = quick + [key] * at_hand, pack + [key] * (value - at_hand)
            unit.sheet = replace(sheet, quick=tuple(quick), pack=tuple(pack))


def _whose(word: str) -> Change:
    return Change(INVERT, to=known(word, ("own", "foe", _NOBODY), "choice of dice called"))
