"""Opens whatever a host wants to look at on a map: a scenario, a map file, or a game."""

import re
import sys
from pathlib import Path
from typing import Any

from moderator import games
from moderator.engine.datafiles import read_toml, suggestion, validate
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenario_file import Scenario, common_keys, game_keys
from moderator.grid.plans import read_plan
from moderator.hosting.maps.map_files import located, on_a_grid, read_map_file, weigh
from moderator.hosting.rules import house_rules
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.survey import Survey


def open_survey(file: Path | None, rules: str | None) -> Survey:
    """With no file, the map of the rules. With no rules, those that suit the file."""
    if file is None:
        if rules is None:
            raise BadSetting("name a scenario or a map file, or give --rules or --game")
        ruleset = on_a_grid(house_rules.choose(rules).load())
        return Survey.of_map(ruleset, ruleset.name.capitalize(), ruleset.plan)
    if file.suffix.lower() == ".toml":
        try:
            return _position(file, rules)
        except BadSetting as error:
            raise BadSetting(located(str(error))) from None
    weigh(file)
    if rules is not None:
        return _map(file, on_a_grid(house_rules.choose(rules).load()))
    return _map_of_any_rules(file)


def open_named(rules: str, key: str, seed: int) -> Survey:
    """One of the maps of rules that have several."""
    ruleset = on_a_grid(house_rules.choose(rules).load())
    if key not in (maps := ruleset.maps()):
        raise BadSetting(f"the rules {ruleset.name!r} have no map {key!r}; {suggestion(key, maps)}")
    return Survey.of_map(ruleset, ruleset.title(key, "en"), ruleset.read_map(maps[key](seed)))


def flaws(survey: Survey) -> list[str]:
    """Why a game could not be played on a bare map."""
    if survey.plan is None or survey.plan is survey.rules.plan:
        return []
    try:
        games.load(survey.rules.name, survey.rules.settings | {"map": survey.plan.text})
    except BadSetting as error:
        return [line.removeprefix("settings: map: ") for line in str(error).splitlines()]
    return []


def _position(file: Path, rules: str | None) -> Survey:
    document, source = read_toml(file), str(file)
    scenario = validate(Scenario, common_keys(document, Scenario), source)
    load = house_rules.loader(Path() if rules else file.parent)
    try:
        ruleset = on_a_grid(load(rules or scenario.game, scenario.settings))
    except BadSetting as error:
        raise BadSetting(f"{source}: {error}") from None
    stage = ruleset.stage()
    tables = game_keys(document, Scenario, stage.position_keys, source)
    state, roster = stage.position(tables, Dice(scenario.key, scenario.scene, 0), source)
    return Survey.of_state(ruleset, file.stem, state, roster)


def _map(file: Path, rules: GridRuleset[Any, Any]) -> Survey:
    plan = read_plan(read_map_file(file, rules), rules.terrains, rules.places)
    return Survey.of_map(rules, file.stem, plan)


def _map_of_any_rules(file: Path) -> Survey:
    surveys, refusals = [], {}
    for ruleset in map(games.load, games.names()):
        if isinstance(ruleset, GridRuleset):
            try:
                surveys.append(_map(file, ruleset))
            except BadSetting as error:
                refusals[ruleset.name] = str(error)
    if surveys:
        return max(surveys, key=lambda survey: len(survey.plan.places if survey.plan else ()))
    name, why = max(refusals.items(), key=lambda refusal: _how_far(refusal[1]))
    alike = len(set(refusals.values())) == 1
    raise BadSetting(why if alike else f"{why} (read as a map for {name}; --rules chooses)")


def _how_far(refusal: str) -> tuple[int, ...]:
    """The rules that got furthest into a map are likely those that it was made for."""
    place = re.search(r"(?:line|row) (\d+), column (\d+)", refusal)
    return tuple(map(int, place.groups())) if place else (sys.maxsize,)
