"""Where in a draft each name belongs, given the head that it came under. Raises `OrderError`."""

from collections import Counter
from dataclasses import fields

from moderator.engine.orders import Illegal, Unreadable
from moderator.games.d100.book import Book
from moderator.games.d100.building import creation, inventory
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.sheet import ABILITIES, SKILLS, Sheet

LISTS = ("traits", "cards", "quick")  # whose head begins the list afresh, once in a message

_ALL = 999


class Edit:
    """What one message does to a draft."""

    def __init__(self, book: Book, seated: Sheet, draft: Draft, is_new: bool) -> None:
        self._book, self._seated, self.draft, self.is_new = book, seated, draft, is_new
        self._is_first = draft == Draft()
        self._named = Counter[tuple[str, str]]()  # how often, under each head
        self._afresh: set[str] = set()

    @property
    def dealt(self) -> str:
        """The ready character in the seat, if it is one."""
        origin = self._seated.origin
        return origin if origin in self._book.characters else ""

    @property
    def _sheet(self) -> Sheet:
        sheet = self._seated
        return creation.base(self._book, sheet, self.draft) if self.is_new else sheet

    def begin(self, base: str) -> None:
        if not self.is_new:
            raise Illegal("built_already")
        if not self._is_first:  # within one message, the order of its clauses should not matter
            for field in fields(Draft):
                setattr(self.draft, field.name, getattr(Draft(), field.name))
        self.draft.base, self._is_first = base, True

    def set_scores(self, scores: list[tuple[str, int, int]]) -> None:
        talents = [key for key, *_ in scores if key in self._book.talents]
        if talents and not self.is_new:
            raise Illegal("talent_by_host", kind=talents[0])
        is_afresh = any(key not in talents and not sign for key, _, sign in scores)
        if self.is_new and self.dealt and self.draft.base is None and is_afresh:
            self.draft.base = ""
        sheet = self._sheet
        now = {**sheet.abilities, **sheet.skills, **sheet.talents}
        now |= self.draft.scores if self.is_new else {}
        for key, number, sign in scores:
            self.draft.scores[key] = max(0, now.get(key, 0) + sign * number) if sign else number

    def file(self, head: str, key: str, count: int | None, magic: str) -> None:
        book, draft = self._book, self.draft
        if head in LISTS and head not in self._afresh:
            self._afresh.add(head)
            setattr(draft, head, [])
        self._named[head, key] += 1 if count is None else count
        total = self._named[head, key]
        if head == "traits" or key not in (*book.entries, *ABILITIES, *SKILLS):
            self._file_trait(key)
        elif key in book.characters:
            self.begin(key)
        elif key in book.ancestries:
            if not self.is_new:
                raise Illegal("built_already")
            draft.ancestry = key
        elif key in (*ABILITIES, *SKILLS, *book.talents):
            if not (head == "open" and key in SKILLS) or self.is_new:
                raise Unreadable("no_score", kind=key)
            draft.scores[key] = max(draft.scores.get(key, 1), self._sheet.skills.get(key, 1))
        elif key in book.cards:
            self._file_card(head, key, total, count)
        elif head == "drop":
            self._drop(key, _ALL if count is None else count)
        else:
            self._file_ware(head, key, total, magic)

    def unarmour(self) -> None:
        self.draft.wear = [key for key in self.draft.wear if key not in self._book.armours]
        if armour := self._sheet.armour:
            self._drop(armour.key, 1)

    def _file_trait(self, key: str) -> None:
        if not self.is_new:
            raise Illegal("built_already")
        self.draft.traits = list(dict.fromkeys([*(self.draft.traits or ()), key]))

    def _file_card(self, head: str, key: str, total: int, count: int | None) -> None:
        draft = self.draft
        if head == "learn" and not self.is_new:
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

    def _has_rival(self, key: str) -> bool:
        """Whether this message has put another in its place already, so that it is a spare."""
        book, draft = self._book, self.draft
        places = (
            (book.weapons, [draft.main]),
            (book.shields, [draft.off]),
            (book.armours, draft.wear),
        )
        rivals = (k for sort, used in places if key in sort for k in used if k in sort and k != key)
        return not {k for _, k in self._named}.isdisjoint(rivals)

    def _file_ware(self, head: str, key: str, total: int, magic: str) -> None:
        book, draft = self._book, self.draft
        is_used = head != "carry" and not self._has_rival(key)
        is_main = is_used and key in book.weapons and head != "off"
        if magic and not is_main:
            raise Illegal("one_heirloom", ware=key)
        draft.drop.pop(key, None)
        if self.is_new and total > 1 and head != "quick":
            draft.carry[key] = total
        if head == "quick" and key in book.supplies:
            draft.quick = [*(k for k in draft.quick or () if k != key), *[key] * total]
        elif is_used and (key in book.armours or key in book.apparel):
            rivals = book.armours if key in book.armours else [key]
            draft.wear = [*(one for one in draft.wear if one not in rivals), key]
        elif (is_used and key in book.shields) or (head == "off" and key in book.weapons):
            draft.off = key
        elif is_main:
            draft.main, draft.magic = key, magic
        elif self.is_new:
            draft.carry[key] = total
        else:
            raise Illegal("has_it" if inventory.counts(self._sheet)[key] else "no_shop", ware=key)
