"""`mod read`: shows how a page or a vote is read."""

from typing import BinaryIO

import click
from pydantic import ValidationError

from moderator.cli import common
from moderator.cli.output import BadFile, print_json
from moderator.hosting.forums import trying_out
from moderator.reading import voice
from moderator.reading.days import Day, read_day
from scrapers.engines import ENGINES
from scrapers.errors import ForumError


@click.group()
def read() -> None:
    """Show how a page or a vote is read."""


_EXAMPLES = """\b
Examples:
  mod read page --forum phpbb saved.html
  mod read page --forum myboard saved.html              # with its selectors and tags
  mod read page --forum myboard --selectors saved.html  # what each selector finds
"""


@read.command(epilog=_EXAMPLES)
@click.option(
    "--forum",
    metavar="NAME",
    help=f"A forum in settings.toml, or an engine: {', '.join(ENGINES)}. "
    "[default: the engine that the page shows]",
)
@click.option("--selectors", is_flag=True, help="List the selectors, and their matches in FILE.")
@click.option("--markup", is_flag=True, help="Keep bold, quotes and the like as tags in the text.")
@click.argument("file", type=click.File("rb"), required=False)
def page(forum: str | None, selectors: bool, markup: bool, file: BinaryIO | None) -> None:
    """Print the posts of a saved thread page as JSON."""
    if file is None and not (selectors and forum):
        raise click.UsageError("give a saved page as FILE, or --forum NAME --selectors")
    with common.explained():
        try:
            trial = trying_out.Trial.of(common.home(), forum, file.read() if file else None)
            if selectors:
                click.echo("\n".join(map(common.printable, trial.listing())))
                return
            posts = trial.posts()
        except ForumError as error:
            raise BadFile(f"{file.name if file else forum}: {error}") from error
    print_json(
        [
            {
                "id": post.id,
                "author_id": post.author.id,
                "author": post.author.name,
                "time": post.time.isoformat(),
                "text": post.body if markup else voice.text(post.body, without=()),
            }
            for post in posts
        ]
    )


@read.command(epilog="Example: mod read votes days.jsonl")
@click.argument("file", type=click.File("rb"), default="-")
def votes(file: BinaryIO) -> None:
    """Print the votes in each day of FILE (JSON Lines; default: standard input).

    \b
    in:  {"players": [{"name", "aliases"}], "dead": [names], "votes_only": false,
          "posts": [{"n", "author", "html" or "bbcode"}]}
    out: {"posts": [{"n", "reads": [name, "<unvote>", "<no-elimination>" or "<ask>"]}]}
    """
    for number, line in enumerate(file, start=1):
        if not line.strip():
            continue
        try:
            day = Day.model_validate_json(line.removeprefix(b"\xef\xbb\xbf").strip())
        except ValidationError as error:
            where = f"{getattr(file, 'name', '<stdin>')}, line {number}"
            raise BadFile(f"{where}: {_first_fault(error)}") from error
        print_json(read_day(day))


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ").replace(" at line 1 column", " at column")
    return f"{key.lstrip('.')}: {message}" if key else message
