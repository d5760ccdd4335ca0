"""`mod map`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from moderator.cli.choices import language_option
from moderator.cli.output import BadFile, Failure, json_option, print_json
from moderator.engine.ruleset import BadSetting
from moderator.grid.areas import BadAim, BadArea
from moderator.grid.picture import Picture
from moderator.hosting.maps import map_copies, map_files, surveys
from moderator.press import maps, text_map
from moderator.tactics.inquiry import Answer, BadQuestion, Inquiry, NoWay
from moderator.tactics.survey import Survey

_FILE = click.Path(dir_okay=False, path_type=Path)
_COUNT = click.IntRange(0, 100_000)
_BETWEEN = re.compile(r",|(?<=\d)\s+(?=[A-Za-z]{1,2}\d)")  # a unit's name may have spaces
_QUESTIONS: dict[str, tuple[Callable[..., Answer], set[str]]] = {  # with the options of each
    "sight": (Inquiry.sight, {"radius"}),
    "reach": (Inquiry.reach, {"points"}),
    "route": (Inquiry.route, {"to"}),
    "area": (Inquiry.area, {"to", "potency", "cycles"}),
}
_rules_option = click.option("--rules", metavar="NAME|FOLDER", help="Those that the map is for.")


@click.group()
def map() -> None:  # noqa: A001 - the command's name
    """Draw a map, and ask what is in sight, in reach or in an area.

    FILE is a scenario (.toml), a Tiled map (.tmx, .tmj) or a text map.
    """


def _named_options(command: Callable[..., None]) -> Callable[..., None]:
    named = click.option("--map", "key", metavar="KEY", help="With --rules: one of several maps.")
    seed = click.option("--seed", type=click.IntRange(0), default=1, help="Of a generated map.")
    return named(seed(command))


def _source_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--secrets", is_flag=True, help="Lift the fog."),
        click.option("--game", metavar="GAME", help="In place of FILE: a game's open round."),
        _rules_option,
        click.argument("file", type=_FILE, required=False),
    ):
        command = option(command)
    return command


@map.command(epilog="Example: mod map show --rules siege --out town.png")
@_source_options
@_named_options
@click.option("--out", "-o", type=_FILE, help="Write a picture (.png), or text (.txt).")
@language_option
def show(
    file: Path | None,
    rules: str | None,
    game: str | None,
    secrets: bool,
    key: str | None,
    seed: int,
    out: Path | None,
    language: str,
) -> None:
    """Check a map and draw it. With only --rules, draw the map of those rules."""
    with _explained():
        survey = _named(rules, key, seed, file or game) if key else _open(file, rules, game)
    _deliver((survey if secrets else survey.as_players_know_it()).picture(language), out, file)
    if out is None:
        click.echo("For the picture, add --out map.png", err=True)
    for flaw in surveys.flaws(survey):
        click.echo(f"Not yet fit for a game of {survey.rules.name}: {flaw}", err=True)


@map.command(epilog="Example: mod map ask --rules arena --from C4 --sight")
@_source_options
@click.option("--from", "origin", metavar="SQUARE", required=True, help="Or a unit's name.")
@click.option("--sight", is_flag=True, help="What can be seen from there.")
@click.option("--reach", is_flag=True, help="Where a move from there can end.")
@click.option("--route", is_flag=True, help='The way that "go to" would take.')
@click.option("--area", metavar="NOTATION", help='What it covers: "Rail [3|2]".')
@click.option("--to", metavar="SQUARE", multiple=True, help="The aim; for a Trail, D4,E4,E5.")
@click.option("--radius", type=_COUNT, help="Of sight.  [default: unlimited]")
@click.option("--points", type=_COUNT, help="Of movement.  [default: the unit's]")
@click.option("--potency", type=_COUNT, help="Of a Blast.  [default: breaks all]")
@click.option("--cycles", type=click.IntRange(0, 200), help="For which an Emanation has grown.")
@click.option("--out", "-o", type=_FILE, help="Also draw the answer (.png or .txt).")
@json_option
def ask(
    file: Path | None,
    rules: str | None,
    game: str | None,
    secrets: bool,
    origin: str,
    out: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """List the squares in sight, in reach, on a route or in an area."""
    question = _question(options)
    with _explained():
        survey = _open(file, rules, game)
        if game and not secrets:  # a host may be asking for a player
            survey = survey.as_players_know_it()
        answer = question(Inquiry(survey, origin))
    if out:
        _deliver(answer.drawn_on(survey.picture("en")), out, file)
    names = [str(square) for square in answer.squares]
    if as_json:
        print_json({"squares": names} | answer.facts)
    else:
        click.echo(f"{answer.caption} ({len(names)}): {' '.join(names)}")


def _question(options: dict[str, Any]) -> Callable[[Inquiry], Answer]:
    options["to"] = [word for words in options["to"] for word in _BETWEEN.split(words)] or None
    given = {
        key: value for key, value in options.items() if value is not None and value is not False
    }
    asked = [kind for kind in _QUESTIONS if kind in given]
    if len(asked) != 1:
        raise click.UsageError("ask one thing: --sight, --reach, --route or --area")
    [kind] = asked
    notation, (method, takes) = given.pop(kind), _QUESTIONS[kind]
    for key in sorted(given.keys() - takes):
        raise click.UsageError(f"--{key} does not go with --{kind}")
    return partial(method, **given, **({"notation": notation} if kind == "area" else {}))


@map.command(epilog="Example: mod map copy --rules siege --out my-town.txt")
@click.argument("file", type=_FILE, required=False)
@_rules_option
@_named_options
@click.option("--out", "-o", type=_FILE, required=True, help="A new text file, or .tmj for Tiled.")
def copy(file: Path | None, rules: str | None, key: str | None, seed: int, out: Path) -> None:
    """Write out a map to edit: that of the rules, or of FILE."""
    suffix, sheet = out.suffix.lower(), out.with_name(f"{out.stem}-tiles.png")
    if suffix not in (".txt", ".map", ".tmj"):
        raise click.UsageError("--out takes a name that ends in .txt, .map or .tmj")
    with _explained():
        survey = _named(rules, key, seed, file) if key else _open(file, rules, None)
    files = {out: map_copies.as_text(survey).encode()}
    if suffix == ".tmj":
        document, picture = map_copies.as_tiled(survey, sheet.name)
        files = {out: document.encode(), sheet: picture}
    for path in filter(Path.exists, files):
        raise Failure(f"{path} is there already; choose another name")
    for path, content in files.items():
        _write(path, content)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BadSetting, BadArea, BadQuestion) as error:
        raise BadFile(str(error)) from None
    except (BadAim, NoWay) as error:
        raise Failure(str(error)) from None


def _named(rules: str | None, key: str, seed: int, other_source: object) -> Survey:
    if other_source or not rules:
        raise click.UsageError("--map goes with --rules, and with no FILE or --game")
    return surveys.open_named(rules, key, seed)


def _open(file: Path | None, rules: str | None, game: str | None) -> Survey:
    if game is None:
        survey = surveys.open_survey(file, rules)
        if survey.plan and rules is None:
            click.echo(f"Read as a map for {survey.rules.name}; --rules chooses.", err=True)
        return survey
    if file or rules:
        raise click.UsageError("--game has its own map and rules; give no FILE or --rules")
    from moderator.cli import common  # the database is slow to import, and files need none

    with common.desk(game) as desk:
        ruleset = map_files.on_a_grid(desk.ruleset)
        if desk.game.stage == "signups":
            return Survey.of_map(ruleset, desk.game.name, ruleset.plan)
        state = desk.state_at() if desk.game.stage == "playing" else desk.state
        return Survey.of_state(ruleset, desk.game.name, state, desk.roster)


def _deliver(picture: Picture, out: Path | None, source: Path | None) -> None:
    if out is None:
        click.echo(text_map.as_text(picture))
        return
    if out.suffix.lower() not in (".png", ".txt"):
        raise click.UsageError("--out takes a name that ends in .png or .txt")
    if source and out.exists() and out.samefile(source):
        raise click.UsageError(f"--out {out} would overwrite the map itself")
    is_text = out.suffix.lower() == ".txt"
    _write(out, f"{text_map.as_text(picture)}\n".encode() if is_text else maps.render(picture))


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    click.echo(f"Wrote {path}", err=True)
