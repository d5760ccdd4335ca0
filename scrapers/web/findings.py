"""The wording of `mod doctor`'s checks of a web forum, each with its remedy."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Literal

from scrapers.errors import Challenged, ForumError, LoginFailed, PageNotUnderstood, Refused
from scrapers.forum import Finding, Forum

SKEW_SECONDS = 30
ROOM_FOR_A_NIGHT = 25

_FIXES = {
    "login": "Check the account's name, and its password, remember-me cookie or API key.",
    "read": "Check the thread's number, and ask an administrator to let the account read it.",
    "reply": "Have the thread unlocked, or ask an administrator to let the account reply in it.",
    "attach": "Ask an administrator to let the account attach PNG files. Maps need that.",
    "edit": "Ask an administrator to let the account edit its posts, with no time limit. "
    "The vote count is kept current by editing.",
    "send PMs": "Ask an administrator to let the account send private messages.",
    "inbox": "Ask an administrator to let the account read private messages.",
}
_OPTIONAL = frozenset({"attach", "edit"})

NO_NOVICE = Finding("new member", "ok", "The account is past the limits on new members.")
EDIT_NOT_TRIED = Finding(
    "edit",
    "warning",
    "Not checked: the bot has no post on the thread's last page.",
    "Check again after the bot's next post.",
)


async def of(check: str, examination: Awaitable[list[Finding]]) -> list[Finding]:
    """An examination that fails is a finding too, and does not stop the others."""
    try:
        return await examination
    except ForumError as error:
        return [failed(check, error)]


async def of_right(check: str, attempt: Awaitable[object]) -> list[Finding]:
    try:
        await attempt
    except ForumError as error:
        return [failed(check, error)]
    return [of_permission(check, True)]


def readable(thread: str) -> Finding:
    return Finding("read", "ok", f"Thread {thread} can be read.")


def of_permission(check: str, allowed: bool) -> Finding:
    if allowed:
        return Finding(check, "ok", f"The account may {check}.")
    return Finding(check, _severity(check), f"The account may not {check}.", _FIXES[check])


def failed(check: str, error: ForumError) -> Finding:
    if isinstance(error, LoginFailed):
        fix = _FIXES["login"]
    elif isinstance(error, Refused) and check in _FIXES:
        fix = _FIXES[check]
    elif isinstance(error, Challenged):
        fix = "A rule in the firewall for this machine's address is enough."
    elif isinstance(error, PageNotUnderstood):
        fix = "Check the forum's address and engine, and give the account the stock theme."
    else:
        fix = "Check the forum's address, and try again when the forum is up."
    return Finding(check, _severity(check), str(error), fix)


def of_clock(forum: datetime, here: datetime) -> Finding:
    skew = (forum - here).total_seconds()
    if abs(skew) <= SKEW_SECONDS:
        return Finding("clock", "ok", f"The forum's clock is within {SKEW_SECONDS} s of ours.")
    return Finding(
        "clock",
        "warning",
        f"The forum's clock is {abs(skew):.0f} s {'ahead of' if skew > 0 else 'behind'} ours.",
        "Deadlines follow the forum's clock. Turn on NTP here, or tell the forum's administrator.",
    )


async def of_inbox(forum: Forum) -> list[Finding]:
    inbox = await forum.read_inbox(_Everything())
    fix = "Delete old messages in a browser. The bot deletes only those that it has journalled."
    if inbox.held:
        return [Finding("inbox", "problem", "The inbox is full, and messages are on hold.", fix)]
    if inbox.room is None:
        return [Finding("inbox", "ok", "The inbox has no limit.")]
    detail = f"The inbox has room for {inbox.room} more."
    if inbox.room >= ROOM_FOR_A_NIGHT:
        return [Finding("inbox", "ok", detail)]
    return [Finding("inbox", "warning" if inbox.room else "problem", detail, fix)]


def _severity(check: str) -> Literal["warning", "problem"]:
    return "warning" if check in _OPTIONAL else "problem"


class _Everything:
    def __contains__(self, _: object) -> bool:
        return True


def of_lock(allowed: bool) -> Finding:
    may = "may lock the thread" if allowed else "may not lock the thread, and a game needs no lock"
    return Finding("lock", "ok", f"The account {may}.")
