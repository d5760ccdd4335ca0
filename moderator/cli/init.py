"""`mod init`"""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

import click
from pydantic import SecretStr
from tzlocal import get_localzone_name

from moderator.cli import common
from moderator.cli.doctor import show
from moderator.cli.output import Failure
from moderator.engine.ruleset import BadSetting
from moderator.hosting import options
from moderator.hosting.errors import Declined
from moderator.hosting.forums import credentials, setting_up, settings
from moderator.hosting.forums.settings import ForumSettings
from moderator.hosting.home import Home
from scrapers import engines
from scrapers.discovery import Board
from scrapers.errors import ForumError, LoginFailed
from scrapers.forum import Account
from scrapers.login import Login
from scrapers.web.remote import RemoteForum
from scrapers.web.session import is_loopback

T = TypeVar("T")

_PASSWORD_TRIES = 2  # after three wrong ones, phpBB wants a CAPTCHA
_EXAMPLES = """\b
Examples:
  mod init
  mod init --thread 'https://example.org/forum/viewtopic.php?t=42' \\
      --username modbot --host Ann --password-stdin --save-password < file
  mod init --thread URL             # later: the next game's thread
  mod init --host Ann --host Bob    # later: other hosts
"""


@click.command(epilog=_EXAMPLES)
@click.option("--thread", metavar="URL", help="The game's thread, or any post in it.")
@click.option("--username", metavar="NAME", help="The bot's account.")
@click.option(
    "--host",
    "hosts",
    metavar="NAME",
    multiple=True,
    help="Your own account; repeat it for each co-host. These replace any earlier hosts.",
)
@click.option("--forum", "name", metavar="NAME", help="What to call it. Default: after its site.")
@click.option("--zone", metavar="ZONE", help="For deadlines, such as Europe/Moscow.")
@click.option(
    "--password-stdin",
    "--key-stdin",
    is_flag=True,
    help="Read the bot's password, or its API key, from standard input, and not from "
    "MOD_<FORUM>_PASSWORD or MOD_<FORUM>_KEY.",
)
@click.option(
    "--save-password", "--save-key", is_flag=True, help="Keep it in a file that only you can read."
)
def init(
    thread: str | None,
    username: str | None,
    hosts: tuple[str, ...],
    name: str | None,
    zone: str | None,
    password_stdin: bool,
    save_password: bool,
) -> None:
    """Set up a forum: test the bot's account, name the hosts, and write settings.toml.

    It asks for what the options leave out. It posts nothing, and writes nothing unless every test
    passes.
    """
    with common.explained(), asyncio.Runner() as runner:
        talk = _Interview(common.home(), runner, may_ask=not password_stdin)
        earlier = setting_up.remembered(talk.home, name)
        zone = zone and _zone(zone)
        is_a_change = bool(hosts or zone or password_stdin or save_password)
        board = earlier if earlier and is_a_change and not thread else talk.board(thread, earlier)
        name, entry = talk.entry(board, username, name)
        forum, login = talk.log_in(board, name, entry.username, password_stdin)
        try:
            entry = talk.examine(forum, board, entry)
            entry = talk.hosts(forum, entry, hosts)
        finally:
            runner.run(forum.close())
        entry = entry.model_copy(update={"zone": zone or talk.zone(entry.zone)})
        kind = settings.secret(board.engine)
        save = save_password or talk.wants_saved(name, kind, login)
        setting_up.keep(talk.home, name, entry, login.secret if save else None)
        _tell_what_next(talk.home, name, kind, login, save)


@dataclass
class _Interview:
    home: Home
    runner: asyncio.Runner
    may_ask: bool
    asking: bool = False  # once one question is needed, those that have a default are put too

    def board(self, address: str | None, earlier: Board | None) -> Board:
        def look(address: str) -> Board:
            if earlier and not address:
                return earlier
            return self.runner.run(setting_up.find(self.home, address))

        if address:
            board = look(address)
        elif earlier:
            question = f"The thread's address (Enter for thread {earlier.link} on {earlier.url})"
            board = self._ask(question, "--thread", look, "")
        else:
            board = self._ask("The thread's address", "--thread", look)
        _say(f"That is {engines.title(board.engine)}, at {board.url}")
        parts = urlsplit(board.url)
        if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
            kind = settings.secret(board.engine)
            _say(f"It has no HTTPS, so the bot's {kind} travels in the clear. Use it nowhere else.")
        return board

    def entry(
        self, board: Board, username: str | None, name: str | None
    ) -> tuple[str, ForumSettings]:
        """The forum's name and settings: those in the file, if it has this account already."""
        known = setting_up.accounts_on(self.home, board)
        likely = [forum.username for each, forum in known.items() if name in (None, each)]
        default = likely[0] if len(likely) == 1 else None
        username = (username or "").strip()
        if not username and (self.asking or not default):
            username = self._ask("The bot's account", "--username", str, default)
        username = username or default or ""
        for each, forum in known.items():
            if forum.username.casefold() == username.casefold():
                if name not in (None, each):
                    raise BadSetting(f"that account is set up as {each}; one can host many games")
                return each, forum.model_copy(update={"engine": board.engine})
        unused, free = partial(setting_up.unused, self.home), setting_up.free_name(self.home, board)
        if not name and self.asking:
            name = self._ask("A short name for this forum", "--forum", unused, free)
        entry = ForumSettings(engine=board.engine, url=board.url, username=username)
        return unused(name or free), entry

    def log_in(
        self, board: Board, name: str, username: str, from_stdin: bool
    ) -> tuple[RemoteForum, Login]:
        kind = settings.secret(board.engine)
        variable = credentials.variable(name, kind)
        secret = _piped(kind) if from_stdin else credentials.find(self.home, name, kind)
        cookie = None if kind == "key" else credentials.find(self.home, name, "cookie")
        # A password typed now would lose to the variable at every later command.
        tries = _PASSWORD_TRIES if self.asking and not os.environ.get(variable) else 1
        while True:
            if not (secret or cookie):
                if not (self.asking or sys.stdin.isatty()):
                    raise click.UsageError(f"set {variable}, or give --{kind}-stdin")
                typed = click.prompt(f"The {kind} of {username} (not shown)", hide_input=True)
                secret = SecretStr(typed)
            login = (
                Login(username, key=secret) if kind == "key" else Login(username, secret, cookie)
            )
            forum = setting_up.connect(self.home, name, board, login)
            try:
                self.runner.run(forum.log_in())
            except ForumError as error:
                self.runner.run(forum.close())
                tries -= 1
                if not tries or not isinstance(error, LoginFailed):
                    raise
                _say(error)
                secret = cookie = None
            else:
                return forum, login

    def examine(self, forum: RemoteForum, board: Board, entry: ForumSettings) -> ForumSettings:
        thread = self.runner.run(forum.find_thread(board.link))
        findings = self.runner.run(forum.examine(thread))
        for finding in findings:
            show(finding)
        if any(finding.verdict == "problem" for finding in findings):
            raise Failure("the account cannot host a game yet; mend that, and run `mod init` again")
        bot = self.runner.run(forum.log_in())
        return entry.model_copy(update={"username": bot.name, "thread": thread})

    def hosts(
        self, forum: RemoteForum, entry: ForumSettings, names: Sequence[str]
    ) -> ForumSettings:
        if entry.hosts and not names:
            question = f"Keep the hosts ({common.printable(', '.join(entry.hosts))})?"
            if not self.asking or click.confirm(question, default=True):
                return entry
        bot = self.runner.run(forum.log_in())
        posts = self.runner.run(forum.first_posts(entry.thread or ""))
        seen = [post.author.name for post in posts if post.author.id != bot.id]

        def look_up(name: str) -> Account:
            return self.runner.run(setting_up.host(forum, name, entry.hosts, seen))

        hosts = list(map(look_up, names))
        if not hosts:
            starter = posts[0].author.name if seen and posts[0].author.id != bot.id else None
            hosts.append(self._ask("Your own name on the forum", "--host", look_up, starter))
            question = "A co-host's name (Enter for no more)"
            while more := self._ask(question, "--host", lambda n: look_up(n) if n else None, ""):
                hosts.append(more)
        chosen = {host.name: host.id for host in hosts}
        _say(f"Hosts: {', '.join(chosen)}")
        if gone := [name for name, held in entry.hosts.items() if held not in chosen.values()]:
            _say(f"Not hosts of new games any more: {', '.join(gone)}")
        return entry.model_copy(update={"hosts": chosen})

    def zone(self, known: str | None) -> str | None:
        if not self.asking:
            return known
        return self._ask("The time zone for deadlines", "--zone", _zone, known or _local_zone())

    def wants_saved(self, name: str, kind: str, login: Login) -> bool:
        if not self.asking or login.secret == credentials.find(self.home, name, kind):
            return False
        return click.confirm(f"Keep the {kind} in a file that only you can read?", default=True)

    def _ask(
        self, question: str, option: str, read: Callable[[str], T], default: str | None = None
    ) -> T:
        """Asks until `read` takes the answer."""
        if not self.may_ask:
            raise click.UsageError(f"give {option}: with --password-stdin, nothing can be asked")
        self.asking = True
        while True:
            try:
                answer = click.prompt(question, default, show_default=bool(default)).strip()
            except click.Abort:
                if sys.stdin.isatty():
                    raise
                raise click.UsageError(f"nobody is there to answer; give {option}") from None
            try:
                if answer or default == "":
                    return read(answer)
            except (BadSetting, Declined, ForumError) as error:
                _say(f"Error: {error}")


def _piped(kind: str) -> SecretStr:
    if secret := sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n"):
        return SecretStr(secret)
    raise click.UsageError(f"--{kind}-stdin: standard input holds no {kind}")


def _zone(text: str) -> str:
    try:
        return options.zone(text)
    except ValueError as error:
        raise BadSetting(str(error)) from None


def _local_zone() -> str:
    with suppress(LookupError, ValueError, OSError):
        return options.zone(get_localzone_name() or "UTC")
    return "UTC"


def _tell_what_next(home: Home, name: str, kind: str, login: Login, saved: bool) -> None:
    _say(f"\nWrote {home.settings_file}")
    if saved and login.secret:
        _say(f"The {kind} is in {credentials.saved_file(home, name, kind)}")
    variable = credentials.variable(name, kind)
    if login.secret not in (None, credentials.find(home, name, kind)):
        _say(f"Later commands need this {kind}: set {variable} to it.")
    _say(
        "\nNext, open sign-ups, and start the bot and leave it running:\n\n"
        f"    mod game new NAME --rules mafia --forum {name}\n"
        "    mod run\n\n"
        "`mod rules list` shows the other games."
    )


def _say(text: object) -> None:
    click.echo(common.printable(text))
