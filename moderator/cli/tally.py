"""`mod tally`"""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from moderator.cli import choices, common
from moderator.cli.output import json_option, print_json
from moderator.cli.progress import working
from moderator.engine.datafiles import read_text
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.voting import watching
from moderator.hosting.voting.tallying import Count, Wishes
from moderator.press.tallies import worded
from moderator.reading import voice
from moderator.reading.lineup import Lineup
from scrapers.bbcode import to_bbcode
from scrapers.markdown import to_markdown

_DOUBTS = {
    "toss_up": "it could mean {}",
    "unknown_name": "nobody goes by that name",
    "dead": "{} is dead",
    "not_bold": "it is not in bold",
    "broken_quote": "it may be part of a quote",
    "no_name": "it names nobody",
    "unclear": "it may not be meant as a vote",
    "outsider": "its writer is not playing",
    "dead_voter": "its writer is dead",
    "late": "it came after the deciding vote",
}


@click.command(epilog="Example: mod tally URL --player Ann --player Bob --dead Cy")
@click.argument("sources", metavar="URL | FILE...", nargs=-1, required=True)
@click.option("--player", "players", multiple=True, metavar="NAME[=NICKNAME,...]", help="Alive.")
@click.option("--dead", multiple=True, metavar="NAME", help="A dead player.")
@click.option("--players", "file", type=Path, metavar="FILE", help="A list, a player to a line.")
@click.option("--host", "hosts", multiple=True, metavar="NAME", help="[default: the first poster]")
@click.option(
    "--from",
    "first",
    metavar="POST",
    help="A post's link or id, or 'start'. [default: where the last day began]",
)
@click.option("--to", "last", metavar="POST", help="The last post to count.")
@click.option("--majority", type=common.ID, metavar="N", help="[default: over half of the living]")
@click.option("--no-elimination-majority", "for_nobody", type=common.ID, metavar="N")
@click.option("--plurality", is_flag=True, help="No number of votes ends the day.")
@click.option("--votes-only", is_flag=True, help="The thread is kept for votes: a name will do.")
@click.option("--trust-guesses", "trusts_guesses", is_flag=True, help="They may end the day.")
@click.option("--forum", metavar="NAME", help="Use its account and theme, from settings.toml.")
@choices.language_option
@click.option("--history/--no-history", default=True, help="List every change of vote.")
@click.option("--bbcode", "style", flag_value="bbcode", help="Print a post to paste.")
@click.option("--markdown", "style", flag_value="markdown", help="The same, for FlaskBB.")
@json_option
def tally(
    sources: tuple[str, ...],
    players: tuple[str, ...],
    dead: tuple[str, ...],
    file: Path | None,
    forum: str | None,
    language: str,
    history: bool,
    style: str | None,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Count the votes in a thread, or in its saved pages. Nothing is posted."""
    if wishes["plurality"] and (wishes["majority"] or wishes["for_nobody"]):
        raise click.UsageError("--plurality leaves no use for a majority; give one or the other")
    with common.explained():
        lineup = _lineup(file, players, dead)
        count = Count(_thread(sources, forum), Wishes(lineup, **wishes)).make()
    if as_json:
        print_json(count)
        return
    markup = worded(count, language, common.home().templates, with_history=history)
    if style:
        click.echo(common.printable((to_bbcode if style == "bbcode" else to_markdown)(markup, {})))
    else:
        click.echo(common.printable(voice.text(markup, without=())))
    for line in _for_the_host(count):
        click.echo(common.printable(line), err=bool(style))


def _thread(sources: tuple[str, ...], forum: str | None) -> watching.Watched:
    is_thread = forum and not os.access(sources[0], os.F_OK)
    if not any("://" in source for source in sources) and not is_thread:
        return watching.read_saved(common.home(), [*map(Path, sources)], forum)
    if len(sources) > 1:
        raise click.UsageError("give one URL, or saved pages; every page of the thread is read")
    with working("Reading the thread"):
        return asyncio.run(watching.read_live(common.home(), sources[0].strip(), forum))


def _lineup(file: Path | None, players: tuple[str, ...], dead: tuple[str, ...]) -> Lineup:
    lineup = Lineup()
    if file:
        lineup.read(read_text(file).splitlines(), str(file))
        if not lineup.living:
            raise BadSetting(f"{file} lists no living player; write one name on each line")
    for flag, entries in (("--player", players), ("--dead", dead)):
        for entry in entries:
            try:
                lineup.add(entry, dead=flag == "--dead")
            except ValueError as error:
                raise BadSetting(f"{flag}: {error}") from None
    return lineup


def _for_the_host(count: Json) -> Iterator[str]:
    if guesses := [vote for vote in count["history"] if vote["guess"]]:
        yield "\nGuessed:"
        yield from (f"  {_cited(vote)} is read as {vote['target']}" for vote in guesses)
    if vote := count["deciding_if_guessed_right"]:
        yield (
            f"If the guesses are right, the day ended at post {vote['post']}, on "
            f"{vote['target']}. To confirm them: --trust-guesses, or --player NAME=NICKNAME."
        )
    if count["not_counted"]:
        yield "\nNot counted:"
        for vote in count["not_counted"]:
            why = _DOUBTS[vote["doubt"]].format(" or ".join(vote["candidates"]))
            yield f"  {_cited(vote)}: {why}"
    if count["notes"]:
        yield "\n" + "\n".join(count["notes"])


def _cited(vote: Json) -> str:
    written = vote["written"] or ("" if vote["doubt"] == "no_name" else "unvote")
    return f"{vote['url'] or 'post ' + vote['post']}  {vote['voter']}, “{written}”"
