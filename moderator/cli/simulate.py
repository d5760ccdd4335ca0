"""`mod simulate`"""

import shlex
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click
from rich.console import Console

from moderator import games
from moderator.cli import choices, common
from moderator.cli.output import BadFile, Failure, json_option, print_json
from moderator.cli.progress import bar
from moderator.simulation import chart, playing, terminal, workers
from moderator.simulation.figures import figures
from moderator.simulation.playing import Crash, Result, Setup

_CRASHES_SHOWN = 5


@click.command(epilog="Example: mod simulate --rules mafia --games 500")
@choices.rules_option
@click.option("--games", "count", type=click.IntRange(1, 10**7), default=1000, show_default=True)
@click.option("--players", type=int, help="Default: as many as in the demo.")
@click.option("--seed", type=int, default=1, show_default=True, help="Another seed, other games.")
@choices.rules_settings_options
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. Default: one for each core.")
@json_option
@click.option(
    "--chart",
    "chart_file",
    metavar="FILE.png",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw the figures.",
)
def simulate(
    rules: str,
    count: int,
    players: int | None,
    seed: int,
    settings_file: Path | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
    chart_file: Path | None,
) -> None:
    """Play many games with random players, and report who wins and how soon."""
    with common.explained():
        name, settings = choices.chosen(rules, settings_file, assignments)
    ruleset = games.load(name, settings)
    setup = Setup(
        name, _seated(ruleset.usual_seats if players is None else players, ruleset.seats), settings
    )
    _check_chart(chart_file)

    played = _play(setup, seed, count, jobs or workers.cores())
    results = [game for game in played if isinstance(game, Result)]
    crashes = [game for game in played if isinstance(game, Crash)]
    found = figures(results, partial(ruleset.title, language="en")) if results else None
    title = f"{len(results):,} game{'s' * (len(results) != 1)} of {name.capitalize()}"
    changes = [*([settings_file.name] if settings_file else []), *assignments]
    subtitle = ", ".join([f"{setup.players} random players", f"seed {seed}", *changes])
    if as_json:
        report = asdict(found) if found else {"games": 0, "sides": [], "lengths": None}
        print_json(asdict(setup) | {"seed": seed} | report | {"crashes": [*map(asdict, crashes)]})
    elif found:
        console = Console()
        click.echo(f"{title}: {subtitle}\n")
        console.print(terminal.tables(found, ascii_only=console.options.ascii_only))
    if found and chart_file:
        _save(chart_file, chart.render(found, title, subtitle))
    if crashes:
        again = ["mod", "simulate", "--rules", rules, "--players", str(setup.players)]
        again += ["--settings", str(settings_file)] if settings_file else []
        again += [word for assignment in assignments for word in ("--set", assignment)]
        raise Failure(_complaint(crashes, len(played), shlex.join(again)))
    if len(played) < count:
        raise Failure(f"stopped after {len(played):,} of {count:,} games")


def _seated(players: int, seats: range) -> int:
    if players not in seats:
        allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else f"exactly {seats[0]}"
        raise click.BadParameter(f"these rules seat {allowed}", param_hint="--players")
    return players


def _check_chart(file: Path | None) -> None:
    """Before the games, which may take minutes."""
    if file and file.suffix.lower() != ".png":
        raise click.BadParameter("the file's name must end in .png", param_hint="--chart")
    if file and not file.parent.is_dir():
        raise click.BadParameter(f"there is no folder {file.parent}", param_hint="--chart")


def _play(setup: Setup, seed: int, count: int, jobs: int) -> list[Result | Crash]:
    """After Ctrl-C, the games so far."""
    played: list[Result | Crash] = []
    coming = workers.results(
        partial(playing.play, setup), playing.seeds(seed, count), min(jobs, count)
    )
    try:
        with suppress(KeyboardInterrupt), closing(coming), bar() as progress:
            task = progress.add_task("Playing", total=count)
            for game in coming:
                played.append(game)
                progress.advance(task)
    except BrokenExecutor:
        raise Failure("a worker process was killed; if memory is short, lower --jobs") from None
    return played


def _save(file: Path, png: bytes) -> None:
    try:
        file.write_bytes(png)
    except OSError as error:
        raise BadFile(f"{file}: {error.strerror}; choose another --chart") from None


def _complaint(crashes: list[Crash], played: int, command: str) -> str:
    lines = [f"{len(crashes):,} of {played:,} games crashed, and are left out of the figures."]
    for crash in crashes[:_CRASHES_SHOWN]:
        lines.append(f"Turn {crash.turn}: {crash.error}")
        lines.append(f"  to repeat it: {command} --games 1 --seed {crash.seed}")
    return "\n".join([*lines, "", crashes[0].traceback.rstrip()])
