"""Reads the position from which a game is taken over: a scenario file, without its turns."""

from dataclasses import dataclass
from typing import Any

import tomli_w

from moderator import games
from moderator.engine.datafiles import REQUIRED, decoded, mistake, parse_toml, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.engine.scenario_file import Scenario, common_keys, game_keys
from moderator.hosting.desk import SCENE
from moderator.hosting.seats import arrangements

_PLAYERS = "players"
_USED = ("game", "settings")


@dataclass(frozen=True)
class Position:
    ruleset: Ruleset[Any]  # with the file's settings
    state: Any
    roster: dict[Seat, str]
    arrangement: Json
    unused: list[str]  # keys that only a scenario has a use for


def read(ruleset: Ruleset[Any], source: str, content: bytes) -> Position:
    """Raises `BadSetting`, which names the file and the key."""
    document = {"game": ruleset.name} | parse_toml(decoded(content, source), source)
    common = common_keys(document, Scenario)
    ruleset = _rules(ruleset, validate(Scenario, common, source), source)
    tables = game_keys(document, Scenario, ruleset.stage().position_keys, source)
    tables[_PLAYERS] = _seated(tables.get(_PLAYERS), source)
    state = arrangements.from_tables(ruleset, tables, Dice(b"trial", SCENE, 0), source)
    if victory := ruleset.victory(state):
        end = f"{ruleset.title(victory.side, 'en')} would have won" if victory.side else "a draw"
        raise BadSetting(f"{source}: this game is over ({end}); is anyone or anything left out?")
    roster = {table["seat"]: name for name, table in tables[_PLAYERS].items()}
    # Written anew, since it goes into the archive and the host's comments should not.
    arrangement = {"position": tomli_w.dumps(tables), "turn": ruleset.stage().game(state)["turn"]}
    return Position(ruleset, state, roster, arrangement, [k for k in common if k not in _USED])


def _rules(own: Ruleset[Any], scenario: Scenario, source: str) -> Ruleset[Any]:
    if scenario.game != own.name:
        problem = f"this game's rules are {own.name!r}, and not {scenario.game!r}"
        raise mistake(source, ["game"], problem)
    try:
        return games.load(own.name, own.settings | scenario.settings) if scenario.settings else own
    except BadSetting as error:
        raise BadSetting(f"{source}: {error}") from None


def _seated(written: object, source: str) -> dict[str, Json]:
    """In alphabetical order, unless the file numbers every seat, as an exported turn does."""
    if not written:
        raise mistake(source, [_PLAYERS], REQUIRED)
    if not isinstance(written, dict):
        raise mistake(source, [_PLAYERS], f"should be a table, not {written!r}")
    tables = {name: {"role": t} if isinstance(t, str) else t for name, t in written.items()}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise mistake(source, [_PLAYERS, name], f"should be a table, not {table!r}")
    numbers = [str(number) for number in range(1, len(tables) + 1)]
    given = {name: str(table["seat"]) for name, table in tables.items() if "seat" in table}
    if given and sorted(given.values()) != sorted(numbers):
        problem = f"give the seats 1 to {len(tables)}, each to one player, or leave them all out"
        raise mistake(source, [_PLAYERS, next(iter(given)), "seat"], problem)
    seats = given or dict(zip(sorted(tables, key=str.casefold), numbers, strict=True))
    return {name: table | {"seat": seats[name]} for name, table in tables.items()}
