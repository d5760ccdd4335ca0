"""What players write to the bot besides orders: requests, courtesies and questions for the host."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from moderator.reading import enquiry_words
from moderator.reading.enquiry_words import Topic

_SENTENCE = re.compile(r"[^\n]+?(?:[.!?](?=\s)|$)", re.MULTILINE)
_AND = re.compile(r"(?i)[,;&+]|\s(?:and|и)\s")
_CLAUSE_END = re.compile(r"(?i)[,;.!\n]|\s(?:and|then|but|и|а|но|[—–-])\s")
_INTERJECTION = re.compile(
    r"(?i)\W*(?:(?:oh|but|ok),? )?(?:wait|hold on|hang on|стоп|(?:погоди|подожди)(?:те)?),"
)
_LONGEST = 120  # characters of a request
_PLAIN_WORDS = "help role status orders votes deadline помощь роль статус приказы голоса дедлайн"
_LATIN, _RUSSIAN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.", "йцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN + _RUSSIAN, _RUSSIAN + _LATIN)


@dataclass(frozen=True)
class Enquiry:
    topics: list[Topic]
    rest: str  # the text without the sentences that ask for them

    @property
    def is_general(self) -> bool:
        """Whether it only asks, and so can be answered for any game."""
        return bool(self.topics) and is_courtesy(self.rest)


@dataclass(frozen=True)
class Cancellation:
    everything: bool
    which: str  # the words for one order, if any

    @property
    def is_vague(self) -> bool:
        """As "cancel that" is, or "cancel my last order"."""
        return enquiry_words.ANY_ORDER.fullmatch(self.which) is not None


def read(text: str, is_order: Callable[[str], bool] = lambda sentence: False) -> Enquiry:
    """A request is a sentence of its own. `is_order` saves one that is also a name or an action."""
    if enquiry_words.HELLO.fullmatch(plain(text)) or text.strip() == "?":
        return Enquiry([], text) if is_order(text) else Enquiry(["help"], "")
    topics: list[Topic] = []
    # "Wait" is an order in most games, but not in "wait, what's the score?".
    if (found := _INTERJECTION.match(text)) and any(map(asks, sentences(text[found.end() :])[:1])):
        text = text[found.end() :]

    def without_request(sentence: re.Match[str]) -> str:
        found = _topics(sentence[0].strip())
        if not found or is_order(sentence[0]):
            return sentence[0]
        topics.extend(found)
        return ""

    rest = _SENTENCE.sub(without_request, text)
    return Enquiry(list(dict.fromkeys(topics)), rest.strip())


def is_courtesy(text: str) -> bool:
    """Thanks, "ok" or a smiley. Not "yes" or "no", which answer something."""
    return len(text) <= _LONGEST and enquiry_words.COURTESY.fullmatch(plain(text)) is not None


def cancellation(text: str) -> Cancellation | None:
    """Only if that is all that is said: "cancel, defend" gives a new order."""
    if len(text) > _LONGEST or "?" in text:
        return None
    said = [one for one in _CLAUSE_END.split(text) if not is_courtesy(one)]
    found = enquiry_words.CANCEL.fullmatch(plain(said[0])) if len(said) == 1 else None
    return found and Cancellation(bool(found["all"]), found["which"] or "")


def for_host(text: str) -> str | None:
    """What follows "ask:". It is empty if the writer means their message before."""
    found = enquiry_words.FOR_HOST.fullmatch(text)
    if found is None:
        return None
    return "" if is_courtesy(found["text"]) else found["text"].strip()


def asks(text: str) -> bool:
    """Not everyone types the question mark."""
    return "?" in text or any(
        enquiry_words.QUESTION.match(plain(one[:_LONGEST])) for one in sentences(text)
    )


def wants_explained(text: str) -> bool:
    """Whether it is all one plea, such as "explain Defend", whose action is no order."""
    is_plea = enquiry_words.WANTS_EXPLAINED.match(plain(text[:_LONGEST])) is not None
    return is_plea and all(map(is_courtesy, sentences(text)[1:]))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def clauses(text: str) -> list[str]:
    return [part.strip() for one in sentences(text) for part in one.split(", ")]


def plain(text: str) -> str:
    """Only the words, in lower case."""
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold().replace("ё", "е"))))


def _topics(sentence: str) -> list[Topic]:
    if len(sentence) > _LONGEST or sentence.endswith(":"):  # "My orders:" is a heading
        return []
    if topic := _topic(sentence):
        return [topic]
    parts = [_topic(part) for part in _AND.split(sentence) if not is_courtesy(part)]
    return [] if None in parts else [topic for topic in parts if topic]


def _topic(text: str) -> Topic | None:
    words = _mended(text)
    return next(
        (topic for topic, one in enquiry_words.REQUESTS.items() if one.fullmatch(words)), None
    )


def _mended(text: str) -> str:
    """A lone word may have a slip in it, or have been typed in the other keyboard layout."""
    words = plain(text)
    other_layout = text.strip(" /!?").casefold().translate(_OTHER_LAYOUT)
    for meant in _PLAIN_WORDS.split():
        if meant == other_layout or _is_slip(words.removeprefix("my "), meant):
            return meant
    return words


def _is_slip(word: str, meant: str) -> bool:
    """One wrong letter makes another word of a short one: "hold", "rope"."""
    is_near = OSA.distance(word, meant, score_cutoff=1) <= 1
    return is_near and (len(meant) > 5 or sorted(word) == sorted(meant))
