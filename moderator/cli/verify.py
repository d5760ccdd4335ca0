"""`mod verify`"""

import asyncio
from pathlib import Path

import click

from moderator.cli import common, progress
from moderator.cli.output import Failure
from moderator.hosting.record import threads, verifying
from moderator.hosting.record.disclosures import disclosures

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(epilog="Example: mod verify hall/archive.json --thread 1.html --thread 2.html")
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
        with progress.bar() as bar:
            task = bar.add_task("Replaying", total=len(archive.turns) + len(archive.withdrawn))
            mismatches = list(verifying.replay(archive, lambda: bar.advance(task)))
        posts = [post for page in pages for post in threads.read_saved(common.home(), page)]
        if forum:
            with progress.working("Reading the thread"):
                posts += asyncio.run(threads.read_live(common.home(), forum, archive))
    if pages or forum:
        mismatches += verifying.against_thread(archive, posts)
    if mismatches:
        raise Failure("\n".join(["the archive does not check out:", *mismatches]))
    turns = verifying.turns_called(archive)
    click.echo(f"The deal and all {len(archive.turns) - 1} {turns} replay exactly.")
    for line in disclosures(archive):
        click.echo(common.printable(line))
    if pages or forum:
        click.echo("The key and every seal are those that the thread shows.")
        if names := verifying.unconfirmed_signups(archive, posts):
            click.echo(
                f"But it does not show the /in posts of {common.printable(', '.join(names))}, "
                "which went into the dice. Ask whether they deleted them."
            )
    else:
        click.echo("To check that this is the game that was posted, add --thread.")
