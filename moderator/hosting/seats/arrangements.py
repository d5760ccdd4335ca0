"""What a host has fixed of a game's start, and the start that follows. All of it is pure.

An arrangement is {"roles": {account: role}} or {"position": TOML, "turn": number}. It goes into the
archive as it is, so every later release must set it out alike.
"""

from collections.abc import Sequence
from typing import Any, Literal

from moderator.engine.datafiles import parse_toml
from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting, Outcome, Ruleset

_SOURCE = "the position"


def set_out(
    ruleset: Ruleset[Any], arrangement: Json | None, players: Sequence[Json], dice: Dice
) -> Outcome[Any]:
    """The deal to `players`, who are as in `Game.dealt_to`. Raises `BadSetting`."""
    seats = [player["seat"] for player in players]
    if arrangement is None:
        return ruleset.set_up(seats, dice)
    if is_position(arrangement):
        return Outcome(position(ruleset, arrangement["position"], dice), [])
    given = arrangement["roles"]
    roles = {one["seat"]: given[one["account"]] for one in players if one["account"] in given}
    try:
        return ruleset.dealer().deal(seats, roles, dice)
    except ValueError as error:
        raise BadSetting(str(error)) from None


def position(ruleset: Ruleset[Any], text: str, dice: Dice) -> Any:
    return from_tables(ruleset, parse_toml(text, _SOURCE), dice, _SOURCE)


def from_tables(ruleset: Ruleset[Any], tables: Json, dice: Dice, source: str) -> Any:
    """Lists of players are in the order of the seats: that of a file may well give roles away."""
    players = sorted(tables["players"].items(), key=lambda pair: int(pair[1]["seat"]))
    return ruleset.dealer().position(tables | {"players": dict(players)}, dice, source)


def is_position(arrangement: Json | None) -> bool:
    return arrangement is not None and "position" in arrangement


def deal_number(arrangement: Json | None) -> int:
    """The deal counts as the turn before the first that is played."""
    return int(arrangement["turn"]) - 1 if arrangement and is_position(arrangement) else 0


def outline(arrangement: Json | None, seats: int) -> Literal["position", "all", "some"] | None:
    """As much as players are told before the end: not whose roles were assigned, nor how many."""
    if arrangement is None:
        return None
    if is_position(arrangement):
        return "position"
    return "all" if len(arrangement["roles"]) >= seats else "some"


def disclosure(arrangement: Json | None) -> str:
    """For whoever checks a finished game."""
    if arrangement is None:
        return ""
    if is_position(arrangement):
        return (
            f"The game was taken over at turn {arrangement['turn']}, from a position that the host "
            "stated: its roles, and all that came before, were not by these dice."
        )
    return f"The host assigned {len(arrangement['roles'])} of the roles by hand, and not by dice."
