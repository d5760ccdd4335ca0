"""`mod read`: shows how a page or a vote is read."""

from typing import BinaryIO

import click
from pydantic import ValidationError

from moderator.cli.output import BadFile, print_json
from moderator.reading import voice
from moderator.reading.days import Day, read_day
from scrapers.engines import ENGINES, read_page
from scrapers.errors import ForumError


@click.group()
def read() -> None:
    """Show how a page or a vote is read."""


@read.command(epilog="Example: mod read page --forum phpbb saved.html")
@click.option("--forum", required=True, type=click.Choice(list(ENGINES)), help="Its software.")
@click.option("--markup", is_flag=True, help="Keep bold, quotes and the like as tags in the text.")
@click.argument("file", type=click.File("rb"))
def page(forum: str, markup: bool, file: BinaryIO) -> None:
    """Print the posts of a saved thread page as JSON."""
    try:
        posts = read_page(forum, file.read())
    except ForumError as error:
        raise BadFile(f"{file.name}: {error}") from error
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
