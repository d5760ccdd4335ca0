"""The game as templates and the map see it. Only the host's use of Fate is kept back."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from moderator.engine.events import Json
from moderator.engine.ruleset import Roster
from moderator.games.d100 import encounters, recruiting
from moderator.games.d100.book import WORDS, Book
from moderator.games.d100.building import inventory, slots, traits
from moderator.games.d100.combat import cards
from moderator.games.d100.combat.going import Going
from moderator.games.d100.effects.health import Harm
from moderator.games.d100.entries import KINDS
from moderator.games.d100.orders import stances
from moderator.games.d100.profile import Profile
from moderator.games.d100.sheet import ABILITIES, SKILLS
from moderator.games.d100.state import FOES, PARTY, Fighter, Stance, State
from moderator.grid.board import Square
from moderator.grid.picture import Side
from moderator.tactics.chronicle import label
from moderator.tactics.pictures import LIVERIES, Effect, Figure, Style

_TILES = {"ground": "grass", "thicket": "forest", "deep_water": "water"}
_COLOURS = {"energy": "arcane", "void": "shadow", "wind": "storm", "physical": "earth"}


def view(book: Book, state: State) -> Json:
    units = state.field.units
    return {
        "round": state.field.round,
        "encounter": state.encounter,
        "coming": list(state.coming),
        "resting": state.resting,
        "living": [unit.id for unit in state.players if unit.alive],
        "players": [sheet(book, unit) for unit in state.players],
        "monsters": [sheet(book, unit) for unit in state.monsters if unit.alive],
        "initiative": [label(units[name]) for name in state.initiative if units[name].conscious],
        "ending": encounters.ending(book, state),
    }


def sheet(book: Book, unit: Fighter) -> Json:
    profile, built = Profile(book, unit), unit.sheet
    stance, usual = asdict(unit.stance), asdict(Stance())
    return {
        "unit": label(unit),
        "origin": built.origin,
        "alive": unit.alive,
        "conscious": unit.conscious,
        "removed": unit.removed,
        "awake": unit.awake,
        "square": str(unit.square),
        "facing": unit.facing,
        "body": unit.body,
        "max_body": profile.full_body,
        "hearts": unit.hearts,
        "pool": profile.pool,
        "dr": profile.dr(),
        "move": profile.move,
        "steps": Going.of(profile).steps,
        "parried": unit.owed_attacks,
        "initiative": profile.initiative,
        "inventory": profile.inventory,
        "abilities": {name: profile.score(name) for name in ABILITIES},
        "sapped": dict(unit.sapped),
        "skills": {name: profile.score(name) for name in SKILLS if profile.score(name)},
        "fortune": unit.fortune,
        "fate": unit.fate,
        "xp": built.xp,
        "hands": [asdict(item) for item in (built.main, built.off) if item],
        "gear": [asdict(item) for item in (built.armour, *built.worn) if item],
        "spare": [asdict(item) for item in built.spare],
        "quick": dict(Counter(built.quick)),
        "pack": dict(Counter(built.pack)),
        "coating": dict(Counter(unit.coating)),
        "cards": [key for key in dict.fromkeys(built.cards) if key in book.cards],
        "ready": dict(Counter(card.key for card in cards.ready(book, unit))),
        "tapped": [one.key for one in profile.hearts if one.key and one not in profile.untapped],
        "stowed": [asdict(item) for item in built.stowed],
        "goods": dict(built.goods),
        "load": inventory.load(book, built),
        "talents": dict(built.talents),
        "traits": list(built.traits),
        "ancestry": built.ancestry,
        "deck": dict(Counter(key for key in built.deck if key in book.cards)),
        "slots": slots.layout(book, built),
        "channelling": unit.channelling,
        "statuses": [asdict(one) for one in unit.statuses if one.status in book.statuses],
        "injuries": [asdict(one) for one in unit.injuries],
        "stance": [[key, stance[key]] for key in stances.SETTINGS if stance[key] != usual[key]],
    }


def reference(book: Book, language: str) -> Json:
    """The rules in force."""
    tables = book.tables
    entries = {
        key: {"kind": tables[key].kind, "data": tables[key].fields}
        | entry.model_dump(mode="json", exclude={"modifiers", "vetoes", "triggers"})
        | _with_amounts(WORDS.of(tables, key, language), tables[key].fields)
        for key, entry in book.entries.items()
    }
    for key, monster in book.monsters.items():
        entries[key]["sheet"] = sheet(book, recruiting.recruit(book, monster, key, Square(0, 0)))
    words = {key: WORDS.of(tables, key, language) for key in WORDS.translations["en"]}
    return {
        "settings": book.settings.model_dump(mode="json"),
        "house_rules": tables.house_rules(),
        "entries": words | entries,
        "figures": book.figures.model_dump(mode="json"),
        "kinds": {kind: tables.of_kind(kind) for kind in KINDS},
        "traits": traits.names(language),
        "stances": stances.phrasebook(language),
    }


def _with_amounts(words: Json, fields: Json) -> Json:
    """Templates fill a description's blanks with numbers, but not with dice."""
    text = words["text"]
    for number, amount in enumerate(_amounts(fields), 1):
        text = text.replace("{amount}" if number == 1 else f"{{amount{number}}}", amount)
    return words | {"text": text}


def _amounts(fields: object) -> Iterator[str]:
    if isinstance(fields, dict):
        for key, value in fields.items():
            yield from [str(value)] if key in ("amount", "extra") else _amounts(value)
    elif isinstance(fields, list):
        for value in fields:
            yield from _amounts(value)


def style(book: Book, roster: Roster, language: str) -> Style[Fighter]:
    def title(key: str) -> str:
        return book.title(key, language)

    def figure(unit: Fighter) -> Figure:
        person = book.characters.get(unit.sheet.origin) or book.monsters.get(unit.kind)
        name = roster.get(unit.id, unit.id) if unit.is_player else unit.name or title(unit.kind)
        emblem = person.emblem if person else "sword" if unit.is_player else ""
        return Figure(name, emblem, state=state(unit) if unit.alive else "")

    def state(unit: Fighter) -> str:
        """The one thing that most changes what it can do."""
        profile = Profile(book, unit)
        stoppers = map(profile.stopped, ("acting", "defending", "moving"))
        return next((title(key).lower() for key in stoppers if key), "")

    def effect(key: str) -> Effect:
        effects = book.powers[key].effects if key in book.powers else ()
        element = next((one.element for one in effects if isinstance(one, Harm)), "")
        return Effect(title(key), _COLOURS.get(element, element))

    colours = {PARTY: "blue", FOES: "red"}
    sides = {key: Side(title(key), *LIVERIES[colour]) for key, colour in colours.items()}
    return Style(language, sides, figure, effect, title, _TILES)
