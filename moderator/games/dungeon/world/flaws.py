"""Why a map or a table of loot could not be played with, found when the rules are loaded."""

from collections.abc import Collection, Iterator

from moderator.engine.datafiles import mistake, suggestion
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.entries.monsters import Monster
from moderator.games.dungeon.vocabulary import MOB_TYPES
from moderator.games.dungeon.world import lairs
from moderator.games.dungeon.world.blueprint import CHESTS, KEYS, LOCKED, PLACES, Blueprint
from moderator.games.dungeon.world.entries import CHAMPION, Destination, Loot
from moderator.games.dungeon.world.expedition import Expedition
from moderator.games.dungeon.world.own_map import OWN_MAP
from moderator.grid.board import BadMap, Square
from moderator.grid.plans import read_plan

_Flaws = Iterator[tuple[Square, str]]

_ON = {
    "secret": (("wall",), "a wall"),
    "lock": (LOCKED, "a locked door or chest"),
    "key": (CHESTS, "a chest"),
    "loot": (CHESTS, "a chest"),
    "goal": (CHESTS, "a chest"),
    "altar": (("altar",), "an altar"),
}


def flaws(book: Book) -> Iterator[BadSetting]:
    relettered = any(book.tables[key].changed for key in book.tiles if book.tables[key].shipped)
    for key, entry in book.all(Destination).items():
        table = book.tables[key]
        for problem in _strangers(book, entry.monsters) if table.own else ():
            yield table.mistake(problem, "monsters")
        if key == OWN_MAP:
            yield from (mistake(SETTINGS, ["map"], problem) for problem in of_plan(book, entry))
        elif entry.plan and (table.own or relettered):
            yield from (table.mistake(problem, "plan") for problem in of_plan(book, entry))
    for key, loot in book.all(Loot).items():
        table = book.tables[key]
        for problem in _strangers(book, loot.dropped_by) if table.own else ():
            yield table.mistake(problem, "dropped_by")
        if _draws_from(book, key, key, set()):
            yield table.mistake("it draws from itself, and so would never end", "finds")
    for key, kind in book.all(Monster).items():
        for power in kind.mind.recharge.keys() - {*kind.powers}:
            problem = f"it has no power {power!r}; {suggestion(power, kind.powers)}"
            yield book.tables[key].mistake(problem, "mind", "recharge")


def of_plan(book: Book, entry: Destination) -> Iterator[str]:
    try:
        drawn = Blueprint(read_plan(entry.plan, book.terrains, PLACES))
    except BadMap as error:
        yield str(error)
        return
    if not drawn.portal:
        yield f"the map has no portal; mark its squares with {book.terrains['portal'].symbol}"
        return
    found = [*_misplaced(drawn), *_misnamed(book, drawn)]
    for square, problem in found or [*_cramped(book, entry, drawn), *_out_of_reach(drawn)]:
        yield f"{drawn.plan.where(square)}: {problem}"
    if entry.type == "crawl" and not (drawn.labels("goal") or drawn.labels("champion")):
        yield 'a Crawl needs an objective: a champion, or a chest listed as in "goal: B2"'


def _strangers(book: Book, words: Collection[str]) -> Iterator[str]:
    tags = (tag for kind in book.monsters.values() for tag in kind.tags)
    known = dict.fromkeys([*book.monsters, *tags, *MOB_TYPES, CHAMPION])
    for word in words:
        if word not in known:
            yield f"there is no monster, tag or mob type {word!r}; {suggestion(word, known)}"


def _draws_from(book: Book, key: str, sought: str, seen: set[str]) -> bool:
    nested = {find.table for find in book.all(Loot)[key].finds if find.table} - seen
    seen |= nested
    return sought in nested or any(_draws_from(book, one, sought, seen) for one in nested)


def _misplaced(drawn: Blueprint) -> _Flaws:
    for place, (terrains, what) in _ON.items():
        for square in drawn.labels(place):
            if (name := drawn.ground[square].name) not in terrains:
                yield square, f"the {place} on {square} needs {what} there, not {name}"
    for squares in drawn.plan.labelled("trap").values():
        if squares and not any(map(drawn.can_trigger, squares)):
            yield squares[0], f"nothing sets off the trap on {squares[0]}; list a floor square too"


def _misnamed(book: Book, drawn: Blueprint) -> _Flaws:
    champions = [key for key, kind in book.monsters.items() if kind.champion]
    names: dict[str, tuple[str, Collection[str]]] = {
        "monster": ("monster", book.monsters),
        "champion": ("champion", champions),
        "trap": ("trap", book.traps),
        "zone": ("zone", book.zones),
        "loot": ("table of loot", book.all(Loot)),
        "altar": ("deity", book.tables.of_kind("deity")),
        "key": ("key", KEYS),
        "lock": ("key", KEYS),
    }
    for place, (what, choices) in names.items():
        for word, square in {word: at for at, word in drawn.labels(place).items()}.items():
            if word and word not in choices:
                yield square, f"there is no {what} {word!r}; {suggestion(word, choices)}"
            elif not word and place in ("zone", "loot", "key"):
                yield square, f"say which {what} is on {square}; {suggestion('', choices)}"


def _cramped(book: Book, entry: Destination, drawn: Blueprint) -> _Flaws:
    taken: set[Square] = set()
    for lair in drawn.lairs:
        kinds = [kind for kind, _ in lairs.candidates(book, entry, lair)]
        fitting = [kind for kind in kinds if lairs.fits(drawn.ground, kind, lair)]
        if (lair.kind or lair.champion) and not fitting:
            who = lair.kind or "any champion of this map"
            yield lair.square, f"there is no room for {who} to stand and move on {lair.square}"
        elif lair.kind:
            body = lair.square.block(fitting[0].size)
            if not taken.isdisjoint(body):
                yield lair.square, f"{lair.kind} on {lair.square} overlaps another monster"
            taken.update(body)


def _out_of_reach(drawn: Blueprint) -> _Flaws:
    """A party may have no tools, and nobody may think to search the right wall."""
    party, barred = Expedition(drawn), "with no lock picked, nothing dug and no secret found"
    lying = set(drawn.labels("key").values())
    for square, key in drawn.labels("lock").items():
        if key and key not in lying:
            yield square, f'no chest holds the {key} key; list one, as in "key {key}: B2"'
    for square in drawn.labels("goal"):
        if not party.opens(square):
            yield square, f"the goal on {square} cannot be opened {barred}"
    for square in () if drawn.labels("goal") else drawn.labels("champion"):
        if square not in party.steps:
            yield square, f"the champion on {square} cannot be reached {barred}"
    equipped = Expedition(drawn, tools=True)
    for square in drawn.squares_of(*CHESTS, "altar", "rune", "lit_rune"):
        if not equipped.touches([square]):
            yield square, f"no way leads from the portal to {square}"
