"""The `mod` command. Each command lives in a module of its own, imported only when it runs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_COMMANDS = {
    "alerts": "Check the alerts that reach you when a forum is down.",
    "backup": "Save all games in one file, even while the daemon runs.",
    "completion": "Print a script for Tab completion in your shell.",
    "demo": "Play a whole game on the practice board.",
    "doctor": "Check that an account can host a game.",
    "game": "Open, start, inspect and export games.",
    "host": "Say who may command the bot by private message.",
    "init": "Set up a forum: recognise it, test the account, write the settings.",
    "letters": "List, approve and refuse anonymous letters.",
    "map": "Draw a map, and ask what is in sight, in reach or in an area.",
    "night": "Close, preview, extend, undo and explain nights, days and rounds.",
    "order": "See, enter and cancel players' orders and votes.",
    "outbox": "See and settle messages that have not gone out.",
    "practice": "Play any seat on the practice board.",
    "questions": "List and answer players' questions.",
    "read": "Show how a page or a vote is read.",
    "restore": "Bring back a backup, and catch up with the forum.",
    "rules": "List, copy, check and change a game's rules.",
    "run": "Run the daemon.",
    "scenario": "Play rules cases from files.",
    "seat": "Fill seats; prod, replace, adjust and remove players.",
    "simulate": "Play many games with random players.",
    "status": "Show every game at a glance.",
    "sync": "Make one pass of the daemon: read, close what is due, send.",
    "tally": "Count the votes in a thread, without hosting it.",
    "verify": "Replay a finished game and check it.",
    "votes": "See how votes were read, and overrule a reading.",
}
# These groups take commands from those that the terminal shares with private messages.
_SHARED = ("host", "letters", "order", "questions", "seat")
_PARTLY_SHARED = ("game", "night", "votes")


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for argument in args:
            # Python keeps bytes that it cannot decode as lone surrogates.
            if any("\ud800" <= character <= "\udfff" for character in argument):
                raise click.UsageError(
                    f"{argument!a} is not valid text in this terminal's encoding"
                )
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: Any
        if cmd_name in _SHARED:
            command = click.Group(cmd_name, help=_COMMANDS[cmd_name])
        else:
            command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        if cmd_name == "seat":
            command.add_command(import_module(f"{__name__}.roster").export)
        if cmd_name in _SHARED + _PARTLY_SHARED:
            import_module(f"{__name__}.catalogue").complete(command)
        return cast(click.Command, command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            raise click.NoSuchCommand(args[0], possibilities=_COMMANDS, ctx=ctx) from None

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        offered = (name for name in _COMMANDS if name.startswith(incomplete))
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [*(CompletionItem(name, help=_COMMANDS[name]) for name in offered), *options]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_Commands, epilog="To begin: mod init, or to see a game played, mod demo")
@click.version_option(package_name="forum-mod")
@click.option("--verbose", "-v", is_flag=True, help="Log details, which may give away roles.")
def main(verbose: bool) -> None:
    """Host a game on a web forum. Data lives in $MOD_HOME."""
    import logging  # which --help does without

    logging.basicConfig(format="%(levelname)s: %(message)s")
    if verbose:
        logging.getLogger("moderator").setLevel(logging.DEBUG)
