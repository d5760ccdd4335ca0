"""What `mod doctor` says of the things that only XenForo has."""

from collections.abc import Sequence

from scrapers.forum import Finding
from scrapers.web import findings
from scrapers.xenforo.door import SCOPES
from scrapers.xenforo.shapes import Entry, Key, Profile


def missing_scopes(key: Key) -> list[str]:
    return [] if key.allow_all_scopes else [s for s in SCOPES if s not in (key.scopes or ())]


def of_key(key: Key) -> list[Finding]:
    found = [
        Finding(
            "key",
            "warning" if scope == "attachment:write" else "problem",
            f"The API key lacks the scope {scope}, so the bot cannot {SCOPES[scope]}.",
            f"Ask a super administrator to tick {scope} for it, under Setup > API keys.",
        )
        for scope in missing_scopes(key)
    ]
    return found or [Finding("key", "ok", "The API key has every scope that a game needs.")]


def of_state(me: Profile) -> Finding:
    if me.user_state == "valid":
        return Finding("new member", "ok", "The account is confirmed.")
    detail = f'The account is in the state "{me.user_state}", and has only the rights of a guest.'
    fix = "Confirm its email address, or ask an administrator to approve it."
    return Finding("new member", "problem", detail, fix)


def of_editing(own: Sequence[Entry]) -> Finding:
    """A time limit shows on the older of the bot's posts."""
    if not own:
        return findings.EDIT_NOT_TRIED
    return findings.of_permission("edit", all(each.can_edit for each in own))
