"""Checks, before a game, what would otherwise fail in the middle of one."""

from sqlalchemy import select

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import Desk
from moderator.hosting.forums import forecast, settings, stations
from moderator.hosting.forums.settings import PRACTICE
from moderator.hosting.home import Home
from moderator.press.press import Press, languages
from scrapers.errors import ForumError, Refused
from scrapers.forum import Finding, Forum
from state.tables import LIVE, Game, Station

_REACH = "A host's account must be active, and take private messages."
_RENAME = "Name the hosts again, with `mod init`."


async def examine(
    home: Home, forum: str | None, thread: str | None, players: int | None = None
) -> list[tuple[str, Finding]]:
    """Each finding comes with the name of what it concerns."""
    names = [forum] if forum else list(settings.forums(home)) or [PRACTICE]
    if thread and len(names) > 1:
        raise BadSetting(f"say which forum the thread is on: {', '.join(names)}")
    found = [
        (name, each)
        for name in names
        for each in [*await _examine_forum(home, name, thread), *_examine_pace(home, name, players)]
    ]
    return found + [("templates", finding) for finding in _examine_templates(home)]


async def _examine_forum(home: Home, name: str, thread: str | None) -> list[Finding]:
    if name == PRACTICE:
        return [Finding("account", "ok", f"none is needed; real forums go in {home.settings_file}")]
    entry = settings.forum(home, name)
    thread_id = stations.thread_id(home, name, thread) if thread or entry.thread else None
    forum = stations.connect(home, name)
    try:
        found = await forum.examine(thread_id)
        if not any(each.check == "login" and each.verdict == "problem" for each in found):
            found += [await _examine_host(forum, *host) for host in entry.hosts.items()]
        return found
    except ForumError as error:
        return [Finding("forum", "problem", str(error), f"check its url in {home.settings_file}")]
    finally:
        await forum.close()


def _examine_pace(home: Home, name: str, players: int | None) -> list[Finding]:
    """For the forum's open games, unless a number of players is given."""
    if name == PRACTICE:
        return []
    limits, now = stations.limits(settings.forum(home, name)), stations.utc_now()
    if players:
        return [forecast.of_board(limits, players, now)]
    query = select(Game).join(Station).where(Station.name == name, Game.stage.in_(LIVE))
    with home.store.transaction() as session:
        live = session.scalars(query.order_by(Game.name)).all()
        found = [forecast.of_game(Desk(home, session, game, now), limits) for game in live]
    return found or [forecast.of_board(limits, games.load(games.DEFAULT).usual_seats, now)]


async def _examine_host(forum: Forum, name: str, account: str) -> Finding:
    try:
        member = await forum.look_up(name)
    except Refused as refusal:
        return Finding("host", "problem", str(refusal), _REACH)
    if member is None or member.account.id != account:
        now = f"That name is account {member.account.id}'s" if member else "Nobody has that name"
        detail = f"The host {name} is account {account}. {now}."
        # Where a name is the only id, whoever registers it next would command the games.
        return Finding("host", "problem" if account == name else "warning", detail, _RENAME)
    if member.obstacle:
        return Finding("host", "problem", f"{name} cannot be reached. {member.obstacle}", _REACH)
    return Finding("host", "ok", f"{name} can be sent messages.")


def _examine_templates(home: Home) -> list[Finding]:
    if not home.templates.is_dir():
        return []
    ruleset = games.load(games.DEFAULT)
    presses = [Press(ruleset, language, overrides=home.templates) for language in languages()]
    faults = dict.fromkeys(fault for press in presses for fault in press.check())
    fix = "mend or remove it; until then the shipped one is used"
    return [Finding("override", "problem", str(fault), fix) for fault in faults] or [
        Finding("overrides", "ok", f"those in {home.templates} are well formed")
    ]
