"""A reply in a conversation has no title of its own, so a heading holds its subject."""

import re
from html import escape, unescape

_HEADING = r"<([hb])>» ([^<]*)</\1>\n*"  # BBCode brings a heading back as bold


def with_subject(subject: str, body: str) -> str:
    subject = " ".join(subject.split())
    return f"<h>» {escape(subject, quote=False)}</h>\n{body}" if subject else body


def without_subject(body: str) -> tuple[str, str]:
    """The subject, or "", and the rest."""
    found = re.match(_HEADING, body)
    return (unescape(found[2]), body[found.end() :]) if found else ("", body)


def quoted_subject(body: str) -> str:
    """That of the message which this one quotes; "" if it quotes none, or several."""
    subjects = {subject for _, subject in re.findall(rf"<quote>\s{{0,9}}{_HEADING}", body)}
    return unescape(subjects.pop()) if len(subjects) == 1 else ""
