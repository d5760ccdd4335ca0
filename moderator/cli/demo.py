"""`mod demo`"""

import asyncio
from pathlib import Path

import click

from moderator.cli import choices, common
from moderator.demo.game import play
from moderator.engine.ruleset import Phase


@click.command(epilog="Example: mod demo --rules siege --out demo")
@choices.rules_option
@choices.rules_settings_options
@choices.language_option
@click.option("--seed", type=int, default=5, show_default=True, help="Another seed, another game.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="demo", show_default=True
)
def demo(
    rules: str,
    settings_file: Path | None,
    assignments: tuple[str, ...],
    language: str,
    seed: int,
    out: Path,
) -> None:
    """Play a whole game on the practice board, and write its thread as a web page."""

    def on_turn(phase: Phase, living: int) -> None:
        name = str(phase)
        click.echo(f"{name[0].upper()}{name[1:]}: {living} alive")

    with common.explained():
        rules, settings = choices.chosen(rules, settings_file, assignments)
        *others, thread = asyncio.run(play(rules, settings, language, seed, out, on_turn))
    click.echo(f"Also written: {', '.join(map(str, others))}")
    click.echo(f"Open the thread in a browser: {thread.absolute()}")
