"""The options that choose a ruleset, its settings and its language."""

import json
import tomllib
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.rules import house_rules
from moderator.hosting.rules.house_rules import Choice
from moderator.press.press import languages

rules_option = click.option(
    "--rules",
    metavar="NAME|FOLDER",
    default=games.DEFAULT,
    show_default=True,
    help=f"One of {', '.join(games.names())}; or a folder of your own that extends one.",
)
language_option = click.option(
    "--language", type=click.Choice(languages()), default="en", show_default=True
)


def rules_settings_options(command: Callable[..., object]) -> Callable[..., object]:
    from_file = click.option(
        "--settings",
        "settings_file",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A TOML file of the ruleset's settings.",
    )
    one_by_one = click.option(
        "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="One such setting."
    )
    own_map = click.option(
        "--map", "map_file", metavar="FILE", help="Your own map, as text or from Tiled."
    )

    @wraps(command)
    def with_map(*, map_file: str | None, assignments: tuple[str, ...], **others: object) -> object:
        extra = (f"map={json.dumps(map_file, ensure_ascii=False)}",) if map_file else ()
        return command(assignments=assignments + extra, **others)

    return from_file(one_by_one(own_map(with_map)))


def chosen(rules: str, file: Path | None, assignments: tuple[str, ...]) -> tuple[str, Json]:
    """The name of a shipped ruleset, and settings that it has accepted."""
    choice = amended(house_rules.choose(rules), file, assignments)
    choice.load()
    return choice.rules, choice.settings


def amended(choice: Choice, file: Path | None, assignments: tuple[str, ...]) -> Choice:
    if file:
        choice.set(read_toml(file), str(file), file.parent)
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BadSetting(f"--set {assignment}: write it as KEY=VALUE")
        choice.set({key.strip(): _value(value)}, "--set")
    return choice


def _value(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text.strip()
