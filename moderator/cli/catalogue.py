"""Gives the terminal the commands that it shares with private messages."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import click
from markupsafe import Markup
from sqlalchemy import func, select

from moderator.cli import common, offers, progress
from moderator.cli.output import print_json
from moderator.cli.tables import print_table
from moderator.daemon import errands
from moderator.engine.datafiles import nearest, read_bytes
from moderator.engine.ruleset import BadSetting
from moderator.hosting.authority import Authority
from moderator.hosting.command import Command, Document, Listing, Parameter, Reply, Several
from moderator.hosting.commands import catalogue
from moderator.hosting.desk import Desk, game_names
from moderator.hosting.errors import Declined, Unchecked, Unconfirmed
from moderator.hosting.members import Directory
from scrapers.markup import parse, plain_text
from state.tables import Message, Player


def complete(group: click.Group) -> click.Group:
    """Add to a group the shared commands that bear its name."""
    for shared in catalogue().values():
        group_name, verb = shared.name.split()
        if group_name == group.name and shared.in_terminal:
            group.add_command(_for_terminal(shared, verb))
    return group


def _for_terminal(shared: Command, verb: str) -> click.Command:
    def run(arguments: tuple[str, ...], **options: Any) -> None:
        as_json = options.pop("as_json", False)
        by = common.authority(options.pop("why", ""), sure=options.pop("yes", False))
        name, given = _sorted_out(shared, arguments)
        given |= {key: value for key, value in options.items() if value is not None}
        _carry_out(shared, name, given, by, as_json=as_json)

    names_players = any(one.kind is Player for one in shared.arguments)
    offer = offers.games_and_players if names_players else offers.games
    words = click.Argument(["arguments"], nargs=-1, metavar=_metavar(shared), shell_complete=offer)
    options = list(map(_option, shared.options))
    if shared.lists:
        options.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    else:
        options.append(click.Option(["--why"], default="", help=common.WHY))
    if shared.confirms:
        options.append(click.Option(["--yes"], is_flag=True, help="Do not ask first."))
    return click.Command(
        verb,
        callback=run,
        params=[words, *options],
        help=shared.help,
        epilog=f"Example: {shared.example}",
    )


def _metavar(shared: Command) -> str:
    words = ["[GAME]"]
    for one in shared.arguments:
        word = one.name.upper() + "..." * (one.kind == Several)
        words.append(word if one.required else f"[{word}]")
    return " ".join(words)


def _option(parameter: Parameter) -> click.Option:
    if parameter.kind is bool:
        return click.Option([parameter.flag], is_flag=True, help=parameter.help)
    metavar = "N" if parameter.kind is int else None
    return click.Option([parameter.flag], metavar=metavar, help=parameter.help)


def _sorted_out(shared: Command, words: tuple[str, ...]) -> tuple[str | None, dict[str, Any]]:
    """The game, which click cannot tell from the rest, since it is optional and comes first."""
    wanted = shared.arguments
    endless = any(one.kind == Several for one in wanted)
    fewest, most = sum(one.required for one in wanted), len(words) if endless else len(wanted)
    if not fewest <= len(words) <= most + 1:
        raise click.UsageError(f"expected {_metavar(shared)}; put quotes round a text with spaces")
    if 0 < len(words) == fewest and words[0] in _games():
        raise click.UsageError(f"{words[0]} is the game; expected {_metavar(shared)}")
    name = None
    if len(words) > most or (len(words) > fewest and _is_game(words[0])):
        name, words = words[0], words[1:]
    given: dict[str, Any] = {}
    for place, (one, word) in enumerate(zip(wanted, words, strict=False)):
        if one.kind == Several:
            given[one.name] = list(words[place:])
        else:
            given[one.name] = _document(word) if one.kind is Document else word
    return name, given


def _games() -> list[str]:
    with common.explained(), common.home().store.transaction() as session:
        return game_names(session)


def _is_game(word: str) -> bool:
    names = _games()
    if word not in names and (meant := nearest(word, names)):
        raise click.UsageError(
            f"there is no game called {word!r}; did you mean {meant!r}? "
            "If it is not meant as a game, give the game's name before it"
        )
    return word in names


def _document(path: str) -> Document:
    file = click.File("rb")(path, ctx=click.get_current_context())
    source = "standard input" if path == "-" else path
    return Document(source, read_bytes(file, source))


def _carry_out(
    shared: Command, name: str | None, given: dict[str, Any], by: Authority, *, as_json: bool
) -> None:
    directory = Directory()
    while True:
        try:
            with common.desk(name, by) as desk:
                if desk.game.recovery and not shared.lists:
                    raise Declined(f"{desk.game.name} has been restored; first run: mod sync")
                station_id, latest = desk.game.station_id, _latest_message(desk)
                desk.directory = directory
                reply = shared.carry_out(desk, given)
                has_news = _latest_message(desk) != latest
            break
        except Unchecked as error:
            with common.explained(), progress.working("Asking the forum"):
                directory |= errands.look_up(common.home(), station_id, error.names)
        except Unconfirmed as question:
            click.confirm(common.printable(question), abort=True, err=True)
            by = replace(by, agreed=[*by.agreed, str(question)])
    _print(reply, as_json=as_json)
    if has_news:
        _send(desk)


def _latest_message(desk: Desk) -> int | None:
    return desk.session.scalar(select(func.max(Message.id)))


def _print(reply: Reply, *, as_json: bool) -> None:
    if not isinstance(reply, Listing):
        text = plain_text(parse(reply)) if isinstance(reply, Markup) else reply
        click.echo(common.printable(text))
    elif as_json:
        print_json(reply.rows)
    elif reply.rows:
        print_table(reply.shown)
    else:
        click.echo(reply.empty)


def _send(desk: Desk) -> None:
    """A failure here is only a warning: the command is done, and must not be given again."""
    with suppress(KeyboardInterrupt):
        try:
            common.ask(desk.game, "sync")
        except (BadSetting, Declined) as error:
            click.echo(f"That is done, but its messages wait in the outbox: {error}", err=True)
