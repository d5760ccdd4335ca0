"""The options that choose a ruleset, its settings and its language."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.press.press import languages

Command = TypeVar("Command", bound=Callable[..., object])

rules_option = click.option(
    "--rules", type=click.Choice(games.names()), default=games.DEFAULT, show_default=True
)
language_option = click.option(
    "--language", type=click.Choice(languages()), default="en", show_default=True
)


def rules_settings_options(command: Command) -> Command:
    from_file = click.option(
        "--settings",
        "settings_file",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A TOML file of the ruleset's settings.",
    )
    one_by_one = click.option(
        "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="One such setting."
    )
    return from_file(one_by_one(command))


def rules_settings(rules: str, file: Path | None, assignments: tuple[str, ...]) -> Json:
    settings: Json = read_toml(file) if file else {}
    _check(rules, settings, str(file))
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BadSetting(f"--set {assignment}: write it as KEY=VALUE")
        try:
            settings[key.strip()] = tomllib.loads(f"value = {value}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key.strip()] = value.strip()
    _check(rules, settings, "--set")
    return settings


def _check(rules: str, settings: Json, source: str) -> None:
    try:
        games.load(rules, settings)
    except BadSetting as error:
        raise BadSetting(f"{source}: {error}") from None
