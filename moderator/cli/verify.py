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
        posts = [post for page in pages for post in threads.read_saved(page)]
        if forum:
            posts += asyncio.run(threads.read_live(common.home(), forum, archive))
    if pages or forum:
        mismatches += verifying.against_thread(archive, posts)
    if mismatches:
        raise Failure("\n".join(["the archive does not check out:", *mismatches]))
    turns = verifying.turns_called(archive)
    click.echo(f"The deal and all {len(archive.turns) - 1} {turns} replay exactly.")
    for number in verifying.changes_of_rules(archive):
        click.echo(f"The host changed the rules from turn {number} on; the thread should say so.")
    if pages or forum:
        click.echo("The key and every seal are those that the thread shows.")
        if names := verifying.unconfirmed_signups(archive, posts):
            click.echo(
                f"But it does not show the /in posts of {common.printable(', '.join(names))}, "
                "which went into the dice. Ask whether they deleted them."
            )
    else:
        click.echo("To check that this is the game that was posted, add --thread.")
