"""`mod night`"""

import sys

import click

from moderator.cli import common, outbox
from moderator.cli.explain import explain
from moderator.cli.output import BadFile, json_option, print_json
from moderator.hosting.play import closing, previews
from moderator.hosting.scenes.rounds import NEXT_BY_DEFAULT
from moderator.hosting.sentences import opening
from moderator.hosting.status import summary
from scrapers.bbcode import from_bbcode
from scrapers.markup import parse, plain_text

scene_option = click.option("--scene", help=NEXT_BY_DEFAULT)


@click.group()
def night() -> None:
    """Close, preview, extend, undo and explain nights, days and rounds."""


night.add_command(explain)


@night.command(epilog="Example: mod night close hall --turn 3")
@common.game_argument
@click.option("--turn", type=int, help="The turn to close. If it is closed, only finish sending.")
@scene_option
@common.why_option
def close(name: str | None, turn: int | None, scene: str | None, why: str) -> None:
    """Read the forum, resolve the open night, day or round, and send what it brings."""
    with common.desk(name) as desk:
        game, number = desk.game, closing.night_meant(desk, turn, scene)
        closed_before = number <= desk.last_closed.number
        scenes = [] if closed_before else [one.scene for one in closing.chosen(desk, scene)]
        closing.note_command(desk, number, answered=False)
    details = {"who": common.authority().account.name, "why": why, "scenes": scenes}
    try:
        with common.explained():
            common.ask(game, "close", number, details)
    finally:
        with common.desk(game.name) as desk:
            called = opening(closing.turn_name(desk, number))
            if closed_before:
                hint = (
                    "" if turn or desk.game.stage == "over" else " To close the next, give --turn."
                )
                click.echo(f"{called} was closed already.{hint}")
            else:
                state = "is closed" if number <= desk.last_closed.number else "is still open"
                click.echo(f"{called} {state}.")
            click.echo(summary(desk))
            outbox.warn_of_unsent(desk)
            closing.note_command(desk, number, answered=True)


@night.command(epilog="Example: mod night preview hall")
@common.game_argument
@scene_option
@json_option
def preview(name: str | None, scene: str | None, as_json: bool) -> None:
    """Show all that a close would send, given the orders read so far. It shows secrets."""
    with common.desk(name) as desk:
        shown = previews.preview(desk, scene)
    texts = [(draft, plain_text(parse(draft.body))) for draft in shown.drafts]
    if as_json:
        messages = [{"what": draft.label, "to": draft.to, "text": text} for draft, text in texts]
        print_json(
            {
                "phase": shown.phase,
                "deaths": shown.deaths,
                "ends_game": shown.result is not None,
                "messages": messages,
            }
        )
        return
    click.echo(common.printable(f"If {shown.phase} closed now: {shown.outcome}\n"))
    for draft, text in texts:
        click.secho(f"── {common.printable(draft.heading)} ──", bold=True)
        click.echo(f"{common.printable(text)}\n")


@night.command(epilog='Example: mod night editorial hall "[b]Be kind.[/b]"')
@click.argument("arguments", metavar="[GAME] TEXT", nargs=-1)
@common.why_option
def editorial(arguments: tuple[str, ...], why: str) -> None:
    """Put your own words in the next newspaper. TEXT is BBCode; - reads it, and "" removes it."""
    name, text = common.game_and(arguments, "TEXT")
    if text == "-":
        try:
            text = sys.stdin.buffer.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadFile("the editorial is not UTF-8; save it as UTF-8") from None
    with common.desk(name, common.authority(why)) as desk:
        if name is None and text == desk.game.name:
            raise click.UsageError("give the editorial's text after the game's name")
        click.echo(closing.set_editorial(desk, from_bbcode(text.strip())))
