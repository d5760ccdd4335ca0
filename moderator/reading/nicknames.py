"""How a thread comes to establish a nickname."""

import re
from collections.abc import Iterator

from moderator.engine.orders import Ambiguous, Unreadable
from moderator.engine.votes import Nickname
from moderator.reading import voice
from moderator.reading.likeness import is_everyday
from moderator.reading.names import Key, Names, fold
from moderator.reading.vote_words import KEYWORD, NO_ELIMINATION, NO_VOTE, ONESELF

_WORD = r"[^\W_][\w'’-]{0,24}"
_NICKNAME = rf"""["“«]?(?P<nickname>{_WORD}(?:\ {_WORD}){{0,2}}?)["”»]?"""
_NAME = r"@?(?P<name>[^\s,.!?()]{1,30}(?:\ [^\s,.!?()]{1,30}){0,3}?)"
_END = r"(?=\ ?[,.!;)]|$|\ (?:for\ short|from\ now|if|please|instead|too|btw)\b)"
_ONES_OWN = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE)
    for pattern in (
        rf"""(?: ^ | [,.!]\  | \b(?:(?:can|may|please|just|to|people|friends|everyone|all)\ ) )
             (?: calls?\ me | i\ (?:also\ )?go\ by | (?:зовите|называйте|можно\ звать)\ меня )
             \ (?:just\ |просто\ )? {_NICKNAME}{_END}""",
        # A signature, and not the end of a list.
        r"^[^-~–—\n].*\n+[-~–—]{1,2}\ ?(?P<nickname>(?-i:[A-ZА-Я])\w{1,20})\Z",
    )
]
_ANOTHERS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE)
    for pattern in (
        rf"(?:^|[,.!:]\ ){_NAME},?\ \(?(?:aka|a\.k\.a\.?|он\ же|она\ же)\ {_NICKNAME}{_END}",
        rf"(?:^|[,.!:]\ ){_NICKNAME},?\ \(?(?:aka|a\.k\.a\.?|он\ же|она\ же)\ {_NAME}{_END}",
        rf"""\b(?:i['’]ll\ call|i\ will\ call|let['’]s\ call|буду\ (?:звать|называть))
             \ {_NAME}\ {_NICKNAME}{_END}""",
        rf"\b(?:vote|голос):?\ {_NICKNAME}\ \({_NAME}\)",
    )
]
_JIBES = "scum mafia town wolf crazy stupid paranoid lazy out back later old мафией мафия"
_NO_NICKNAMES = frozenset(map(fold, _JIBES.split()))


def coined(markup: str, author: Key | None, names: Names[Key]) -> Iterator[tuple[Key, Nickname]]:
    """What a post would have players called: "call me Moss", "Bob, aka Moss"."""
    text = voice.said(markup)
    claims = [(author, match) for form in _ONES_OWN for match in form.finditer(text)]
    claims += [(names.certain(m["name"]), m) for form in _ANOTHERS for m in form.finditer(text)]
    for key, match in claims:
        if key is not None and _is_free(match["nickname"], key, names):
            yield key, Nickname(match["nickname"], "thread")


def is_reserved(text: str) -> bool:
    """Whether the words mean something else in a vote."""
    return any(words.fullmatch(text) for words in (NO_ELIMINATION, NO_VOTE, ONESELF, KEYWORD))


def _is_free(nickname: str, key: Key, names: Names[Key]) -> bool:
    """Nobody can draw another player's votes to themselves, or their own to another."""
    if is_reserved(nickname) or is_everyday(nickname) or fold(nickname) in _NO_NICKNAMES:
        return False
    try:
        names.likely(nickname)
    except Ambiguous as toss_up:
        return key in map(names.exact, toss_up.details["candidates"])
    except Unreadable:
        return True
    return False
