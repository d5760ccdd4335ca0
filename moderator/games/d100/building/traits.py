"""Personality traits. They go by their English names, and Charisma says how many of each sort."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import read_toml
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Illegal
from moderator.games.d100.book import Book
from moderator.games.d100.percentile import SIDES

SORTS = ("positive", "neutral", "negative")


@cache
def _lists() -> Json:
    return read_toml(files(__package__) / "traits.toml")


@cache
def names(language: str) -> dict[str, str]:
    english = _lists()["en"]
    own: Json = _lists().get(language) or english
    return {k: name for sort in SORTS for k, name in zip(english[sort], own[sort], strict=True)}


@cache
def every_name() -> dict[str, list[str]]:
    return {key: [names(language)[key] for language in _lists()] for key in names("en")}


def of_sort(sort: str) -> list[str]:
    return list(_lists()["en"][sort])


def due(book: Book, charisma: int) -> dict[str, int]:
    tempers = book.growth.tempers
    reached = (one for one in tempers if one.least <= charisma)
    temper = max(reached, key=lambda one: one.least, default=tempers[0])
    return {sort: getattr(temper, sort) for sort in SORTS}


def lacking(book: Book, charisma: int, chosen: Sequence[str]) -> dict[str, int]:
    """How many more of each sort. Raises `Illegal` for too many."""
    left = due(book, charisma)
    fitting = {trait: [sort for sort in SORTS if trait in of_sort(sort)] for trait in chosen}
    # One trait is on two lists, and takes whichever has room at the end.
    for sorts in filter(None, sorted(fitting.values(), key=len)):
        sort = max(sorts, key=left.__getitem__)
        if not left[sort]:
            raise Illegal(f"many_{sort}", charisma=charisma, **due(book, charisma))
        left[sort] -= 1
    return left


def completed(
    book: Book, charisma: int, chosen: Sequence[str], dice: Dice, seat: Seat
) -> tuple[str, ...]:
    """Those that were not chosen are rolled. A repeat gives way to the next on its list."""
    traits = list(chosen)
    for sort, count in lacking(book, charisma, chosen).items():
        words = of_sort(sort)
        extra = len(words) - SIDES
        for _ in range(count):
            place = dice.roll(SIDES, "trait", seat) - 1
            place = place + extra if place else dice.pick(range(extra + 1), "trait", seat, "tie")
            traits += [one for one in words[place:] + words[:place] if one not in traits][:1]
    return tuple(traits)
