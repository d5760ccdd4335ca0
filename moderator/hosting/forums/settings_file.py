"""Writes a forum into settings.toml, and leaves the rest of the file as the host had it."""

import tomllib
from contextlib import suppress

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from moderator.engine.datafiles import read_text
from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import credentials, settings
from moderator.hosting.forums.settings import ForumSettings
from moderator.hosting.home import Home

_HEADING = "# One table for each forum. After a change, run `mod doctor` and restart the daemon.\n"
_TABLE = """
[forums.{name}]
engine = {engine}
url = {url}  # the front page
username = {username}  # the bot's account
thread = {thread}  # where a new game is played, unless --thread names another
{zone}  # for a new game's deadlines, unless --zone names another
# poll_seconds = 60  # how often to read the thread and the inbox

# Who may command a new game by private message: name = "account id". The id alone gives the
# authority. To change them: mod init --forum {name} --host NAME --host CO-HOST
hosts = {hosts}

# Secrets do not go in this file. Each is read from an environment variable, or else from a file
# of the same name among systemd's credentials or in the folder "credentials" beside this file.
#   {variable}: the bot's {secret}
#   {alerts}: Apprise URLs, with spaces between, that reach you when the forum is down
"""


def with_forum(home: Home, name: str, forum: ForumSettings) -> str:
    """The file's text with the forum added or updated, read back to be sure that it says so."""
    file, before = home.settings_file, settings.forums(home)
    text = read_text(file) if file.exists() else _HEADING
    with suppress(tomllib.TOMLDecodeError, TOMLKitError):
        text = _updated(text, name, forum) if name in before else _added(text, name, forum)
        if settings.read(tomllib.loads(text), str(file)) == before | {name: forum}:
            return text
    raise BadSetting(f"{file} cannot be added to; give each forum a table [forums.NAME] of its own")


def _added(text: str, name: str, forum: ForumSettings) -> str:
    secret = settings.secret(forum.engine)
    return f"{text.rstrip()}\n" + _TABLE.format(
        name=name,
        engine=_quoted(forum.engine),
        url=_quoted(forum.url),
        username=_quoted(forum.username),
        thread=_quoted(forum.thread or ""),
        zone=f"zone = {_quoted(forum.zone)}" if forum.zone else '# zone = "Europe/Moscow"',
        secret=secret,
        variable=credentials.variable(name, secret),
        alerts=credentials.variable(name, "alerts"),
        hosts=_inline(forum.hosts).as_string(),
    )


def _updated(text: str, name: str, forum: ForumSettings) -> str:
    document = tomlkit.parse(text)
    table = document["forums"][name]
    for key, value in forum.model_dump(include={"engine", "username", "thread", "zone"}).items():
        if value is not None and table.get(key) != value:
            table[key] = value
    hosts = table.get("hosts")
    if hosts is None or isinstance(hosts, InlineTable):
        table["hosts"] = _inline(forum.hosts)
    else:  # a line for each, which may have a comment
        hosts.update({host: id_ for host, id_ in forum.hosts.items() if host not in hosts})
        for host in hosts.keys() - forum.hosts.keys():
            del hosts[host]
    return tomlkit.dumps(document)


def _inline(hosts: dict[str, str]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(hosts)
    return table


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()
