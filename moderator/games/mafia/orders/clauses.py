"""Parts a message into clauses, each of which may hold one order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from moderator.games.mafia.orders.words import Word

_ENDS = ("\n", ";", ".", "!", "?")
_ASIDES = ("(", "-", "–", "—")
_LONGEST_PREAMBLE = 10  # words


@dataclass(slots=True)
class Clause:
    words: list[Word]  # all of them
    asks: bool  # it is a question
    verb: Word | None
    before: list[Word]  # the verb; or, with none, all up to a reason
    after: list[Word]  # the verb, up to a reason

    @property
    def is_idle(self) -> bool:
        """It says "sleep", "cancel" or "nobody", of no action in particular."""
        solid = [word for word in self.before if not word.is_noise]
        if self.verb or not solid:
            return False
        return self.holds("sleep", "cancel") or all(word.means("nobody") for word in solid)

    def holds(self, *meanings: str) -> bool:
        return any(word.means(*meanings) for word in self.before + self.after)


def clauses(words: Sequence[Word]) -> Iterator[Clause]:
    for sentence, asks in _sentences(words):
        start, ordered = 0, False
        for place, word in enumerate(sentence):
            if word.means("reason"):
                break
            if ordered and word.means("then") and _opens_an_order(sentence, place):
                yield _clause(sentence[start:place], asks)
                start, ordered = place + 1, False
            ordered = ordered or bool(word.actions) or word.means("sleep", "cancel")
        yield _clause(sentence[start:], asks)


def _sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], bool]]:
    """A heading such as "Protect:" is one sentence with the line below it."""
    sentence: list[Word] = []
    for place, word in enumerate(words):
        glued = word.text == "." and place + 1 < len(words) and words[place + 1].start == word.end
        if word.seat or word.text not in _ENDS or (glued and not words[place + 1].is_mark):
            sentence.append(word)
        elif sentence and not (word.text == "\n" and sentence[-1].text == ":"):
            yield sentence, word.text == "?"
            sentence = []
    if sentence:
        yield sentence, False


def _opens_an_order(words: Sequence[Word], start: int) -> bool:
    opening = words[start : start + _LONGEST_PREAMBLE]
    first = next((word for word in opening if not word.is_noise and not word.means("no")), None)
    return first is not None and first.seat is None and bool(first.actions)


def _clause(words: list[Word], asks: bool) -> Clause:
    verbs = [place for place, word in enumerate(words) if word.actions]
    # A player may be called Doc. And "Doctor: heal Bob" has its verb second.
    if len(verbs) > 1 and words[verbs[0]].seat and words[verbs[1]].seat is None:
        del verbs[0]
    while len(verbs) > 1 and _only_introduces(words, *verbs[:2]):
        del verbs[0]
    if not verbs or (words[verbs[0]].seat and _is_the_only_name(words, verbs[0])):
        return Clause(words, asks, None, _up_to_a_reason(words), [])
    at = verbs[0]
    return Clause(words, asks, words[at], words[:at], _up_to_a_reason(words[at + 1 :]))


def _only_introduces(words: Sequence[Word], first: int, second: int) -> bool:
    between = words[first + 1 : second]
    follows = any(not word.is_noise for word in words[second + 1 :])
    return follows and words[second].seat is None and all(word.is_noise for word in between)


def _is_the_only_name(words: Sequence[Word], at: int) -> bool:
    return all(word.is_noise for word in words[at + 1 :])


def _up_to_a_reason(words: Sequence[Word]) -> list[Word]:
    """A reason, or an aside, begins only once something has been said."""
    opening = len(list(takewhile(lambda word: word.is_noise, words)))
    for place in range(opening + 1, len(words)):
        word, spaced = words[place], words[place].start > words[place - 1].end
        aside = word.is_mark and word.text in _ASIDES and spaced
        if word.means("reason") or (aside and not _names_only(words[place:])):
            return list(words[:place])
    return list(words)


def _names_only(words: Sequence[Word]) -> bool:
    return all(word.seat or word.is_noise for word in words)
