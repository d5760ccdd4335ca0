"""Other people's votes, copied into a post without a quote tag."""

import re

from moderator.reading.voice import Span, joined
from moderator.reading.vote_words import KEYWORD

# "Voting Bob (3): Ann, Cy, Dee" lists a wagon, and "Voting Bob:" heads one.
_WAGON = re.compile(
    r"\W*(?:voting [^:]{1,40}:\s*$|(?:voting|vote|голос\w*) [^:]{1,40}[(\[]\d+[)\]] ?[:–—-] ?\S)",
    re.IGNORECASE,
)
# "#12 Ann: ", "Ann - " or "Post 12, Ann wrote: ", before the vote that Ann cast.
_CREDIT = re.compile(r"\s*(?:(?:\S+ ){0,4}?\S*\w[)\]]?(?::| [-–—=]+>?)|#?\d+\b(?: \S+){0,3})\s*")
_OWN_LABEL = re.compile(r"(?:edit|ebwop|p-?edit|ps|so|now|also|then|anyway|итак)\W*", re.IGNORECASE)
_OPENING_MARKS, _CLOSING_MARKS = ('"', "“", "«"), ('"', "”", "»")
_SOMEBODYS = re.compile(r"^\s*>\s|\b(?:your|his|her|their) $|\w wrote: ?$", re.IGNORECASE)
# "Ann said Vote: Bob and then left", but not "That said, Vote: Bob for lying".
_REPORTED = re.compile(
    r"\b(?!(?:i|that|being|here|nuff|enough) )\w+ (?:said|says|posts|posted|goes|went):? $", re.I
)
_POST_NUMBER = re.compile(r"(?:#|(?:in )?post #?)\d+\W*", re.IGNORECASE)
_BYLINE = re.compile(r".{1,60} (?:wrote|писал\(а\)):\s*|originally posted by .{1,40}", re.I)


def without_counts(lines: list[list[Span]]) -> list[list[Span]]:
    """Blanks the lines of a vote count, and of a list of who cast which vote."""
    credited = {at: credit for at, line in enumerate(lines) if (credit := _credit(line))}
    # One such line is only "EDIT: Vote: Bob", and two may be "Head: ..." and "Heart: ...".
    labels = set(credited.values())
    is_record = len(labels) >= 3 or sum(bool(_POST_NUMBER.fullmatch(one)) for one in labels) == 2
    record = credited if is_record else {}
    return [[] if at in record or _is_wagon(line) else line for at, line in enumerate(lines)]


def may_be_cited(above: list[Span], before: list[Span], after: list[Span]) -> bool:
    """Whether what stands around a vote suggests that it is somebody else's."""
    ahead = joined(before)[-60:]
    in_marks = ahead.endswith(_OPENING_MARKS) and joined(after).startswith(_CLOSING_MARKS)
    reported = _REPORTED.search(ahead) and joined(after).lstrip(" ,")[:1].islower()
    byline = _BYLINE.fullmatch(joined(above[:5]))
    return in_marks or bool(reported or byline or _SOMEBODYS.search(ahead))


def _is_wagon(line: list[Span]) -> bool:
    text = joined(line)
    tagged = any(span.mark == "vote" for span in line)
    return bool(_WAGON.match(text)) and not tagged and len(KEYWORD.findall(text)) == 1


def _credit(line: list[Span]) -> str | None:
    """The label that stands before the line's first vote."""
    text = "".join(" vote " if span.mark == "vote" else span.text for span in line[:9])[:200]
    keyword = KEYWORD.search(text)
    label = text[: keyword.start()].strip() if keyword else ""
    return label if _CREDIT.fullmatch(label) and not _OWN_LABEL.fullmatch(label) else None
