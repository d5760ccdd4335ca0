"""Reads a character, or changes to one. Most names say what they are, so heads are optional."""

import re
from collections import Counter
from dataclasses import fields

from moderator.engine.orders import Illegal, Unreadable
from moderator.games.d100.book import Book
from moderator.games.d100.building import creation, inventory, traits
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.orders import naming, stances
from moderator.games.d100.orders.request import Request, match
from moderator.games.d100.sheet import ABILITIES, SKILLS, Sheet

_HEADS = (
    "anew", "scores", "open", "traits", "cards", "slot", "unslot", "learn", "main", "off", "wear",
    "gear", "carry", "drop", "quick", "base",
)  # fmt: skip
_LISTS = ("traits", "cards", "quick")  # whose head begins the list afresh
_COMMA = re.compile(r",(?![^()]*\))| (?:and|и|&) ", re.IGNORECASE)
_COUNTS = (
    re.compile(r"(?P<count>\d{1,3}) ?[x×х]? (?P<name>\D+)", re.IGNORECASE),
    re.compile(r"(?P<name>\D+?) ?(?: [xх]|[×*]) ?(?P<count>\d{1,3})", re.IGNORECASE),
)
_SCORE = re.compile(r"\D+\d+%?")
_NUMBER_FIRST = re.compile(r"(\d+) (\D+?)(?= \d|$)")
_DASHED = re.compile(r"^(\w+(?: \w+)?) [-—] ")
_ALL = 999


def counted(text: str) -> tuple[str, int | None]:
    found = next(filter(None, (form.fullmatch(text) for form in _COUNTS)), None)
    return (found["name"], int(found["count"])) if found else (text, None)


class Reader:
    """Alters the draft, and leaves in the request what is no part of a character."""

    def __init__(self, book: Book, request: Request, draft: Draft) -> None:
        self._book, self._request, self.draft = book, request, draft
        self._is_new, self._is_first = request.state.is_prologue, draft == Draft()
        self._named = Counter[tuple[str, str]]()  # how often, under each head
        self._wares = naming.of(book, inventory.wares(book))
        self._scores = naming.of(book, (*ABILITIES, *SKILLS, *book.talents))
        self._cards = naming.of(book, book.cards)
        self._people = naming.of(book, (*book.characters, *book.ancestries))

    def read(self) -> bool:
        """Gives whether any of it was a character's. Raises `OrderError`."""
        request, heard = self._request, False
        sentences, left, head = request.sentences, list[str](), ""
        request.sentences = []
        for sentence in sentences:
            if sentence.endswith("?") or stances.is_one(sentence):
                left.append(sentence)
                continue
            for clause in filter(None, (one.strip(" .!") for one in _COMMA.split(sentence))):
                head, rest = self._headed(_DASHED.sub(r"\1: ", clause), head)
                if not rest or self._take(head, rest):
                    heard = True
                elif head and head != "base" and not stances.is_one(clause):
                    raise naming.unknown(rest, self._names(head), "thing")
                elif match("filler", clause) is None:
                    left.append(clause)
            head = head if sentence.endswith(":") else ""
        request.sentences = left
        if self._is_new and self.draft.base is None:  # so that the receipt says whom it alters
            self.draft.base = self._dealt or None
        return heard

    @property
    def _dealt(self) -> str:
        """The ready character in the seat, if it is one."""
        origin = self._request.unit.sheet.origin
        return origin if origin in self._book.characters else ""

    @property
    def _sheet(self) -> Sheet:
        sheet = self._request.unit.sheet
        return creation.base(self._book, sheet, self.draft) if self._is_new else sheet

    def _headed(self, clause: str, head: str) -> tuple[str, str]:
        for one in _HEADS:
            if (found := match(f"head.{one}", clause)) is not None:
                if one == "anew":
                    self._begin("")
                elif one in _LISTS:
                    setattr(self.draft, one, [])
                return "" if one == "anew" else one, found.get("rest", "")
        return head, clause

    def _begin(self, base: str) -> None:
        if not self._is_new:
            raise Illegal("built_already")
        if not self._is_first:  # within one message, the order of its clauses should not matter
            for field in fields(Draft):
                setattr(self.draft, field.name, getattr(Draft(), field.name))
        self.draft.base, self._is_first = base, True

    def _names(self, head: str) -> naming.Names:
        if head in ("scores", "open"):
            return {**self._scores, **self._people}
        if head in ("cards", "slot", "unslot", "learn"):
            return self._cards
        if head == "traits":
            return traits.every_name()
        if head == "base":
            return self._people
        if head:
            return {**self._wares, **self._cards, **self._people}
        return {**self._people, **self._wares, **self._cards, **traits.every_name()}

    def _take(self, head: str, text: str) -> bool:
        if scores := self._read_scores(text):
            self._set(scores)
            return True
        if head in ("main", "off", *_LISTS) and match("nothing", text) is not None:
            setattr(self.draft, head, [] if head in _LISTS else "")
            return True
        if not (head or self._is_new):
            return False
        name, count = counted(text)
        key, magic = naming.find(name, self._names(head)), ""
        if key is None and self._is_new:
            key, magic = self._specialised(name)
        if key is None and head and self._is_new and naming.find(name, self._names("")):
            return self._take("", text)
        if key:
            self._named[head, key] += 1 if count is None else count
            self._file(head, key, count, magic)
        return key is not None

    def _read_scores(self, text: str) -> list[tuple[str, int]]:
        """None, unless the whole of it is scores."""
        text = _NUMBER_FIRST.sub(r"\2 \1", text) if text[0].isdigit() else text
        pieces = _SCORE.findall(text)
        if "".join(pieces) != text:
            return []
        scores, sheet = [], self._sheet
        now = {**sheet.abilities, **sheet.skills, **sheet.talents}
        for piece in pieces:
            found = match("score", piece.strip(" /|"))
            name = found and naming.find(found["name"], self._scores)
            if not (found and name):
                return []
            number, sign = int(found["number"]), 1 if found["by"] else -bool(found["less"])
            start = (self.draft.scores if self._is_new else {}).get(name, now.get(name, 0))
            scores.append((name, max(0, start + sign * number) if sign else number))
        return scores

    def _set(self, scores: list[tuple[str, int]]) -> None:
        talents = [key for key, _ in scores if key in self._book.talents]
        if talents and not self._is_new:
            raise Illegal("talent_by_host", kind=talents[0])
        if self._is_new and self._dealt and self.draft.base is None and len(talents) < len(scores):
            self.draft.base = ""
        self.draft.scores.update(scores)

    def _specialised(self, text: str) -> tuple[str | None, str]:
        """A weapon and its magic, in either order: "void wand", "wand of void"."""
        magics = naming.of(self._book, self._book.magics)
        words = [one for one in naming.plain(text).split() if match("joint", one) is None]
        for cut in range(1, len(words)):
            halves = " ".join(words[:cut]), " ".join(words[cut:])
            for weapon, magic in (halves, halves[::-1]):
                key, kind = naming.find(weapon, self._wares), naming.find(magic, magics)
                if key and kind and key in self._book.weapons:
                    return key, kind
        return None, ""

    def _file(self, head: str, key: str, count: int | None, magic: str) -> None:
        book, draft = self._book, self.draft
        total = self._named[head, key]
        if head == "traits" or key not in (*book.entries, *ABILITIES, *SKILLS):
            self._file_trait(key)
        elif key in book.characters:
            self._begin(key)
        elif key in book.ancestries:
            if not self._is_new:
                raise Illegal("built_already")
            draft.ancestry = key
        elif key in self._scores:
            if not (head == "open" and key in SKILLS) or self._is_new:
                raise Unreadable("no_score", kind=key)
            draft.scores[key] = max(draft.scores.get(key, 1), self._sheet.skills.get(key, 1))
        elif key in book.cards:
            self._file_card(head, key, total, count)
        elif head == "drop":
            self._drop(key, _ALL if count is None else count)
        else:
            self._file_ware(head, key, total, magic)

    def _file_trait(self, key: str) -> None:
        if not self._is_new:
            raise Illegal("built_already")
        self.draft.traits = list(dict.fromkeys([*(self.draft.traits or ()), key]))

    def _file_card(self, head: str, key: str, total: int, count: int | None) -> None:
        draft = self.draft
        if head == "learn" and not self._is_new:
            draft.learn = {k: n for k, n in {**draft.learn, key: total}.items() if n}
            return
        cards = Counter(self._sheet.cards if draft.cards is None else draft.cards)
        if head in ("unslot", "drop"):
            if not cards[key] and key not in self._sheet.cards:
                raise Illegal("not_slotted", ware=key)
            cards[key] = max(0, cards[key] - count) if count else 0
        else:
            cards[key] = max(cards[key], total) if count is None else total
        draft.cards = list(cards.elements())

    def _drop(self, key: str, count: int) -> None:
        draft, has = self.draft, inventory.counts(self._sheet)[key]
        was_named = key in (draft.main, draft.off, *draft.wear, *draft.carry, *(draft.quick or ()))
        if not (has or was_named):
            raise Illegal("not_carried", ware=key)
        draft.main, draft.off = (None if one == key else one for one in (draft.main, draft.off))
        draft.wear = [one for one in draft.wear if one != key]
        draft.quick = draft.quick and [one for one in draft.quick if one != key]
        draft.carry.pop(key, None)
        if has:
            draft.drop[key] = min(count, has)

    def _file_ware(self, head: str, key: str, total: int, magic: str) -> None:
        book, draft = self._book, self.draft
        draft.drop.pop(key, None)
        has_weapon = any(h == "main" or (k != key and k == draft.main) for h, k in self._named)
        if head == "quick" and key in book.supplies:
            draft.quick = [*(k for k in draft.quick or () if k != key), *[key] * total]
        elif head != "carry" and (key in book.armours or key in book.apparel):
            rivals = book.armours if key in book.armours else [key]
            draft.wear = [*(one for one in draft.wear if one not in rivals), key]
        elif head != "carry" and (key in book.shields or (head == "off" and key in book.weapons)):
            draft.off = key
        elif key in book.weapons and (head == "main" or not (head == "carry" or has_weapon)):
            draft.main, draft.magic = key, magic
        elif self._is_new:
            draft.carry[key] = total
        else:
            raise Illegal("has_it" if inventory.counts(self._sheet)[key] else "no_shop", ware=key)
