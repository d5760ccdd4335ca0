"""`mod practice`"""

from collections.abc import Sequence

import click

from moderator.cli import common
from moderator.cli.output import Failure, json_option, print_json
from moderator.engine.events import Json
from moderator.hosting.forums import stations
from moderator.hosting.threads import side_threads
from scrapers.forum import Post, PrivateMessage
from scrapers.markup import parse, plain_text
from scrapers.practice import PracticeBoard

_as_option = click.option("--as", "member", metavar="NAME", required=True, help="Whose account.")
_in_option = click.option(
    "--in", "purpose", metavar="PURPOSE", help="A side thread, as named in: mod game thread"
)
_text_arguments = click.argument("arguments", metavar="[GAME] TEXT", nargs=-1)


@click.group()
def practice() -> None:
    """Play any seat on the practice board. The bot reads it at `mod sync`, or while it runs."""


@practice.command(epilog='Example: mod practice post --as Ann "[b]Vote: Bob[/b]"')
@_text_arguments
@_as_option
@_in_option
def post(arguments: tuple[str, ...], member: str, purpose: str | None) -> None:
    """Post TEXT, which is BBCode, in the game's thread."""
    name, text = common.game_and(arguments, "TEXT")
    board, thread_id = _board(name, member, purpose)
    with common.explained():
        board.post_as(member, thread_id, text)


@practice.command(epilog='Example: mod practice edit --as Ann --post 7 "[b]Vote: Cy[/b]"')
@_text_arguments
@_as_option
@click.option("--post", "post_id", metavar="ID", required=True, help="As `thread` shows it.")
@_in_option
def edit(arguments: tuple[str, ...], member: str, post_id: str, purpose: str | None) -> None:
    """Replace the text of a post. With "" for TEXT, delete the post."""
    name, text = common.game_and(arguments, "TEXT")
    board, thread_id = _board(name, member, purpose)
    with common.explained():
        if text:
            board.edit_as(member, thread_id, post_id, text)
        else:
            board.delete_as(member, thread_id, post_id)


@practice.command(epilog='Example: mod practice pm --as Ann "Protect Bob"')
@_text_arguments
@_as_option
@click.option("--subject", default="", help="The message's subject.")
def pm(arguments: tuple[str, ...], member: str, subject: str) -> None:
    """Send TEXT to the bot as a private message."""
    name, text = common.game_and(arguments, "TEXT")
    board, _ = _board(name, writer=member)
    with common.explained():
        board.pm_as(member, text, subject)


@practice.command(epilog="Example: mod practice rename --as Ann Annabel")
@click.argument("arguments", metavar="[GAME] NEW_NAME", nargs=-1)
@_as_option
def rename(arguments: tuple[str, ...], member: str) -> None:
    """Change a member's name. The account stays the same, and the old name is free for another."""
    name, new_name = common.game_and(arguments, "NEW_NAME")
    board, _ = _board(name, writer=member)
    with common.explained():
        board.rename(member, new_name)


@practice.command(epilog="Example: mod practice thread --json")
@common.game_argument
@_in_option
@json_option
def thread(name: str | None, purpose: str | None, as_json: bool) -> None:
    """Show the game's thread."""
    board, thread_id = _board(name, purpose=purpose)
    _show(board.posts(thread_id), as_json)


@practice.command(epilog="Example: mod practice inbox --as Ann")
@common.game_argument
@_as_option
@json_option
def inbox(name: str | None, member: str, as_json: bool) -> None:
    """Show the private messages that a member has received."""
    board, _ = _board(name)
    _show(board.inbox_of(member), as_json)


def _board(
    name: str | None, writer: str | None = None, purpose: str | None = None
) -> tuple[PracticeBoard, str]:
    with common.desk(name) as desk:
        game, station = desk.game, desk.game.station
        side = side_threads.find(desk, purpose) if purpose else None
    if not stations.is_practice(station.name):
        raise Failure(f"{game.name} is played on {station.name}, not on the practice board")
    if writer is not None and writer.strip() in ("", station.account_name):
        raise click.BadParameter("give a player's name, and not the bot's", param_hint="--as")
    return stations.practice_board(common.home(), station.name), (side or game).thread


def _show(items: Sequence[Post | PrivateMessage], as_json: bool) -> None:
    shown = [_item(item) for item in items]
    if as_json:
        print_json(shown)
        return
    for item in shown:
        heading = f"── #{item['id']} {item['author']} ── {item.get('subject', '')}"
        click.secho(common.printable(heading.strip()), bold=True)
        click.echo("\n".join([common.printable(item["text"]), *item["images"], ""]))


def _item(item: Post | PrivateMessage) -> Json:
    shown: Json = {"id": item.id, "author": item.author.name, "text": plain_text(parse(item.body))}
    if isinstance(item, Post):
        return shown | {"images": item.images, "key": item.key}
    return shown | {"images": (), "subject": item.subject}
