"""What templates are given. Nothing in the arena is secret."""

from collections.abc import Sequence
from itertools import groupby

from moderator.engine.events import Event, Json
from moderator.games.arena.book import FIXED, WORDS, Book
from moderator.games.arena.entries import Power
from moderator.games.arena.ground import TERRAINS, daises
from moderator.games.arena.state import Fighter, State
from moderator.grid.board import Square
from moderator.grid.regions import spell_region
from moderator.grid.zones import Zone


def reference(book: Book, language: str) -> Json:
    entries = {key: WORDS.of(book.tables, key, language) for key in (*FIXED, *book.tables)}
    for key, role in book.roles.items():
        held = [power for power in role.powers if power in book.powers]
        entries[key] |= role.model_dump(exclude={"name", "text", "aliases"}) | {"powers": held}
    for key, power in book.powers.items():
        entries[key] |= _card(power)
    for key, terrain in TERRAINS.items():
        entries[key] |= {"durability": terrain.durability, "damage": terrain.damage}
    return {
        "settings": book.settings.model_dump(exclude={"map", "rules_files", "house_rules"}),
        "house_rules": book.tables.house_rules(),
        "entries": entries,
        "fighters": list(book.roles),
        "powers": list(book.powers),
    }


def public_view(book: Book, state: State) -> Json:
    field = state.field
    present = {name for row in field.board.rows for name in row}
    return {
        "turn": field.round,
        "goal": book.settings.goal_for(len(field.units)),
        "living": [fighter.id for fighter in field.living()],
        "teams": [{"key": team, "score": points} for team, points in state.score.items()],
        "fighters": [sheet(book, state, fighter) for fighter in field.units.values()],
        "terrains": [name for name in TERRAINS if name in present],
        "daises": [spell_region(dais) for dais in daises(field.board)],
        "zones": [_zone(book, state, zone) for zone in field.zones],
    }


def sheet(book: Book, state: State, fighter: Fighter) -> Json:
    figures = "role hp max_hp armour max_armour mitigation move height accuracy awareness evasion"
    figures += " stride guarding might dealt knockouts falls alive removed"
    return {name: getattr(fighter, name) for name in figures.split()} | {
        "seat": fighter.id,
        "team": fighter.side,
        "at": str(fighter.square),
        "powers": [
            _card(power)
            | {
                "key": key,
                "potency": fighter.potency(power),
                "ready": fighter.ready[key] if fighter.wait(key, state.field.round) else None,
            }
            for key, power in book.powers_of(fighter).items()
        ],
    }


def own_view(book: Book, state: State, fighter: Fighter) -> Json:
    """With squares and a foe for examples that could really be ordered."""
    field = state.field
    middle = Square(field.ground.width // 2, field.ground.height // 2)
    near = field.walker(fighter).reach(fighter.square, fighter.stride)
    safe = [square for square in near if not field.ground[square].damage] or [fighter.square]
    ahead = min(safe, key=lambda at: (at.column - middle.column) ** 2 + (at.row - middle.row) ** 2)
    foes = [other.id for other in field.units.values() if other.side != fighter.side]
    return sheet(book, state, fighter) | {"ahead": str(ahead), "foe": (foes or [fighter.id])[0]}


def paragraphs(events: Sequence[Event]) -> list[Json]:
    """The steps of a round, each with whom it concerns."""
    told = (event for event in events if isinstance(event.audience, str))
    steps = [list(step) for _, step in groupby(told, lambda event: event.data["step"])]
    return [
        {
            "events": [event.to_json() for event in step],
            "seats": [seat for e in step for key in ("seat", "target") if (seat := e.data.get(key))]
            or None,
        }
        for step in steps
    ]


def _zone(book: Book, state: State, zone: Zone) -> Json:
    power = book.power(state.field.units[zone.owner or ""], zone.name)
    return {
        "power": zone.name,
        "seat": zone.owner,
        "squares": spell_region(zone.squares),
        "pending": zone.pending,
        "round": zone.rounds and state.field.round + zone.rounds - 1,
        "growth": power.area.growth if power and power.area else 0,
    }


def _card(power: Power) -> Json:
    card = power.model_dump(exclude={"name", "text", "aliases", "area"})
    if area := power.area:
        types = [{"key": str(kind), "figure": area.figure(kind)} for kind in area.types]
        return card | {"area": {"shape": str(area.shape), "types": types, "size": area.size}}
    return card | {"area": None, "reach": None if power.range else power.limit}
