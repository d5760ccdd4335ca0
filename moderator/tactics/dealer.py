"""What games on a grid share in being taken over."""

from collections.abc import Mapping
from typing import Any

from moderator.engine.datafiles import REQUIRED, mistake, refuse
from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.ruleset import State
from moderator.tactics.position import PLAYERS
from moderator.tactics.ruleset import GridRuleset

_SEAT_KEYS = ("owner", "source")  # of zones and statuses


def position(
    rules: GridRuleset[State, Any], tables: Json, needs: tuple[str, ...], dice: Dice, source: str
) -> State:
    """By default on the game's own map. `needs` are the keys that each player must have."""
    players = tables[PLAYERS]
    refuse(
        mistake(source, [PLAYERS, name, key], REQUIRED)
        for name, table in players.items()
        for key in needs
        if key not in table
    )
    seats = {name: table["seat"] for name, table in players.items()}
    state, _ = rules.stage().position(
        {"map": rules.plan.text} | _seated(tables, seats), dice, source
    )
    ground, own = rules.field_of(state).ground, rules.plan.ground
    if (ground.width, ground.height) != (own.width, own.height):
        problem = (
            f"it ends at {ground.last}, and the game's map, whose gates are used, at {own.last}; "
            "open the game with --map"
        )
        raise mistake(source, ["map"], problem)
    return state


def _seated(value: Any, seats: Mapping[str, str], key: str = "") -> Any:
    """In a scenario a player's name is their seat, and serves wherever a seat is asked for."""
    if isinstance(value, dict):
        return {name: _seated(item, seats, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_seated(item, seats) for item in value]
    return seats.get(value, value) if key in _SEAT_KEYS else value
