"""`mod map`."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from moderator.cli.choices import language_option
from moderator.cli.output import BadFile, Failure, json_option, print_json
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.grid.areas import BadAim, BadArea
from moderator.grid.board import BadMap, Square
from moderator.grid.picture import Picture
from moderator.hosting import map_copies, map_files, surveys
from moderator.press import maps, text_map
from moderator.tactics.survey import BadQuestion, Survey, highlighted

_FILE = click.Path(dir_okay=False, path_type=Path)
_COUNT = click.IntRange(0, 100_000)
_rules_option = click.option("--rules", metavar="NAME|FOLDER", help="Those that the map is for.")


@click.group()
def map() -> None:  # noqa: A001 - the command's name
    """Draw a map, and ask what is in sight, in reach or in an area.

    FILE is a scenario (.toml), a Tiled map (.tmx, .tmj) or a text map.
    """


def _source_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--secrets", is_flag=True, help="With --game, lift the fog."),
        click.option("--game", metavar="GAME", help="In place of FILE: a game's open round."),
        _rules_option,
        click.argument("file", type=_FILE, required=False),
    ):
        command = option(command)
    return command


@map.command()
@_source_options
@click.option("--out", "-o", type=_FILE, help="Write a picture (.png), or text (.txt).")
@language_option
def show(
    file: Path | None,
    rules: str | None,
    game: str | None,
    secrets: bool,
    out: Path | None,
    language: str,
) -> None:
    """Check a map and draw it. With only --rules, draw the map of those rules."""
    with _explained():
        survey = _open(file, rules, game, secrets)
        _deliver(survey.picture(language), out, file)
    if out is None:
        click.echo("For the picture, add --out map.png", err=True)
    try:
        if survey.plan:
            survey.plan.require(survey.rules.places)
    except BadMap as error:
        click.echo(f"Not yet fit for a game of {survey.rules.name}: {error}", err=True)


@map.command()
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
@click.option("--cycles", type=click.IntRange(0, 200), default=0, help="That an Emanation grew.")
@click.option("--out", "-o", type=_FILE, help="Also draw the answer (.png or .txt).")
@json_option
def ask(
    file: Path | None,
    rules: str | None,
    game: str | None,
    secrets: bool,
    origin: str,
    sight: bool,
    reach: bool,
    route: bool,
    area: str | None,
    to: tuple[str, ...],
    radius: int | None,
    points: int | None,
    potency: int | None,
    cycles: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """List the squares in sight, in reach, on a route or in an area."""
    if [sight, reach, route, area is not None].count(True) != 1:
        raise click.UsageError("ask one thing: --sight, --reach, --route or --area")
    with _explained():
        survey = _open(file, rules, game, secrets)
        start = survey.locate(origin)
        aim = [survey.locate(word.strip()) for words in to for word in words.split(",")]
        squares: Collection[Square]
        more: Json = {}
        if sight:
            caption, squares = "In sight", survey.sight(start, radius)
        elif area is not None:
            caption, squares = area, survey.area(area, start, aim, potency, cycles)
        elif reach:
            caption, squares = "In reach", (costs := survey.reach(start, points))
            more = {"costs": {str(square): cost for square, cost in costs.items()}}
        else:
            way = survey.route(start, aim)
            caption, squares = f"Route (cost {way.cost}, damage {way.damage})", way.squares[1:]
            more = {"cost": way.cost, "damage": way.damage}
        if out:
            _deliver(
                highlighted(survey.picture("en"), squares, f"{caption} from {start}"), out, file
            )
    names = [str(square) for square in squares]
    if as_json:
        print_json({"squares": names} | more)
    else:
        click.echo(f"{caption} from {start}, {len(names)} in all: {' '.join(names)}")


@map.command()
@click.argument("file", type=_FILE, required=False)
@_rules_option
@click.option("--out", "-o", type=_FILE, required=True, help="A new text file, or .tmj for Tiled.")
def copy(file: Path | None, rules: str | None, out: Path) -> None:
    """Write out a map to edit: that of the rules, or of FILE."""
    suffix, sheet = out.suffix.lower(), out.with_name(f"{out.stem}-tiles.png")
    if suffix not in (".txt", ".map", ".tmj"):
        raise click.UsageError("--out takes a name that ends in .txt, .map or .tmj")
    with _explained():
        survey = _open(file, rules, None, secrets=True)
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
    except BadAim as error:
        raise Failure(str(error)) from None


def _open(file: Path | None, rules: str | None, game: str | None, secrets: bool) -> Survey:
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
        survey = Survey.of_state(ruleset, desk.game.name, desk.state, desk.roster)
    return survey if secrets else survey.as_players_know_it()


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
