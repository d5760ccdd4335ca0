"""Makes a vote's tags work where they were mistyped, or where the board lacks them."""

import re

from moderator.reading.spelling import fold
from moderator.reading.vote_words import KEYWORD, OTHER_KEYWORD

# These patterns run over neutral markup: no typed tag reaches across a real one ("<").
_LINK_OR_PICTURE = re.compile(r"</a>|<(?:a|img) [^<>]*>")
_TWO_ALPHABETS = re.compile(r"\b(?=[a-zа-я]{0,7}(?:[a-z][а-я]|[а-я][a-z]))\w+", re.IGNORECASE)
_KEYWORDS = {fold(word): word for word in ("vote", "unvote", "голос", "голосую")}
# No board takes HTML for bold, so this is no slip in a tag: it is a line that is not in bold.
_HTML_BOLD = re.compile(r"&lt;b&gt;([^<\n]{1,100}?)&lt;/b&gt;", re.IGNORECASE)
_VOTE = r"(?:un)?vote|u?v"
_VOTE_TAG = re.compile(
    rf"""
    (?: [\[{{](?P<tag>{_VOTE})[\]}}] | \[(?P<bare>(?:un)?vote)[=: ] )
    (?P<name> [^\[\]{{}}<\n]{{0,80}} )
    (?P<end> [\[{{][/\\]?(?:{_VOTE}|b)?[/\\]?[\]}}]? | \] )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_VOTE_TAG_END = re.compile(
    rf"(?:^|\b(?:{_VOTE})\])(?P<name>[^\[\]<>\n]{{1,40}})\[/(?P<tag>{_VOTE})\]",
    re.IGNORECASE | re.MULTILINE,
)
_WHOLE_BOLD = re.compile(
    r"(?:\[b\]|(?P<stars>\*\*))(?P<words>(?:[^<]|</?[isu]>){1,200}?)(?(stars)\*\*|\[/b\])", re.I
)
_BROKEN_BOLD = re.compile(
    r"""
    (?: (?P<start> [\[{]/?b(?:old)?[\]}] | \[b(?=\ ?[vu]) | \bb\] ) | ^ | (?<=[>.,!]) )
    (?P<words> \ ?(?:\#\#)?(?:(?:un)?vote|голос\w*)\b (?:(?!\[b\]\w)[^\n<]){0,100}? )
    (?: (?P<end> [\[{](?:[/\\]b(?:old)?|b[/\\])[\]}]? | \[b\](?!\w) | /b\] )
      | (?=<) | $ )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def mended(markup: str) -> str:
    markup = _LINK_OR_PICTURE.sub("", markup)
    markup = _TWO_ALPHABETS.sub(lambda word: _KEYWORDS.get(fold(word[0]), word[0]), markup)
    markup = _HTML_BOLD.sub(r"\n\1\n", markup)
    markup = _VOTE_TAG.sub(_vote_tag, markup)
    markup = _VOTE_TAG_END.sub(lambda match: _vote(match["tag"], match["name"]), markup)
    markup = _WHOLE_BOLD.sub(_whole_bold, markup)
    return _BROKEN_BOLD.sub(_broken_bold, markup)


def _vote_tag(match: re.Match[str]) -> str:
    name = match["name"]
    if not match["end"] and (name.startswith(" ") or len(name.split()) > 5):
        return match[0]  # "use [vote] tags"
    return _vote(match["tag"] or match["bare"], name)


def _vote(tag: str, name: str) -> str:
    return f"<vote>{'unvote ' if tag[0] in 'uU' else ''}{name}</vote>"


def _whole_bold(match: re.Match[str]) -> str:
    # Without a keyword it may be somebody's name.
    words = match["words"]
    return f"<b>{words}</b>" if KEYWORD.search(words) or OTHER_KEYWORD.match(words) else match[0]


def _broken_bold(match: re.Match[str]) -> str:
    if match["start"]:
        return f"<b>{match['words']}</b>"
    if not match["end"]:
        return match[0]
    # The board may have run the bold on past a mistyped end, so a blank line ends the vote.
    has_event = match.string.startswith(("/", " /"), match.end())
    return f"<b>{match['words']}</b>" + ("" if has_event else "\n\n")
