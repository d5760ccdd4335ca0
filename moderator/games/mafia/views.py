"""What everyone may know, and what each seat may."""

from dataclasses import asdict

from moderator.engine.events import Json
from moderator.engine.ruleset import Circle
from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import Held
from moderator.games.mafia.setups import Deck, possible_traits
from moderator.games.mafia.state import Unit
from moderator.games.mafia.victory import quiet_turns_left
from moderator.games.mafia.world import TURNS_A_DAY, World, phase_of


def public_view(world: World, deck: Deck) -> Json:
    state, settings, majority = world.state, world.settings, world.majority()
    dead = [(unit.death, unit) for unit in state.units.values() if unit.death]
    possible = foreseeable_traits(world.book, deck, len(state.units))
    return {
        "turn": state.turn,
        "phase": asdict(world.phase),
        "living": [unit.seat for unit in world.living()],
        "dead": [
            {
                "seat": unit.seat,
                "cause": death.cause,
                "phase": asdict(phase_of(death.turn, settings)),
                "role": death.role,
                "side": death.side,
            }
            for death, unit in sorted(dead, key=lambda pair: pair[0].turn)
        ],
        "cut_short": state.cut_short,
        "majority": majority,
        "no_elimination_majority": majority if settings.no_elimination else None,
        "weighted": any(m.stat == "vote" for trait in possible for m in trait.modifiers),
        "quiet_days_left": -(-quiet_turns_left(world) // TURNS_A_DAY),
        "setup": deck.shown(len(state.units)) if settings.open_setup else None,
    }


def foreseeable_traits(book: Book, deck: Deck, seats: int) -> list[Held]:
    """All that a player may come to hold, as far as the public can tell."""
    is_open = book.settings.open_setup
    return possible_traits(book, deck, seats) if is_open else list(book.held.values())


def own_view(world: World, unit: Unit) -> Json:
    book, role = world.book, world.book.believed(unit.role)
    character = book.character(role)
    return {
        "seat": unit.seat,
        "alive": unit.alive,
        "role": role,
        "side": unit.side,
        "parts": [{"key": str(p), "text_key": p.key, "n": p.number} for p in character.parts],
        "vote": world.weight(unit),
        "compulsive": character.compulsive,
        "limits_side": character.limits_side is not None,
        "by_nights": any(limit.night or limit.only for limit in character.limits.values()),
        "won": unit.won,
        "circles": [_circle(world, unit, key) for key in world.circles(unit)],
        "actions": [
            {
                "action": key,
                **book.actions[key].model_dump(
                    include={"phase", "targets", "aim", "shared", "free"}
                ),
                "shots": world.shots(unit, holder, book.actions[key]),
                "why_not": world.why_not(unit, book.actions[key], holder),
            }
            for key, holder in world.actions(unit).items()
        ],
    }


def circles(world: World) -> dict[str, Circle]:
    members: dict[str, list[str]] = {}
    for unit in world.living():
        for key in world.circles(unit):
            members.setdefault(key, []).append(unit.seat)
    return {key: Circle(tuple(seats), _may_talk(world)) for key, seats in members.items()}


def _may_talk(world: World) -> bool:
    return world.settings.day_talk or world.phase.kind == "night"


def _circle(world: World, viewer: Unit, key: str) -> Json:
    """The dead learn of nobody who joins after them."""
    shows = world.book.circles[key].shows
    members = [unit for unit in world.state.units.values() if key in world.circles(unit)]
    return {
        "key": key,
        "open": viewer.alive and _may_talk(world),
        "members": [
            {
                "seat": unit.seat,
                "alive": unit.alive,
                "role": world.book.believed(unit.role) if shows == "role" else None,
                "side": unit.side if shows != "name" else None,
            }
            for unit in (members if viewer.alive else [viewer])
        ],
    }
