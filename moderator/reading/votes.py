"""Finds the votes in a post. Whom a vote names is for the ruleset to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from moderator.reading import pasted, requests, voice
from moderator.reading.mending import mended
from moderator.reading.voice import NOT_SAID, Span, joined
from moderator.reading.vote_words import (
    CONDITION,
    EVENT_LABEL,
    HEDGE,
    KEYWORD,
    LATER,
    LEAD_IN,
    NAME_AND_EVENT,
    NO_TARGET,
    NO_VOTE,
    OTHER_KEYWORD,
    UNMEANT,
    VERDICT,
)


@dataclass(frozen=True)
class Cast:
    kind: Literal["vote", "unvote", "doubtful"]
    text: str = ""  # what follows the keyword: "Bob / Hit"
    doubt: Literal["not_bold", "broken_quote", "no_name", "unclear"] | None = None


_LONGEST = 200  # characters of a vote's text
_QUOTE_TAG = re.compile(r"(?P<end>[/\\]quote\]|\[[/\\]quote\b)|\[quote\b|\bquote=\"", re.IGNORECASE)
_END_OF_CLAUSE = re.compile(r"[.,;!?](?:\s|$)|\s[(—–-]|\s(?:because|since|потому)\b")


def casts(markup: str, *, votes_only: bool = False) -> list[Cast]:
    """In the order written. In a thread kept for `votes_only`, a bare name is a vote."""
    lines = voice.lines(mended(voice.with_typed_tags(markup, NOT_SAID)), without=NOT_SAID)
    lines = pasted.without_counts(lines)
    sure: list[Cast] = []
    latest: list[Cast] = []  # since the last stray quote tag
    quote_open = False
    for span, place in _places(lines):
        found = _read(span, place)
        latest += map(_quoted_perhaps, found) if place.cited else found
        for tag in _QUOTE_TAG.finditer(span.text):
            sure += map(_quoted_perhaps, latest) if quote_open or tag["end"] else latest
            latest, quote_open = [], not tag["end"]
    sure += map(_quoted_perhaps, latest) if quote_open else latest
    if votes_only:
        return [_without_need_of_bold(cast) for cast in sure] or _bare_name(markup, lines)
    # A line that only looks like a vote is not worth a reply if a real vote comes after it.
    last_vote = max((at for at, cast in enumerate(sure) if cast.kind == "vote"), default=0)
    return [cast for at, cast in enumerate(sure) if not cast.doubt or at >= last_vote]


@dataclass(frozen=True)
class _Place:
    """What stands around a span."""

    opens_line: bool
    cited: bool
    before: str
    after: list[Span]
    below: list[Span]


def _places(lines: list[list[Span]]) -> Iterator[tuple[Span, _Place]]:
    for above, line, below in zip([[], *lines], lines, [*lines[1:], []], strict=False):
        for at, span in enumerate(line):
            opens_line = at == 0 or (at == 1 and line[0].text.isspace())
            after = line[at + 1 : at + 5]
            before = line[max(0, at - 1) : at]
            cited = span.mark != "plain" and pasted.may_be_cited(above, before, after)
            yield span, _Place(opens_line, cited, joined(before)[-_LONGEST:], after, below[:5])


def _read(span: Span, place: _Place) -> Iterator[Cast]:
    if span.mark == "plain":
        yield from _unmarked(span.text, place)
        return
    tagged = span.mark == "vote"
    text = span.text.strip()
    if tagged and not KEYWORD.match(text):
        text = f"vote: {text}"
    acts = _acts(text)
    other = None if acts or not place.opens_line else OTHER_KEYWORD.fullmatch(text)
    if other and _is_name(other["name"], most=3):
        yield Cast("doubtful", other["name"], "unclear")
    for act, following in zip(acts, [*acts[1:], None], strict=False):
        words = text[act.end() : following.start() if following else None].strip()
        announced = tagged or bool(act["colon"])
        if not announced and _is_discussed(act, words, place):
            continue
        if not (announced or act.start()) and UNMEANT.search(place.before):
            yield Cast("doubtful", words[:_LONGEST], "unclear")
        elif act["unvote"] or NO_VOTE.fullmatch(words):
            if announced or not _is_talk(words):
                yield Cast("unvote")
        elif not words and not following:
            if announced or (place.opens_line and act.start() == 0):
                yield from _name_outside(place, announced=announced, tagged=tagged)
        elif words and (announced or not (_is_talk(words) or _is_put_off(text, act, words))):
            yield _vote(words.rstrip(",.;") if following else _with_event(words, place))


def _acts(text: str) -> list[re.Match[str]]:
    """The keywords that cast or withdraw a vote, as opposed to those that talk of one."""
    acts: list[re.Match[str]] = []
    for keyword in KEYWORD.finditer(text):
        before = text[max(0, keyword.start() - 60) : keyword.start()]
        if acts and not acts[-1]["unvote"] and keyword.start() - acts[-1].end() <= 1:
            # "Vote: Vote Bot" names a player; "Vote: Unvote" and "Vote: Vote: Bob" do not.
            is_act = bool(keyword["colon"] or keyword["unvote"])
        else:
            ballot = NAME_AND_EVENT.match(text[keyword.end() : keyword.end() + _LONGEST])
            unvoted = acts and acts[-1]["unvote"] and text[acts[-1].end() : keyword.start()]
            revote = unvoted and len(unvoted.split()) <= 4  # "Unvote Ann Vote Bob"
            stands_out = keyword["colon"] or ballot or revote or LEAD_IN.search(before)
            is_act = bool(stands_out) and not HEDGE.search(before)
        if is_act:
            acts.append(keyword)
    return acts


def _is_talk(words: str) -> bool:
    """Whether what follows a keyword makes prose of it: "vote count", "vote Bob?"."""
    return words.endswith("?") or bool(NO_TARGET.match(words) and not NAME_AND_EVENT.match(words))


def _is_discussed(keyword: re.Match[str], words: str, place: _Place) -> bool:
    """As in "Voting Bob was a mistake"."""
    is_noun = keyword["unvote"] or keyword[0].lower().endswith(("ing", " on"))
    rest = joined(place.after[:1])
    return bool(is_noun and (VERDICT.search(_END_OF_CLAUSE.split(words)[0]) or VERDICT.match(rest)))


def _is_put_off(text: str, keyword: re.Match[str], words: str) -> bool:
    """As in "If I die, vote Bob" and "vote Bob tomorrow"."""
    before = text[max(0, keyword.start() - _LONGEST) : keyword.start()]
    return bool(CONDITION.search(before) or LATER.search(_END_OF_CLAUSE.split(words)[0]))


def _is_name(words: str, most: int) -> bool:
    """Whether the words, as far as any event, are few enough to be a name."""
    name = words.partition("/")[0]
    return any(map(str.isalnum, name)) and len(name.split()) <= most and not _is_talk(words)


def _unmarked(text: str, place: _Place) -> Iterator[Cast]:
    """In plain text, a keyword matters only before a bold name, or in a line that is a vote."""
    if not (acts := _acts(text)):
        return
    act = acts[-1]
    words = text[act.end() :].strip()
    if place.after:
        name, *rest = place.after
        leads_to_name = name.mark == "bold" and not (words or act["unvote"] or _acts(name.text))
        put_off = not act["colon"] and _is_put_off(text, act, joined(place.after))
        if leads_to_name and not put_off and _is_name(name.text.strip(), most=5):
            yield _vote(_with_event(name.text.strip(), replace(place, after=rest)))
        return
    opens_line = place.opens_line and not text[: acts[0].start()].strip(" #/*")
    if act["unvote"]:
        if opens_line and len(words.split()) <= 2 and not _is_talk(words):
            yield Cast("doubtful", doubt="not_bold")
    elif words:
        # Any two of these signs mark it as meant.
        signs = opens_line, bool(act["colon"]), _is_name(words, most=4)
        if sum(signs) >= 2:
            yield Cast("doubtful", words[:_LONGEST], "not_bold")


def _name_outside(place: _Place, *, announced: bool, tagged: bool) -> Iterator[Cast]:
    """Only the keyword is marked, so the name is in the rest of the line, or in bold below."""
    if any(span.mark == "vote" for span in place.after):
        return
    rest = joined(place.after).strip()
    announced |= rest.startswith(":")
    rest = rest.removeprefix(":").strip()
    if not rest and not tagged and _is_bold_remark(place.below):
        rest = joined(place.below).strip()
    if _is_name(rest, most=3) or (rest and announced and not tagged):
        yield _vote(rest)
    elif announced:
        yield Cast("doubtful", doubt="no_name")


def _with_event(words: str, place: _Place) -> str:
    """Add the ballot's second half where it stands after the bold, or on the next line."""
    if "/" in words.removesuffix("/"):
        return words
    same_line = bool(joined(place.after).strip())
    spans = place.after if same_line else place.below
    text = joined(spans).strip()
    # At the start of a line, a slash with no space after it is a command such as "/out".
    follows = text.startswith("/") if same_line else text.startswith("/ ") or _is_bold_remark(spans)
    if not (follows or words.endswith("/") or EVENT_LABEL.match(text)) or KEYWORD.search(text[:20]):
        return words
    event = _event(spans)
    return f"{words.removesuffix('/').strip()} / {event}" if event else words


def _event(spans: list[Span]) -> str:
    """The first words after the slash or label, as far as their mark or their clause goes."""
    for span in spans:
        if text := EVENT_LABEL.sub("", span.text.lstrip(" /"), count=1).strip():
            return _END_OF_CLAUSE.split(text, maxsplit=1)[0].strip()
    return ""


def _is_bold_remark(line: list[Span]) -> bool:
    """Whether a line is a few words in bold, and no vote or other command ("FoS: Bob")."""
    text = joined(line)
    all_bold = all(span.mark == "bold" or span.text.isspace() for span in line)
    return all_bold and _is_name(text, most=5) and ":" not in text and not KEYWORD.search(text)


def _vote(words: str) -> Cast:
    return Cast("vote", words[:_LONGEST])


def _quoted_perhaps(cast: Cast) -> Cast:
    return replace(cast, kind="doubtful", doubt="broken_quote")


def _without_need_of_bold(cast: Cast) -> Cast:
    if cast.doubt != "not_bold":
        return cast
    return _vote(cast.text) if cast.text else Cast("unvote")


def _bare_name(markup: str, lines: list[list[Span]]) -> list[Cast]:
    if requests.asks_for_count(markup) or requests.answer(voice.said(markup)):
        return []
    bold = [span.text for line in lines for span in line if span.mark == "bold"]
    texts = [text.strip() for text in bold or map(joined, lines) if text.strip()]
    return [_vote(texts[0])] if len(texts) == 1 and _is_name(texts[0], most=5) else []
