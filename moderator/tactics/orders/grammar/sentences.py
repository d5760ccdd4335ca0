"""Tells orders from the role-play, advice and chat around them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from moderator.engine.orders import Unreadable
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.conditions import lasting, provided
from moderator.tactics.orders.grammar.cursor import Cursor, Word, scan
from moderator.tactics.orders.grammar.deeds import doing, likewise
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.moves import moving
from moderator.tactics.orders.grammar.phrases import Doing, Lasting, Moving, Phrase, Signal, signals

QUERIES = (
    *("help", "ask_orders", "ask_reach", "ask_view", "ask_targets"),
    *("ask_sight", "ask_way", "ask_place", "ask_whether"),
)

_MOST_PHRASES = 40
_MOST_IDLE_WORDS = 3  # after an order that has no number to show that it is one
_STOPS = frozenset({".", "!", "?", "\n"})
_COMMAS = frozenset({",", ";", ":", "(", ")", "-", "—", "–", "|", "[", "]", "...", ".."})
_QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“", "*": "*"}
_SIGNALS = (
    *("else", "stay", "wait", "instead", "also", "rethink", "repeat"),
    *("same", "same_again", "same_move", "same_deed", "cancel", "cancel_move", "cancel_deed"),
)
_FIRM_SIGNALS = ("stay", "same_again", "same_move", "same_deed", "cancel_move", "cancel_deed")


@dataclass
class Speech:
    phrases: list[Phrase] = field(default_factory=list)
    queries: list[Cursor] = field(default_factory=list)  # each at the start of its question
    unread: list[str] = field(default_factory=list)  # talk that has the look of an order
    is_plain: bool = True


def hear(text: str, glossary: Glossary, amid_talk: bool, marked: bool = False) -> Speech:
    """Amid talk only what is plainly an order counts. Otherwise anything that may be one does.

    So it does in words that are `marked` in bold, unless they are a cheer or hold talk too.
    """
    words = _unfolded(Cursor(text, scan(text, glossary), glossary))
    if marked and amid_talk and "!" not in text:
        speech = _hear(text, _without_play(words), glossary, amid_talk=False)
        if speech.is_plain and speech.phrases and not speech.queries:
            return speech
    speech = _hear(text, _without_play(words), glossary, amid_talk)
    if not speech.phrases and not speech.queries:
        # What is quoted or starred may be all there is, and then it is no play.
        marks = {"*"} if amid_talk else {*_QUOTES, *_QUOTES.values()}
        bare = [word for word in words if word.plain not in marks]
        if len(bare) < len(words):
            return _hear(text, _without_play(bare), glossary, amid_talk)
    return speech


def is_advice(lead: str, glossary: Glossary) -> bool:
    """Whether what follows these words of a sentence is for another to do, or is not to be done."""
    cursor = Cursor(lead, scan(lead, glossary), glossary)
    advice = False
    while not cursor.done:
        if cursor.take("myself") or cursor.mark("i"):
            advice = False
        elif cursor.take("aside"):
            advice = True
        elif things := cursor.name(glossary.things):
            others = [key for _, key in things if key != glossary.situation.unit.id]
            advice |= any(key in glossary.players for key in others)
        else:
            cursor.at += 1
    return advice


def _unfolded(cursor: Cursor) -> list[Word]:
    """A line that begins "Target:" or "Shape:" goes on from the one before."""
    words: list[Word] = []
    while not cursor.done:
        if cursor.sees("heading_line") and cursor.ahead(1).plain == ":":
            while words and words[-1].plain == "\n":
                words.pop()
            cursor.at += 2
            continue
        words.append(cursor.word)
        cursor.at += 1
    return words


def _without_play(words: list[Word]) -> list[Word]:
    """Without *gestures* and "speeches". A word or two in quotes is only a name."""
    kept: list[Word] = []
    opened: int | None = None
    for word in words:
        if opened is not None and word.plain == _QUOTES[kept[opened].plain]:
            inside = kept[opened + 1 :]
            is_name = word.plain != "*" and len(inside) <= 2 and not any(w.is_mark for w in inside)
            kept[opened:] = inside if is_name else [Word("\n", "", word.end, word.end)]
            opened = None
            continue
        if word.plain == "\n":
            opened = None
        elif opened is None and word.plain in _QUOTES:
            opened = len(kept)
        kept.append(word)
    return [word for word in kept if word.plain not in _QUOTES and "**" not in word.plain]


def _hear(text: str, words: list[Word], glossary: Glossary, amid_talk: bool) -> Speech:
    speech, heard = Speech(), []
    for each in _sentences(words):
        earlier = [phrase for sentence in heard for phrase in sentence.phrases]
        sentence = _Sentence(Cursor(text, each, glossary), amid_talk, earlier)
        sentence.read()
        heard.append(sentence)
        if len(earlier) + len(sentence.phrases) > _MOST_PHRASES:
            raise Unreadable("too_long")
    any_firm = any(sentence.is_firm for sentence in heard)
    for sentence in heard:
        speech.queries += sentence.queries
        speech.is_plain &= sentence.is_plain
        if sentence.is_firm or (sentence.is_plain and (any_firm or not amid_talk)):
            speech.phrases += sentence.phrases
            speech.unread += sentence.unread
        elif not amid_talk and not any_firm:
            speech.phrases += sentence.phrases
        elif not amid_talk:
            speech.unread += sentence.unread
    return speech


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    start = 0
    for end, word in enumerate(words, 1):
        abbreviates = word.plain == "." and end > 1 and words[end - 2].plain in ("no", "nr")
        if word.plain in _STOPS and not (
            abbreviates and words[end:] and words[end].plain.isdigit()
        ):
            if end - start > 1 or word.plain == "?":
                yield words[start:end] if word.plain in "!?" else words[start : end - 1]
            start = end
    if words[start:]:
        yield words[start:]


class _Sentence:
    def __init__(self, cursor: Cursor, amid_talk: bool, earlier: list[Phrase]) -> None:
        self._cursor, self._amid_talk, self._earlier = cursor, amid_talk, earlier
        self.phrases: list[Phrase] = []
        self.queries: list[Cursor] = []
        self.unread: list[str] = []
        self._talk = self._idle = 0  # clauses of talk; stray words after phrases
        self._ending = cursor.words[-1].plain

    @property
    def is_plain(self) -> bool:
        """Nothing in it but phrases, and no cheer."""
        cheer = self._ending == "!" and self._amid_talk
        return not (self._talk or self._idle or cheer)

    @property
    def is_firm(self) -> bool:
        lasts = any(isinstance(phrase, Lasting) for phrase in self.phrases)
        if lasts and any(signals(phrase, "same", "repeat") for phrase in self.phrases):
            return True
        return any(phrase.firm and self._stands_out(phrase) for phrase in self.phrases)

    def _stands_out(self, phrase: Phrase) -> bool:
        text = self._cursor.text[slice(*phrase.span)]
        if isinstance(phrase, Doing | Moving) and any(map(str.isdecimal, text)):
            lone = isinstance(phrase, Moving) and len(text.split()) == 1 == len(phrase.legs)
            return not lone or len(self.phrases) > 1 or not (self._talk or self._idle)
        found = phrase.mention if isinstance(phrase, Doing) else None
        aimed = found is not None and not found.plural and not found.unknown
        if aimed or (isinstance(phrase, Moving) and not phrase.doubt):
            return self._idle <= _MOST_IDLE_WORDS
        return (
            not self._idle and self._ending != "!" and (isinstance(phrase, Doing) or not self._talk)
        )

    def read(self) -> None:
        cursor, after, ended_in_phrase = self._cursor, ".", False
        while not cursor.done and len(self.phrases) <= _MOST_PHRASES:
            link = self._link()
            after = after if after == "." or (after == "," and link == "and") else link or after
            if cursor.done:
                break
            if self._query():
                return
            start = cursor.at
            if phrase := self._phrase(after):
                phrase.span, phrase.after, after = cursor.span(start), after, ""
                self.phrases.append(phrase)
                ended_in_phrase = True
            elif self._filler():
                continue
            elif self._is_addressee():
                self.phrases, self._talk, cursor.at = [], 1, len(cursor.words)
            elif self.phrases and not after:
                self._trailing()
            else:
                self._skip_talk()
                ended_in_phrase = False
        if self._ending == "?" and ended_in_phrase:
            self.phrases, cursor.at = [], 0
            self.queries += [] if self._amid_talk else [cursor]

    def _link(self) -> str:
        cursor, link = self._cursor, ""
        while True:
            if cursor.mark(*_COMMAS, "!", "?"):
                link = link or ","
            elif cursor.sees("then", "and") <= cursor.sees("else", "rethink", "for", "beside"):
                return link
            elif cursor.word.plain == "n" and self._is_step():
                return link
            else:
                word = cursor.take("then", "and")
                link = link if link == "," else word

    def _is_step(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        legs, cursor.at = places.steps(cursor), start
        return bool(legs)

    def _query(self) -> bool:
        cursor = self._cursor
        if self._amid_talk or not (length := cursor.sees(*QUERIES)):
            return False
        terse = cursor.sees("help", "ask_orders") == length
        if terse and not cursor.ahead(length).is_mark:  # "help Bob"
            return False
        if not terse and self._ending != "?" and (self.phrases or not cursor.word.plain.isascii()):
            return False
        self.queries.append(cursor)
        return True

    def _phrase(self, after: str) -> Phrase | None:
        cursor, start = self._cursor, self._cursor.at
        before = [*self._earlier, *self.phrases]
        deed = next((one for one in reversed(before) if isinstance(one, Doing)), None)
        if deed and cursor.sees("or") > cursor.sees("else"):
            cursor.take("or")
            return Signal("else")
        if deed and signals(before[-1], "else", "rethink") and (other := likewise(cursor, deed)):
            return other
        if cursor.sees("filler") > max(1, cursor.sees("move", "verb", *_SIGNALS)):
            return None  # "going to attack"
        best, end = None, start
        for reader in (doing, self._signal, lasting, moving, provided):
            cursor.at = start
            phrase = reader(cursor)
            if phrase and cursor.at > end and not self._is_remarked_on(phrase):
                best, end = phrase, cursor.at
        cursor.at = end
        if best:
            best.span = cursor.span(start)
        if best and not after and self.phrases and not self._follows_on(best):
            cursor.at = start
            return None
        return best

    def _follows_on(self, phrase: Phrase) -> bool:
        """With no comma before it, a word such as "up" or "block" may be only more words."""
        before = self._cursor.text[: phrase.span[0]].split()[-1:]
        if isinstance(phrase, Moving) and before and before[0].casefold() in ("on", "at", "по"):
            return False
        if isinstance(phrase, Moving | Doing) and not phrase.firm:
            return (
                not self._idle
                and not isinstance(self.phrases[-1], Moving | Doing)
                or (isinstance(phrase, Doing) and not self._idle and not phrase.doubt)
            )
        return True

    def _signal(self, cursor: Cursor) -> Signal | None:
        start = cursor.at
        tag = cursor.take(*_SIGNALS)
        if not tag:
            return None
        firm = tag in _FIRM_SIGNALS or (tag == "cancel" and "that" not in cursor.since(start))
        return Signal(tag, firm=firm)

    def _is_remarked_on(self, phrase: Phrase) -> bool:
        """ "Fireball is great", "F3 looks safe"."""
        cursor = self._cursor
        if not isinstance(phrase, Moving | Doing) and not signals(phrase, "stay", "wait", "same"):
            return False
        return cursor.sees("comment") > cursor.sees("instead", "if")

    def _filler(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        if cursor.sees("filler") >= max(1, cursor.sees("aside")):
            cursor.take("filler")
            return True
        if cursor.word.is_mark:
            cursor.at += 1
            return True
        if cursor.take("round") and cursor.number() is not None:  # "Round 3:"
            return True
        cursor.at = start
        things = cursor.name(cursor.glossary.things)
        if things == [("unit", cursor.situation.unit.id)]:
            return True
        cursor.at = start
        return self._tells_of_self() and bool(cursor.take("third_person"))

    def _tells_of_self(self) -> bool:
        """Whether the player who was last named is the writer: "Ada nods. She runs to F3"."""
        cursor = self._cursor
        if not cursor.sees("third_person"):
            return False
        before = cursor.text[: cursor.word.start]
        places = {seat: before.rfind(name) for seat, name in cursor.glossary.players.items()}
        return places.get(cursor.situation.unit.id, -1) == max(places.values(), default=0) >= 0

    def _is_addressee(self) -> bool:
        """Go to F3, Rolf!"""
        cursor, start = self._cursor, self._cursor.at
        if not (self._amid_talk and self.phrases) or cursor.ahead(-1).plain in ("and", "or", "и"):
            return False
        things = cursor.name(cursor.glossary.things)
        ends, cursor.at = cursor.word.plain in ("", "!"), start
        return ends and any(key in cursor.glossary.players for _, key in things)

    def _trailing(self) -> None:
        """Words after a phrase: a reason for it, or a flourish."""
        cursor, start = self._cursor, self._cursor.at
        if cursor.take("reason", "with"):
            doubts = cursor.ahead(-1).plain in ("not", "не", "before", "after", "once", "после")
            while not self._at_break() and not cursor.sees(
                "if", "unless", "else", "then", "always"
            ):
                if cursor.sees("and") and cursor.word.plain.isalpha():
                    break
                cursor.at += 1
            if doubts:
                self.unread.append(cursor.since(start))
            return
        cursor.at += 1
        self._idle += 1
        if cursor.ahead(-1).plain.isdecimal() or cursor.ahead(-1).plain in ("or", "или"):
            while not self._at_break() and cursor.joined(0):
                cursor.at += 1
            self.unread.append(cursor.since(start - cursor.joined(start - cursor.at)))

    def _at_break(self) -> bool:
        return self._cursor.done or self._cursor.word.plain in _COMMAS | _STOPS

    def _skip_talk(self) -> None:
        """To the next place at which the writer may be giving an order of their own."""
        cursor, start = self._cursor, self._cursor.at
        self._talk += 1
        # A name opens advice, or tells what another does.
        aside = bool(cursor.name(cursor.glossary.things)) and not self.phrases
        while not cursor.done:
            aside = aside or bool(cursor.sees("aside"))
            cursor.at += cursor.sees("aside") or (cursor.at == start or not self._at_break())
            if aside and self._at_break() and not cursor.done:
                denial = cursor.words[start].plain in ("don", "dont", "not", "do", "не", "can")
                cursor.at += 1
                if denial or self.phrases or cursor.sees("myself", "else"):
                    cursor.at -= 1
                    break
            elif self._at_break() or (not aside and self._resumes()):
                break
            elif cursor.ahead(-1).plain in ("so", "and", "but") and cursor.sees("myself"):
                break
        if any(self._is_orderly(at) for at in range(start, cursor.at)):
            self.unread.append(cursor.since(start).strip(" ,.!?"))

    def _resumes(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        if cursor.sees("myself", "then", "else") or cursor.word.plain in ("and", "so", "и"):
            return True
        cursor.at -= 1
        is_noun = cursor.sees("naming") or cursor.name(cursor.glossary.things)
        cursor.at = start
        if is_noun or not cursor.sees("verb", "move"):
            return False
        phrase = doing(cursor) or moving(cursor)
        exact = any(map(str.isdecimal, cursor.since(start)))
        cursor.at = start
        return phrase is not None and phrase.firm and (exact or not self._amid_talk)

    def _is_orderly(self, at: int) -> bool:
        cursor, start = self._cursor, self._cursor.at
        cursor.at = at
        found = places.square(cursor) or cursor.sees("verb") or cursor.name(cursor.glossary.actions)
        found = found or (cursor.name(cursor.glossary.things) and cursor.word.plain.isdecimal())
        cursor.at = start
        return bool(found)
