"""What `mod doctor` says of the things that only Discourse has."""

from scrapers.discourse.door import USER_KEY_REQUESTS_A_DAY
from scrapers.discourse.shapes import Party, Topic, User
from scrapers.forum import Account, Finding
from scrapers.web import findings

_RAISE = "Ask an administrator to lock the account at trust level 2."

USER_KEY = Finding(
    "key",
    "warning",
    f"A user API key may make {USER_KEY_REQUESTS_A_DAY} requests a day; a poll takes 2 to 5.",
    "Set poll_seconds to 240 or more, or ask an administrator for a key for this one account.",
)


def of_trust(me: User) -> Finding:
    level = f"The account is at trust level {me.trust_level}"
    if me.trust_level == 0:
        detail = f"{level}: it can start no conversation, and make few posts with few links."
        return Finding("new member", "problem", detail, _RAISE)
    if me.trust_level == 1:
        detail = f"{level}: it can edit a post for one day, so the opening post will fall behind."
        return Finding("new member", "warning", detail, _RAISE)
    return Finding("new member", "ok", f"{level}.")


def of_topic(topic: Topic, me: Account) -> list[Finding]:
    found = [
        findings.readable(str(topic.id)),
        findings.of_permission("reply", topic.details.can_create_post),
    ]
    if topic.details.created_by != Party(id=int(me.id)):
        detail = (
            "The bot did not start the thread. At stock settings it may then post only 3 times "
            "in a row, and a fourth post waits until someone else has written."
        )
        fix = "Log in as the bot to start the thread, or have max_consecutive_replies set to 0."
        found.append(Finding("posts in a row", "warning", detail, fix))
    if topic.slow_mode_seconds:
        detail = f"The thread allows each member one post in {topic.slow_mode_seconds} s."
        found.append(Finding("slow mode", "problem", detail, "Ask a moderator to turn that off."))
    own = [entry for entry in topic.post_stream.posts if str(entry.user_id) == me.id]
    if not own:
        found.append(findings.EDIT_NOT_TRIED)
    else:
        found.append(findings.of_permission("edit", own[-1].can_edit))
    return [*found, findings.of_lock(topic.details.can_archive_topic)]
