"""Reads a host's map into the text that a game keeps as its setting `map`."""

import re
from pathlib import Path
from typing import Any

from moderator.engine.datafiles import read_text
from moderator.engine.limits import TILED_BYTES
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.grid.board import BadMap
from moderator.grid.plans import LONGEST, TOO_LARGE, read_plan
from moderator.tactics.ruleset import GridRuleset

TILED = (".tmx", ".tmj", ".json", ".xml")


_IN_A_MAP = re.compile(
    r"(?P<head>(?P<file>.+?\.toml): (?:settings[.:] ?)?map: )line (?P<line>\d+), column (?P<at>\d+)"
)
_OPENING = re.compile(r"""^[ \t]*(?:settings\.)?map[ \t]*=[ \t]*(\"{3}|'{3})(\n?)""", re.MULTILINE)


def on_a_grid(ruleset: Ruleset[Any]) -> GridRuleset[Any, Any]:
    if not isinstance(ruleset, GridRuleset):
        raise BadSetting(f"the rules {ruleset.name!r} are not played on a grid, so take no map")
    return ruleset


def weigh(file: Path) -> None:
    """Refuses, unread, a file that is too large for any map."""
    try:
        size = file.stat().st_size
    except OSError as error:
        raise BadSetting(f"{file}: {error.strerror}") from None
    if size > (TILED_BYTES if file.suffix.lower() in TILED else 2 * LONGEST):
        raise BadSetting(f"{file}: {TOO_LARGE}")


def read_map_file(file: Path, ruleset: Ruleset[Any]) -> str:
    """A text or Tiled map, checked against the terrains and places of the rules."""
    rules = on_a_grid(ruleset)
    weigh(file)
    try:
        if file.suffix.lower() in TILED:
            from moderator.hosting.maps import tiled  # few hosts need it, and it is slow to import

            text = tiled.as_text(file, rules.terrains, rules.places)
        else:
            text = read_text(file)
        read_plan(text, rules.terrains, rules.places)
    except BadMap as error:
        raise BadSetting(f"{file}: {error}") from None
    return text


def located(problem: str) -> str:
    """A ruleset counts lines from the top of a map. In a TOML file, a host needs the file's."""
    return _IN_A_MAP.sub(_in_the_file, problem)


def _in_the_file(found: re.Match[str]) -> str:
    try:
        text = read_text(Path(found["file"]))
    except BadSetting:
        return found[0]
    opening = _OPENING.search(text)
    if opening is None:
        return found[0]
    line, column = int(found["line"]), int(found["at"])
    if line == 1 and not opening[2]:
        column += len(opening[0])
    above = text.count("\n", 0, opening.end())
    return f"{found['head']}line {above + line}, column {column} (line {line} of the map)"
