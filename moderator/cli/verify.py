"""`mod verify`"""

import asyncio
from pathlib import Path

import click

from moderator.cli import common
from moderator.cli.output import Failure
from moderator.hosting import threads, verifying

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", metavar="ARCHIVE", type=_file)
@click.option(
    "--thread",
    "pages",
    type=_file,
    multiple=True,
    help="A saved page of the thread, to check the posted seals. Give each, in order.",
)
@click.option("--forum", help="Read the thread from this forum in settings.toml instead.")
def verify(file: Path, pages: tuple[Path, ...], forum: str | None) -> None:
    """Replay a finished game from its archive, and check every roll, result and seal."""
    with common.explained():
        archive = verifying.parse(file.read_bytes(), str(file))
        mismatches = list(verifying.replay(archive))
        texts = [text for page in pages for text in threads.read_saved(archive.game.bot, page)]
        if forum:
            texts += asyncio.run(threads.read_live(common.home(), forum, archive))
    if pages or forum:
        mismatches += verifying.against_thread(archive, texts)
    if mismatches:
        raise Failure("\n".join(["the archive does not check out:", *mismatches]))
    click.echo(f"The deal and all {len(archive.turns) - 1} nights replay exactly.")
    if pages or forum:
        click.echo("The key and every seal are those that the thread shows.")
    else:
        click.echo("To check that this is the game that was posted, add --thread.")
