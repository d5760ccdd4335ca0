"""Finds the votes in a post. Whom a vote names is for the ruleset to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from moderator.reading import voice
from moderator.reading.voice import Span, joined
from moderator.reading.vote_words import EVENT_LABEL, KEYWORD, LEAD_IN, NO_TARGET


@dataclass(frozen=True)
class Cast:
    kind: Literal["vote", "unvote", "doubtful"]
    text: str = ""  # what follows the keyword: "Bob / Hit"
    doubt: Literal["not_bold", "broken_quote", "no_name"] | None = None


_NOT_SAID = frozenset({"code", "quote", "s", "spoiler"})
_LONGEST = 200  # characters of a vote's text
_FEW_WORDS = 5

_VOTE_TAG = r"(?:un)?vote|u?v"
_TYPED_VOTE_TAG = re.compile(
    rf"""
    (?: [\[{{](?P<start>{_VOTE_TAG})[\]}}] | \[(?P<bare>(?:un)?vote)[=: ] )
    (?P<name>[^\[\]{{}}<\n]{{0,80}})
    (?: [\[{{][/\\]?(?:{_VOTE_TAG}|b)?[/\\]?[\]}}]? | \] )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LOST_START = re.compile(
    rf"(?:^|\b(?:vote|v)\])(?P<name>[^\[\]<>\n]{{1,40}})\[/(?P<end>{_VOTE_TAG})\]",
    re.IGNORECASE | re.MULTILINE,
)
_TYPED_BOLD = re.compile(
    r"""
    (?P<start> [\[{]/?b(?:old)?[\]}] | &lt;b&gt; | \[b(?=\ ?[vu]) | \bb\] | \*\* )?
    (?P<words> \ ?(?:\#\#)?(?:(?:un)?vote|голос\w*)\b[^\n<]{0,100}? )
    (?P<end> [\[{][/\\]b(?:old)?[\]}]? | [\[{]b[\]}](?!\w) | &lt;/b&gt; | /b\] | \*\* | (?=<)|$ )
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_QUOTE_START = re.compile(r"\[quote\b|\bquote=\"", re.IGNORECASE)
_QUOTE_END = re.compile(r"[/\\]quote\]|\[[/\\]quote\b", re.IGNORECASE)
_END_OF_CLAUSE = re.compile(r"[.,;!?](?:\s|$)|\s[(—–-]|\s(?:because|since|потому)\b")


def casts(markup: str, *, votes_only: bool = False) -> list[Cast]:
    """In the order written. In a thread kept for `votes_only`, a bare name is a vote."""
    lines = voice.lines(_mended(markup), without=_NOT_SAID)
    found: list[Cast] = []
    in_broken_quote = False
    sure_from = 0
    for line, below in zip(lines, [*lines[1:], []], strict=True):
        for at, span in enumerate(line):
            place = _Place(line[at - 1].text if at else "", line[at + 1 : at + 4], below)
            found += _read(span, place)
            if _QUOTE_END.search(span.text):
                found[sure_from:] = map(_quoted_perhaps, found[sure_from:])
                sure_from, in_broken_quote = len(found), False
            elif in_broken_quote:
                found[sure_from:] = map(_quoted_perhaps, found[sure_from:])
                sure_from = len(found)
            in_broken_quote |= bool(_QUOTE_START.search(span.text)) and not _QUOTE_END.search(
                span.text
            )
    if votes_only:
        return [_counted(cast) for cast in found] or _bare_name(lines)
    return _without_drafts(found)


@dataclass(frozen=True)
class _Place:
    """What stands around a span."""

    before: str
    after: list[Span]
    below: list[Span]


def _mended(markup: str) -> str:
    """Make real the tags that were mistyped, or that the board lacks."""

    def vote_tag(match: re.Match[str]) -> str:
        tag = next(filter(None, map(match.groupdict().get, ("start", "bare", "end"))))
        return f"<vote>{'unvote ' if tag[0] in 'uU' else ''}{match['name']}</vote>"

    def bold(match: re.Match[str]) -> str:
        lone_stars = {match["start"] or "", match["end"]} == {"**", ""}
        holds_its_own_tag = not match["start"] and "[b]" in match["words"].lower()
        if not (match["start"] or match["end"]) or lone_stars or holds_its_own_tag:
            return match[0]
        return f"<b>{match['words']}</b>" + ("" if match["start"] else "\n")

    markup = voice.with_typed_tags(markup, _NOT_SAID)
    markup = _LOST_START.sub(vote_tag, _TYPED_VOTE_TAG.sub(vote_tag, markup))
    return _TYPED_BOLD.sub(bold, markup)


def _read(span: Span, place: _Place) -> Iterator[Cast]:
    text = span.text
    if span.mark == "vote" and not KEYWORD.match(text.strip()):
        text = f"vote: {text}"
    acts = _acts(text)
    if span.mark == "plain":
        yield from _unmarked(text, acts, place)
        return
    for act, following in zip(acts, [*acts[1:], None], strict=False):
        words = text[act.end() : following.start() if following else None].strip()
        if act["unvote"]:
            if "?" not in words or span.mark == "vote":
                yield Cast("unvote")
        elif following:
            if words.strip(":,.;"):
                yield _vote(words.rstrip(",.;"))
        elif words:
            if act["colon"] or span.mark == "vote" or _names_someone(words):
                yield _vote(_with_event(words, place))
        elif act["colon"] or not (place.before.strip() or text[: act.start()].strip()):
            yield from _name_outside(place, announced=bool(act["colon"]), tag=span.mark == "vote")


def _acts(text: str) -> list[re.Match[str]]:
    """The keywords that cast or withdraw a vote, as opposed to those that talk of one."""
    acts: list[re.Match[str]] = []
    for keyword in KEYWORD.finditer(text):
        before = text[max(0, keyword.start() - 60) : keyword.start()]
        if acts and not acts[-1]["unvote"] and not text[acts[-1].end() : keyword.start()].strip():
            # "Vote: Vote Bot" names a player; "Vote: Unvote" and "Vote: Vote: Bob" do not.
            is_act = keyword["colon"] or (keyword["unvote"] and not text[keyword.end() :].strip())
        else:
            is_act = LEAD_IN.search(before) or keyword["colon"]
        if is_act:
            acts.append(keyword)
    return acts


def _names_someone(words: str) -> bool:
    return not NO_TARGET.match(words) and not words.endswith("?") and any(map(str.isalnum, words))


def _unmarked(text: str, acts: list[re.Match[str]], place: _Place) -> Iterator[Cast]:
    """In plain text, a keyword matters only if the line ends with the vote."""
    if not acts:
        return
    act = acts[-1]
    words = text[act.end() :].strip()
    if place.after and not words and not act["unvote"]:
        name, *rest = place.after
        if name.mark == "bold" and not _acts(name.text) and _names_someone(name.text.strip()):
            yield _vote(_with_event(name.text.strip(), replace(place, after=rest)))
        return
    whole_line = not place.before and not any(map(str.isalnum, text[: acts[0].start()]))
    if place.after or not (whole_line or act["colon"]):
        return
    if act["unvote"]:
        if len(words.split()) <= 2 and "?" not in words:
            yield Cast("doubtful", "", "not_bold")
    elif len(words.split()) <= _FEW_WORDS + 3 * ("/" in words) and _names_someone(words):
        yield Cast("doubtful", words[:_LONGEST], "not_bold")


def _name_outside(place: _Place, *, announced: bool, tag: bool) -> Iterator[Cast]:
    """Only the keyword is marked, so the name is in the rest of the line, or in bold below."""
    rest = joined(place.after).strip()
    announced |= rest.startswith(":")
    rest = rest.removeprefix(":").strip()
    if place.after and place.after[0].mark == "vote":
        return
    if not rest and not tag and _is_bold_remark(place.below):
        rest = joined(place.below).strip()
    if rest and (announced or (len(rest.split()) <= _FEW_WORDS and _names_someone(rest))):
        yield _vote(_with_event(rest, replace(place, after=[], below=[])))
    elif announced:
        yield Cast("doubtful", "", "no_name")


def _with_event(words: str, place: _Place) -> str:
    """Add the ballot's second half where it stands after the bold, or on the next line."""
    after, below = joined(place.after).strip(), joined(place.below).strip()
    if "/" in words.removesuffix("/"):
        return words
    if after:
        spans, follows = place.after, after.startswith("/") or words.endswith("/")
    else:
        spans = place.below
        follows = below.startswith("/ ") or words.endswith("/") or _is_bold_remark(spans)
    text = after or below
    if not (follows or EVENT_LABEL.match(text)) or KEYWORD.search(text[:20]):
        return words
    # If any of it is bold, the bold is all of it.
    marked = [at for at, span in enumerate(spans) if span.mark == "bold"]
    event = joined(spans[: marked[0] + 1] if marked else spans)
    event = EVENT_LABEL.sub("", event.strip().removeprefix("/"), count=1) or EVENT_LABEL.sub(
        "", text
    )
    event = _END_OF_CLAUSE.split(event, maxsplit=1)[0].strip()
    return f"{words.removesuffix('/').strip()} / {event}" if event else words


def _is_bold_remark(line: list[Span]) -> bool:
    """Whether a line is a few words, all bold, that are no vote themselves."""
    text = joined(line)
    all_bold = all(span.mark == "bold" or span.text.isspace() for span in line)
    return all_bold and 0 < len(text.split()) <= _FEW_WORDS and not KEYWORD.search(text)


def _vote(words: str) -> Cast:
    return Cast("vote", words[:_LONGEST])


def _quoted_perhaps(cast: Cast) -> Cast:
    return cast if cast.doubt else replace(cast, kind="doubtful", doubt="broken_quote")


def _without_drafts(found: list[Cast]) -> list[Cast]:
    """A line that only looks like a vote is not worth a reply if a real vote comes after it."""
    last_vote = max((at for at, cast in enumerate(found) if cast.kind == "vote"), default=0)
    return [cast for at, cast in enumerate(found) if cast.kind != "doubtful" or at >= last_vote]


def _counted(cast: Cast) -> Cast:
    if cast.doubt != "not_bold":
        return cast
    return Cast("vote", cast.text) if cast.text else Cast("unvote")


def _bare_name(lines: list[list[Span]]) -> list[Cast]:
    bold = [span.text for line in lines for span in line if span.mark == "bold"]
    texts = [text.strip() for text in bold or map(joined, lines) if text.strip()]
    if len(texts) == 1 and len(texts[0].split()) <= _FEW_WORDS and _names_someone(texts[0]):
        return [_vote(texts[0])]
    return []
