"""A whole post or message: which of its sentences are orders, and which are questions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from moderator.engine.orders import Unreadable
from moderator.tactics.orders.grammar import talk
from moderator.tactics.orders.grammar.conditions import provided
from moderator.tactics.orders.grammar.cursor import Cursor, Word, scan, tentative
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.phrases import Phrase, Provided, signals
from moderator.tactics.orders.grammar.sentence import MOST_PHRASES, Sentence
from moderator.tactics.orders.grammar.waiting import waiting


@dataclass
class Speech:
    phrases: list[Phrase] = field(default_factory=list)
    queries: list[Cursor] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    is_plain: bool = True


def hear(text: str, glossary: Glossary, amid_talk: bool, marked: bool = False) -> Speech:
    """Amid talk only what is plainly an order counts. Otherwise anything that may be one does.

    So it does in words that are `marked` in bold, unless they are a cheer or a remark.
    """
    words = _unfolded(Cursor(text, scan(text, glossary), glossary))
    if marked and amid_talk and not _remarks(text, words, glossary):
        speech, cheers = _hear(text, words, glossary, amid_talk=False), "!" in text
        firm = any(phrase.firm for phrase in speech.phrases)
        if speech.phrases and (speech.is_plain and firm if cheers else speech.is_plain or firm):
            return speech
        if (speech.phrases or speech.unread) and not cheers:
            return Speech(unread=[text], is_plain=False)
    speech = _hear(text, words, glossary, amid_talk)
    if speech.phrases or speech.queries:
        return speech
    # What is quoted or starred may be all there is, and then it is no play.
    marks = {"*"} if amid_talk else {*talk.QUOTES, *talk.QUOTES.values()}
    bare = [word for word in words if word.plain not in marks]
    return _hear(text, bare, glossary, amid_talk) if len(bare) < len(words) else speech


def _remarks(text: str, words: list[Word], glossary: Glossary) -> bool:
    """Whether it has the words of a remark or of advice, outside any condition."""
    cursor = Cursor(text, words, glossary)
    if talk.names_another(cursor):
        return True
    while not cursor.done:
        if waiting(cursor) or provided(cursor):
            continue
        if cursor.sees("aside", "comment") > cursor.sees("stay", "myself") or cursor.mark("?"):
            return True
        cursor.at += cursor.sees("stay", "myself") or 1
    return False


def _unfolded(cursor: Cursor) -> list[Word]:
    """A sentence that begins "Target" or "Shape" goes on from the one before.

    "P.S." and "R3:" are spelt out, or they would be steps.
    """
    words: list[Word] = []
    while not cursor.done:
        first = cursor.word
        if meant := cursor.take("abbreviation") or _round_heading(cursor):
            words.append(Word(meant, first.written, first.start, cursor.ahead(-1).end))
            continue
        while cursor.sees("heading_line") and words and words[-1].plain in ("\n", "."):
            words.pop()
        words.append(cursor.word)
        cursor.at += 1
    return words


@tentative
def _round_heading(cursor: Cursor) -> str:
    opens = cursor.ahead(-1).is_mark and cursor.take("round_short")
    is_now = opens and cursor.number() == cursor.situation.known.round
    return "now" if is_now and cursor.word.plain == ":" else ""


def _hear(text: str, words: list[Word], glossary: Glossary, amid_talk: bool) -> Speech:
    sentences: list[Sentence] = []
    phrases: list[Phrase] = []
    orders = 0
    for each in _sentences(talk.without_play(words)):
        sentences.append(sentence := Sentence(Cursor(text, each, glossary), amid_talk, phrases))
        phrases += sentence.phrases
        orders += len(sentence.phrases) * (sentence.is_firm or sentence.is_plain)
        if orders > MOST_PHRASES:
            raise Unreadable("too_long")
    speech = Speech(is_plain=all(sentence.is_plain for sentence in sentences))
    firm = any(sentence.is_firm for sentence in sentences)
    firm |= speech.is_plain and len(phrases) == 1 and signals(phrases[0], "cancel")
    for sentence in sentences:
        speech.queries += sentence.queries
        counts = sentence.is_firm or sentence.is_plain if firm else not amid_talk
        if counts:
            speech.phrases += sentence.phrases
        if counts or not amid_talk:
            speech.unread += sentence.unread
        if firm and not counts and (doubtful := sentence.wording):
            speech.unread.append(doubtful)
    last = speech.phrases[-1] if speech.phrases[1:] else None
    if isinstance(last, Provided) and last.doubt and last.after == ".":  # "If this works, wow"
        speech.unread.append(text[slice(*speech.phrases.pop().span)])
    if len(speech.phrases) > MOST_PHRASES:
        raise Unreadable("too_long")
    return speech


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    """Each with its question mark or exclamation mark."""
    start = 0
    for end, word in enumerate(words, 1):
        abbreviates = word.plain == "." and end > 1 and words[end - 2].plain in ("no", "nr")
        if word.plain in talk.STOPS and not (
            abbreviates and end < len(words) and words[end].plain.isdecimal()
        ):
            if end - start > 1:
                yield words[start : end if word.plain in "!?" else end - 1]
            start = end
    if start < len(words):
        yield words[start:]
