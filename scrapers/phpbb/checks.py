"""The settings of a phpBB account that would cost a game its orders or its newspaper."""

from scrapers.forum import Finding
from scrapers.web import findings
from scrapers.web.page import Page

# The number that every installation gives "Newly registered users"; the name is translated.
_NEW_MEMBERS = 'a[href$="mode=group&g=7"]'


def of_groups(membership: Page) -> Finding:
    membership.need('a[href*="mode=group"]', "list of the account's groups")
    if not membership.has(_NEW_MEMBERS):
        return findings.NO_NOVICE
    return Finding(
        "new member",
        "problem",
        "The account is newly registered. At stock settings its posts wait for approval, "
        "and it cannot send private messages.",
        "Have three of its posts approved, or ask an administrator to take it out of the group "
        '"Newly registered users".',
    )


def of_delivery(preferences: Page, options: Page) -> Finding:
    preferences.need("[name=allowpm]", "setting for private messages")
    options.need("[name=full_action]", "setting for a full folder")
    if not preferences.has('[name=allowpm][value="1"][checked]'):
        return Finding(
            "receive PMs",
            "problem",
            "The account takes no private messages.",
            'In its board preferences, turn on "Allow users to send you private messages".',
        )
    holds_when_full = options.has('[name=full_action][value="3"][checked]')
    if not holds_when_full or options.has("[name^=delete_rule]"):
        return Finding(
            "receive PMs",
            "problem",
            "The forum may move or delete messages before the bot has read them.",
            'Under "Rules, folders & settings", delete every rule, and have a full folder hold '
            "new messages back.",
        )
    return Finding("receive PMs", "ok", "Every message reaches the inbox, or waits for room.")
