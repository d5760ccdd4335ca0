"""Whom a vote names, where the ballot is one player or nobody."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from rapidfuzz.distance import OSA

from moderator.engine.events import Seat
from moderator.engine.orders import Ambiguous, Unreadable
from moderator.engine.ruleset import Roster
from moderator.engine.votes import Nickname, Nicknames, Source
from moderator.reading.names import Key, Names, fold
from moderator.reading.vote_words import EXCEPT, NO_ELIMINATION, ONESELF, SUSPICION


@dataclass(frozen=True)
class Choice(Generic[Key]):
    key: Key | None  # None is no elimination
    guessed: str = ""  # the words taken for the name, unless they leave no doubt


_EITHER = re.compile(r",|(?<=\w)/(?=\w)| (?:or|and|или|и) ", re.IGNORECASE)
_REMARK = re.compile(
    r"['’]s\b|[,;!?(\[/]|(?<=\w{3})\.(?:[\s.]|$)|\s[-–—]|\s(?:for|because|as|since|за)\s"
)
_POSSESSIVE = re.compile(r"['’]s(?= \w)")
_GLOSS = re.compile(r"[^()]+\((?P<name>[^()]+)\)\W*")
_NOBODY = [fold(words) for words in ("no lynch", "no elim", "no elimination")]
_WORD_BREAK = re.compile(r"[\s()]+")
_MOST_WORDS = 5


def nominee(text: str, roster: Roster, nicknames: Nicknames, voter: Seat) -> Choice[Seat]:
    """As `target`. The roster holds the dead too, or their names would land on the living."""
    return target(text, called(roster, nicknames), voter)


def called(roster: Mapping[Key, str], nicknames: Mapping[Key, Sequence[Nickname]]) -> Names[Key]:
    """A nickname gives way to a player who has it for a name."""
    taken = set(map(fold, roster.values()))

    def given(*sources: Source) -> list[tuple[str, Key]]:
        return [
            (nickname.text, key)
            for key, its in nicknames.items()
            for nickname in its
            if nickname.source in sources and fold(nickname.text) not in taken
        ]

    names = {key: [name] for key, name in roster.items()}
    for text, key in given("host", "account"):
        names[key].append(text)
    return Names(
        names,
        settled={fold(text): key for text, key in given("confirmed")},
        hearsay={fold(text): key for text, key in given("thread")},
    )


def target(text: str, names: Names[Key], voter: Key | None) -> Choice[Key]:
    """The likeliest reading. Raises `Ambiguous` for a toss-up, and `Unreadable` for no player."""
    if (key := names.exact(text)) is not None:
        return Choice(key)
    text = SUSPICION.split(text, maxsplit=1)[0] or text
    if len(sides := _EITHER.split(text)) > 1:
        _refuse_a_choice(text, sides, names)
    words = _REMARK.split(text, maxsplit=1)[0].strip() or text
    if choice := _named_in_full(text, words, names):
        return choice
    if NO_ELIMINATION.fullmatch(words) or NO_ELIMINATION.fullmatch(text):
        if _found(names.one, words) is not None:  # "NL", with Night Lamp playing
            raise Ambiguous("which_name", text=text, candidates=[words, "no elimination"])
        return Choice(None)
    if voter is not None and ONESELF.fullmatch(words):
        return Choice(voter)
    if _is_like_nobody(words, names):
        return Choice(None, words)
    if EXCEPT.search(words):
        return Choice(names.one(words), words)
    if (key := _found(names.likely, words)) is not None:
        return Choice(key, words)
    # The guess rests on the whole text, so no part of it may be learnt as a nickname.
    return Choice(_among_other_words(text, names), text)


def _named_in_full(text: str, words: str, names: Names[Key]) -> Choice[Key] | None:
    """`words` are the text as far as any remark."""
    if (key := names.certain(words)) is not None:
        if not _POSSESSIVE.match(text, len(words)):
            return Choice(key)
        # "Bob's slot" is Bob, but "Bob's buddy Cy" is not.
        _refuse_a_choice(text, [words, *text[len(words) :].split()[2:]], names)
    elif (gloss := _GLOSS.fullmatch(text)) and (key := names.certain(gloss["name"])) is not None:
        _refuse_a_choice(text, [words, gloss["name"]], names)
    else:  # the apostrophe may be inside the name: "Nobody's Fool" for Nobody Fool
        key = names.exact(_POSSESSIVE.sub("", text))
    return None if key is None else Choice(key, text)


def _is_like_nobody(words: str, names: Names[Key]) -> bool:
    """As "no lycnh" and "no lynch I guess" are, unless a player's name is like them too."""
    starts = (" ".join(words.split()[:length]) for length in (1, 2))
    return any(
        OSA.distance(fold(start), meant) <= 1 and _found(names.one, start) is None
        for start in starts
        for meant in _NOBODY
    )


def _found(read: Callable[[str], Key | None], text: str) -> Key | None:
    try:
        return read(text)
    except Unreadable:
        return None


def _refuse_a_choice(text: str, sides: list[str], names: Names[Key]) -> None:
    """Raises `Ambiguous` for "Ann or Bob", and for "Ann, Bob"."""
    named = {key: side.strip() for side in sides if (key := _found(names.one, side)) is not None}
    if len(named) > 1:
        raise Ambiguous("which_name", text=text, candidates=list(named.values()))


def _among_other_words(text: str, names: Names[Key]) -> Key:
    """The name in "that liar Bob" or "Bob obviously". No hunch is followed this far."""
    words = _WORD_BREAK.split(text.strip())
    # In a whole sentence, only a name that opens it is the vote's.
    starts = range(len(words)) if len(words) <= _MOST_WORDS else range(1)
    stretches = [
        " ".join(words[start : start + length])
        for length in range(_MOST_WORDS, 0, -1)
        for start in starts
        if start + length <= len(words)
    ]
    for read in (names.exact, names.one):
        found: dict[Key, str] = {}
        for stretch in stretches:
            if any(stretch in longer for longer in found.values()):
                continue
            if (key := _found(read, stretch)) is not None:
                found.setdefault(key, stretch)
        if len(found) > 1:
            raise Ambiguous("which_name", text=text, candidates=list(found.values()))
        if found:
            return next(iter(found))
    return names.one(text)
