"""The siege as templates and the map see it. Nothing here looks into the dark."""

from collections import Counter
from dataclasses import asdict

from moderator.engine.events import Json
from moderator.engine.ruleset import Roster
from moderator.games.siege import growth, reckoning
from moderator.games.siege.book import Book
from moderator.games.siege.effects import Measured
from moderator.games.siege.entries import KINDS, Entry, Power
from moderator.games.siege.loading import WORDS
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter, State
from moderator.grid.board import reading_order
from moderator.grid.picture import Side
from moderator.tactics.chronicle import label
from moderator.tactics.pictures import LIVERIES, Effect, Figure, Style

VILLAGERS = "villagers"


def view(book: Book, state: State) -> Json:
    known = state.field.known_to(DEFENDERS)
    ending = reckoning.ending(book, state)
    wave = next((book.waves[key] for key in state.waves if key in book.waves), None)
    damaged = sorted((at for at, wear in known.wear.items() if wear > 0), key=reading_order)
    return {
        "round": known.round,
        "living": [unit.id for unit in state.players if unit.alive],
        "players": [sheet(book, unit) for unit in state.players],
        "villagers": [sheet(book, unit) for unit in state.villagers],
        "monsters": [
            sheet(book, unit) for unit in sorted(known.living(HORDE), key=lambda u: u.number)
        ],
        "damaged": [
            {"square": str(at), "terrain": known.ground[at].name, "left": known.durability(at)}
            for at in damaged
        ],
        "ruins": reckoning.ruins(state, known),
        "next_wave": wave and {"wave": wave.key, "round": wave.round},
        "ending": ending,
        "reward": ending and asdict(reckoning.reward(book, state)),
    }


def sheet(book: Book, unit: Fighter) -> Json:
    stacks = Counter(lasting.status for lasting in unit.statuses)
    ends = {lasting.status: lasting.until for lasting in unit.statuses}
    return {
        "unit": label(unit),
        "calling": unit.calling,
        "alive": unit.alive,
        "removed": unit.removed,
        "square": str(unit.square),
        "hp": unit.hp,
        "max_hp": unit.max_hp,
        "mp": unit.mp,
        "max_mp": unit.max_mp,
        "attack": book.attack(unit),
        "defence": book.defence(unit),
        "agi": book.agi(unit),
        "move": book.move(unit),
        "level": unit.level,
        "xp": unit.xp,
        "next_level": growth.next_level_at(book, unit),
        "kills": unit.kills,
        "spells": [key for key in unit.spells if key in book.spells],
        "items": dict(Counter(key for key in unit.items if key in book.entries)),
        "statuses": [{"status": key, "stacks": n, "until": ends[key]} for key, n in stacks.items()],
    }


def reference(book: Book, language: str) -> Json:
    """The rules in force."""
    tables = book.tables
    entries = {
        key: entry.model_dump(mode="json")
        | _with_amounts(WORDS.of(tables, key, language), entry)
        | {"kind": tables[key].kind, "data": tables[key].fields}
        for key, entry in book.entries.items()
    }
    return {
        "settings": book.settings.model_dump(mode="json"),
        "house_rules": tables.house_rules(),
        "entries": entries | {key: WORDS.of(tables, key, language) for key in (DEFENDERS, HORDE)},
        "figures": book.figures.model_dump(mode="json"),
        "waves": list(book.waves),
        "kinds": {kind: tables.of_kind(kind) for kind in KINDS},
    }


def _with_amounts(words: Json, entry: Entry) -> Json:
    """Templates fill a description's other blanks, but would print a span as a list."""
    text = words["text"]
    spans = (part.amount for part in entry.walk() if isinstance(part, Measured))
    for number, (least, most) in enumerate(spans, 1):
        blank = "{amount}" if number == 1 else f"{{amount{number}}}"
        text = text.replace(blank, f"{least}–{most}" if least < most else str(least))
    return words | {"text": text}


def style(book: Book, roster: Roster, language: str) -> Style[Fighter]:
    def title(key: str) -> str:
        return WORDS.title(book.tables, key, language)

    def figure(unit: Fighter) -> Figure:
        body = book.bodies.get(unit.calling or unit.kind)
        name = roster.get(unit.id, unit.id) if unit.is_player else unit.name or title(unit.kind)
        return Figure(name, body.emblem if body else "", VILLAGERS if unit.is_villager else "")

    def effect(key: str) -> Effect:
        power = book.entries.get(key)
        return Effect(title(key), power.element if isinstance(power, Power) else "")

    colours = {DEFENDERS: "blue", VILLAGERS: "gold", HORDE: "red"}
    sides = {key: Side(title(key), *LIVERIES[colour]) for key, colour in colours.items()}
    return Style(language, sides, figure, effect, title)
