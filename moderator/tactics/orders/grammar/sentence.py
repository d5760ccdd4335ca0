"""One sentence, as phrases and talk."""

from moderator.tactics.orders.grammar import places, remarks, talk
from moderator.tactics.orders.grammar.conditions import provided
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.deeds import doing, likewise, reaimed
from moderator.tactics.orders.grammar.durations import lasting, unclear_end
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.moves import moving
from moderator.tactics.orders.grammar.phrases import (
    Doing,
    Lasting,
    Moving,
    Phrase,
    Provided,
    Signal,
    signals,
)
from moderator.tactics.orders.grammar.waiting import waiting

QUERIES = (
    *("help", "ask_orders", "ask_reach", "ask_view", "ask_targets"),
    *("ask_sight", "ask_way", "ask_place", "ask_whether"),
)
MOST_PHRASES = 40

_MOST_IDLE_WORDS = 3  # after an order that has no number to show that it is one
_FIRM_SIGNALS = ("stay", "same_again", "same_move", "same_deed", "cancel_move", "cancel_deed")
_SIGNALS = (*_FIRM_SIGNALS, *remarks.EVERYDAY_SIGNALS, "else", "instead", "rethink", "cancel")


class Sentence:
    def __init__(self, cursor: Cursor, amid_talk: bool, earlier: list[Phrase]) -> None:
        self._cursor, self._amid_talk, self._earlier = cursor, amid_talk, earlier
        self.phrases: list[Phrase] = []
        self.queries: list[Cursor] = []  # each at the start of its question
        self.unread: list[str] = []  # talk that has the look of an order
        self._talks = self._goes_on = False
        self._ending = cursor.words[-1].plain
        self._read()

    @property
    def is_plain(self) -> bool:
        """Nothing in it but phrases, and no cheer."""
        cheer = self._ending == "!" and self._amid_talk
        return not (self._talks or cheer or any(phrase.idle for phrase in self.phrases))

    @property
    def is_firm(self) -> bool:
        lasts = any(isinstance(phrase, Lasting) for phrase in self.phrases)
        if lasts and any(signals(phrase, "same", "repeat") for phrase in self.phrases):
            return True
        tests = any(isinstance(one, Provided) and not one.doubt for one in self.phrases)
        if tests and self.is_plain and any(isinstance(one, Doing) for one in self.phrases):
            return True
        return any(phrase.firm and self._stands_out(phrase) for phrase in self.phrases)

    @property
    def wording(self) -> str:
        """From its first move or action to its end."""
        starts = [one.span[0] for one in self.phrases if _is_pointed(one)]
        return self._cursor.text[starts[0] : self._cursor.words[-1].end] if starts else ""

    def _stands_out(self, phrase: Phrase) -> bool:
        text = self._cursor.text[slice(*phrase.span)]
        if isinstance(phrase, Doing | Moving) and any(map(str.isdecimal, text)):
            if not isinstance(phrase, Moving) or len(self.phrases) > 1 or self._goes_on:
                return True
            lone = len(text.split()) == 1 == len(phrase.legs)
            return not ((phrase.idle and not phrase.verb) or (lone and self._talks))
        found = phrase.mention if isinstance(phrase, Doing) else None
        aimed = found is not None and not found.plural and not found.unknown
        if aimed or (isinstance(phrase, Moving) and not phrase.doubt):
            return phrase.idle <= _MOST_IDLE_WORDS
        calm = not phrase.idle and self._ending != "!"
        return calm and (isinstance(phrase, Doing) or not self._talks)

    def _read(self) -> None:
        cursor, after, ends_in_phrase = self._cursor, ".", False
        while len(self.phrases) <= MOST_PHRASES:
            link = _link(cursor)
            after = after if after == "." or (after, link) == (",", "and") else link or after
            if cursor.done:
                break
            if self._sees_query():
                self.queries.append(cursor)
                return
            if remarks.is_for_later(cursor, self.phrases):
                start, cursor.at = cursor.at, len(cursor.words)
                self.unread.append(cursor.since(start).strip(" !?"))
            elif phrase := self._phrase(after):
                phrase.after, after, ends_in_phrase = after, "", True
                self.phrases.append(phrase)
            elif self._amid_talk and self.phrases and remarks.addressee(cursor):
                self.phrases, self._talks = [], True
            elif not talk.filler(cursor):
                ends_in_phrase = self._pass_over(after)
        if self._ending == "?" and ends_in_phrase:
            self.phrases, cursor.at = [], 0
            self.queries += [] if self._amid_talk else [cursor]

    def _sees_query(self) -> bool:
        cursor = self._cursor
        if self._amid_talk or not (length := cursor.sees(*QUERIES)):
            return False
        if cursor.sees("help", "ask_orders") == length:
            return cursor.ahead(length).is_mark  # but not "help Bob"
        # Without its question mark, Russian may be making a statement.
        return self._ending == "?" or (not self.phrases and cursor.word.plain.isascii())

    def _phrase(self, after: str) -> Phrase | None:
        cursor, start = self._cursor, self._cursor.at
        phrase = self._elliptical() or self._longest()
        if phrase and not after and self.phrases and not self._follows_on(phrase, start):
            cursor.at, phrase = start, None
        if phrase:
            phrase.span = cursor.span(start)
        return phrase

    def _elliptical(self) -> Phrase | None:
        """What leans on the phrase before: "or slime 2", "else the north one", "to F3; slime 2"."""
        cursor, before = self._cursor, [*self._earlier[-MOST_PHRASES:], *self.phrases]
        if self.phrases and cursor.sees("no") and cursor.ahead(1).plain in talk.COMMAS:
            cursor.take("no")
            return Signal("rethink")
        deed = next((one for one in reversed(before) if isinstance(one, Doing)), None)
        last = self.phrases[-1] if self.phrases else None
        if isinstance(last, Moving) and last.firm and not last.idle:
            return _foe_alone(cursor, deed)
        if deed is None:
            changes = isinstance(last, Signal) and last.tag in ("same", "instead", "rethink")
            return reaimed(cursor, sure=not signals(last, "rethink")) if changes else None
        if cursor.sees("or") > cursor.sees("else"):
            cursor.take("or")
            return Signal("else")
        conditional = last is deed and cursor.peek(
            lambda _: likewise(cursor, deed) and cursor.sees("if")
        )
        return (
            likewise(cursor, deed)
            if conditional or signals(before[-1], "else", "rethink")
            else None
        )

    def _longest(self) -> Phrase | None:
        cursor, start = self._cursor, self._cursor.at
        if cursor.sees("filler") > max(1, cursor.sees("move", "verb", "this_and_next", *_SIGNALS)):
            going = cursor.peek(moving)
            if not (going and going.firm):
                return None  # "going to attack", but not "going to E3"
        best, end = None, start
        # Of equals the first is taken, and "stand my ground" is not to stand up.
        foremost = (_signal, doing) if cursor.sees("stay") > 1 else (doing, _signal)
        for reader in (*foremost, _rejected, waiting, lasting, moving, provided):
            phrase = reader(cursor)
            longer = phrase if cursor.at > end else None
            if longer and not remarks.is_remark(cursor, longer, start, self._amid_talk):
                best, end = longer, cursor.at
            cursor.at = start
        cursor.at = end
        return best or (unclear_end(cursor) if self.phrases else None)

    def _follows_on(self, phrase: Phrase, start: int) -> bool:
        """With no comma before it, a word such as "up" or "block" may be only more words."""
        last, cursor = self.phrases[-1], self._cursor
        if signals(last, "else") and not last.idle:
            return True
        if isinstance(phrase, Moving):
            if last.idle and cursor.peek(lambda _: cursor.follows("at"), start - cursor.at):
                return False
            return phrase.firm or not (last.idle or isinstance(last, Moving | Doing))
        return not isinstance(phrase, Doing) or phrase.firm or not (last.idle or phrase.doubt)

    def _pass_over(self, after: str) -> bool:
        """Pass words that are no phrase. Gives whether they only trail the last one."""
        cursor, start = self._cursor, self._cursor.at
        if self.phrases and not after and remarks.only_opens_talk(cursor, self.phrases):
            opening = self.phrases.pop()
            after = opening.after or ","
            if _is_pointed(opening):
                self.unread.append(cursor.text[slice(*opening.span)])
        if not self.phrases or after:
            self._goes_on |= after == "then"
            self._talks = True
            talk.skip_talk(cursor, self._amid_talk, bool(self.phrases))
            places_passed = range(start - cursor.at, 0)
            notable = after == "then" or any(
                cursor.peek(talk.looks_like_order, back) for back in places_passed
            )
            # Where all should be order, what follows one may be a part that was not understood.
            follows = self.phrases and not self._amid_talk and cursor.words[start - 1].plain != "("
            notable |= bool(follows) and cursor.at - start > 1
            notable |= after == "and" and cursor.words[start].plain.isdecimal()  # "slime 1 and 2"
        else:
            notable = bool(cursor.sees("caveat") or cursor.peek(talk.looks_like_order))
            notable |= cursor.word.plain.isdecimal()
            notable |= bool(cursor.sees("for") and cursor.peek(Cursor.named_actions, 1))
            if talk.skip_reason(cursor):
                self.phrases[-1].idle += _lacks_aim(self.phrases[-1])  # "Bang for your buck"
            else:
                cursor.at += cursor.extent(places.square) or 1
                self.phrases[-1].idle += 1
            self.phrases[-1].idle_end = cursor.span(start)[1]
        if notable:
            self.unread.append(cursor.since(start).strip(" ,.!?"))
        return not after


def _is_pointed(phrase: Phrase) -> bool:
    if isinstance(phrase, Moving):
        return not phrase.is_bare
    return isinstance(phrase, Doing) and not phrase.hunch


def _lacks_aim(phrase: Phrase) -> bool:
    if not isinstance(phrase, Doing) or phrase.mention or phrase.trail:
        return False
    return any(action.wants_aim for action in phrase.actions)


def _link(cursor: Cursor) -> str:
    """Pass what joins two phrases, and give the strongest of it."""
    link = ""
    while True:
        if cursor.mark(*talk.COMMAS, "!", "?"):
            link = ","
            continue
        length = cursor.sees("then", "and")
        if length <= cursor.sees("else", "rethink", "for", "beside") or cursor.peek(places.steps):
            return link
        word = cursor.take("then", "and")
        link = link or word


def _signal(cursor: Cursor) -> Signal | None:
    # "Scratch that" may be said of anything.
    firm = cursor.sees(*_FIRM_SIGNALS, "cancel") > cursor.sees("cancel_that")
    tag = cursor.take(*_SIGNALS, "cancel_that").removesuffix("_that")
    return Signal(tag, firm=firm and tag in (*_FIRM_SIGNALS, "cancel")) if tag else None


@tentative
def _rejected(cursor: Cursor) -> Signal | None:
    """With what is not to be done: "instead of attacking the wolf"."""
    if not cursor.take("instead_of"):
        return None
    if doing(cursor):
        return Signal("instead_of_deed")
    move = moving(cursor)
    if not move:
        mention(cursor)
    return Signal("instead_of_move" if move and move.verb else "instead")


@tentative
def _foe_alone(cursor: Cursor, earlier: Doing | None) -> Doing | None:
    found, situation = mention(cursor, bare=True), cursor.situation
    if not (found and found.units and found.text[-1].isdecimal() and talk.at_break(cursor)):
        return None
    unit = situation.known.units.get(found.units[0])
    weapons = earlier.actions if earlier else situation.owned("attack")
    is_foe = unit and unit.side != situation.unit.side and not found.text.isdecimal()
    return Doing(weapons, found, firm=True) if is_foe and weapons else None
