"""Checks, before a game, what would otherwise fail in the middle of one."""

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.hosting import settings, stations
from moderator.hosting.home import Home
from moderator.hosting.settings import PRACTICE
from moderator.press.press import Press, languages
from scrapers.errors import ForumError
from scrapers.forum import Finding


async def examine(home: Home, forum: str | None, thread: str | None) -> list[tuple[str, Finding]]:
    """Each finding comes with the name of what it concerns."""
    names = [forum] if forum else list(settings.forums(home)) or [PRACTICE]
    if thread and len(names) > 1:
        raise BadSetting(f"say which forum the thread is on: {', '.join(names)}")
    found = [(name, each) for name in names for each in await _examine_forum(home, name, thread)]
    return found + [("templates", finding) for finding in _examine_templates(home)]


async def _examine_forum(home: Home, name: str, thread: str | None) -> list[Finding]:
    if name == PRACTICE:
        return [Finding("account", "ok", f"none is needed; real forums go in {home.settings_file}")]
    thread_id = thread and stations.thread_id(home, name, thread)
    forum = stations.connect(home, name)
    try:
        return await forum.examine(thread_id)
    except ForumError as error:
        return [Finding("forum", "problem", str(error), f"check its url in {home.settings_file}")]
    finally:
        await forum.close()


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
