"""Carries out a host's private message, whole or not at all, and answers it."""

from dataclasses import replace
from datetime import timedelta

from markupsafe import Markup, escape

from moderator.engine.ruleset import BadSetting
from moderator.hosting import hosts, journal, listings, spelling
from moderator.hosting.authority import Authority
from moderator.hosting.command import Listing, Reply
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined, Unconfirmed
from moderator.hosting.mail import dictation, phrasing
from moderator.reading import requests
from moderator.reading.messages import own_words
from state.tables import Entry, Host

_QUESTION_LASTS = timedelta(hours=12)
_CLOCKS_DIFFER = timedelta(minutes=10)
_AFTER_AN_ANSWER = "The commands below your answer were not carried out; send them by themselves."


def is_from_host(desk: Desk, entry: Entry) -> bool:
    """By the forum's own word on which account sent it."""
    return entry.kind == "message" and desk.host(entry.author_id) is not None


def read(desk: Desk, entry: Entry) -> None:
    host = desk.host(entry.author_id)
    assert host
    if entry.time < host.since - _CLOCKS_DIFFER:
        return  # it lay in the inbox before the bot had any use for it
    host.name, asked, host.asked = entry.author_name, host.asked, None
    by = Authority(journal.author(entry), at=entry.time)
    first, _, rest = own_words(entry.body).partition("\n")
    yes = requests.answer(first)
    earlier = asked and desk.session.get_one(Entry, asked["entry"])
    if yes is None:
        _carry_out(desk, host, entry, by)
    elif not (asked and earlier) or entry.time - earlier.time > _QUESTION_LASTS:
        refuse(desk, entry, "no question of mine is waiting; send the command itself")
    elif yes:
        _carry_out(desk, host, earlier, replace(by, agreed=asked["questions"]))
    else:
        hosts.tell(desk, host, "not done", "Very well. Nothing has changed.")
    if yes is not None and any(map(_is_command, rest.splitlines())):
        hosts.tell(desk, host, "not done", _AFTER_AN_ANSWER)


def _is_command(line: str) -> bool:
    try:
        dictation.command_named(phrasing.without_greeting(line))
    except BadSetting:
        return False
    return True


def _carry_out(desk: Desk, host: Host, entry: Entry, by: Authority) -> None:
    before, line, replies = desk.by, "", []
    try:
        with desk.all_or_nothing():
            instructions = dictation.read(desk, entry.body)
            if not instructions:
                raise Declined("it holds no command, unless in a quotation; send help for the list")
            for one in instructions:
                line = f"“{one.line[:100]}”: " * (len(instructions) > 1)
                desk.by = replace(by, why=one.why, sure=one.sure)
                turns = list(desk.turns)
                replies.append(_worded(one.command.carry_out(desk, one.given)))
                if desk.turns and desk.turns[-1] not in turns:
                    by = replace(by, at=desk.now)  # what follows is meant for the turn just opened
    except (BadSetting, Declined) as error:
        refuse(desk, entry, f"{line}{error}")
    except Unconfirmed as question:
        host.asked = {"entry": entry.id, "questions": [*by.agreed, str(question)]}
        ask = Markup("{}\n\nReply <b>yes</b> to go ahead. Until then nothing has changed.")
        hosts.tell(desk, host, "are you sure?", ask.format(question))
    else:
        subject = ", ".join(dict.fromkeys(one.command.name for one in instructions))
        hosts.tell(desk, by.account, subject[:40], Markup("\n\n").join(replies))
    finally:
        desk.by = before


def refuse(desk: Desk, entry: Entry, cause: str) -> None:
    hosts.tell(desk, journal.author(entry), "not done", f"Nothing has changed: {cause}")


def _worded(reply: Reply) -> Markup:
    if not isinstance(reply, Listing):
        return spelling.for_phone(reply)
    return escape(listings.lines(reply.shown)) if reply.rows else spelling.for_phone(reply.empty)
