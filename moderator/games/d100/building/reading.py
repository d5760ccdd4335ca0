"""Reads a character, or changes to one. Most names say what they are, so heads are optional."""

from moderator.engine.orders import Unreadable
from moderator.games.d100.book import Book
from moderator.games.d100.building import clauses, inventory, traits
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.building.editing import LISTS, Edit
from moderator.games.d100.orders import naming, stances
from moderator.games.d100.orders.phrasing import counted, match
from moderator.games.d100.orders.request import Request
from moderator.games.d100.sheet import ABILITIES, SKILLS

_HEADS = (
    "anew", "scores", "open", "traits", "cards", "slot", "unslot", "learn", "main", "off", "wear",
    "gear", "carry", "drop", "quick", "swap", "base",
)  # fmt: skip


class Reader:
    """Alters the draft, and leaves in the request what is no part of a character."""

    def __init__(self, book: Book, request: Request, draft: Draft) -> None:
        self._book, self._request, self.draft = book, request, draft
        self._is_new = request.state.is_prologue
        self._edit = Edit(book, request.unit.sheet, draft, self._is_new)
        self.asides: list[str] = []  # the labels of what is no choice of the player's
        self.is_heard = False
        self.scored = 0  # how many scores this message gives
        self.is_manifold = False  # it has more than one clause
        self._wares = naming.of(book, inventory.wares(book))
        self._scores = naming.of(book, (*ABILITIES, *SKILLS, *book.talents))
        self._cards = naming.of(book, book.cards)
        self._people = naming.of(book, (*book.characters, *book.ancestries))

    def read(self) -> None:
        """Raises `Illegal`. An unknown name costs only its own clause."""
        request, head = self._request, ""
        others = [one for one in request.sentences if one.endswith("?") or stances.is_one(one)]
        sentences = [one for one in request.sentences if one not in others]
        request.sentences = others
        self.is_manifold = sum(1 for one in sentences for _ in clauses.of(one)) > 1
        for sentence in sentences:
            if story := match("story", sentence):
                self.asides.append(story["label"])
                continue
            for clause in clauses.of(sentence):
                if match("filler", clause) is None and not self._is_aside(clause):
                    head = self._read_clause(clause, head)
            head = head if sentence.endswith(":") else ""
        if self._is_new and self.draft.base is None:  # so that the receipt says whom it alters
            self.draft.base = self._edit.dealt or None

    def _read_clause(self, clause: str, head: str) -> str:
        """Gives the head that the next clause is under."""
        head, rest = self._headed(clause, head)
        try:
            if not rest:
                self.is_heard |= not head
            elif self._take(head, rest):
                self.is_heard = True
            elif head and head != "base" and not stances.is_one(clause):
                raise naming.unknown(rest, self._names(head), "thing")
            else:
                self._request.sentences.append(clause)
        except Unreadable as error:
            self._request.refusals.append(error)
        return head

    def _is_aside(self, clause: str) -> bool:
        found = match("aside", clause)
        if found is None or naming.find(found["rest"], self._people):
            return False
        self.asides.append(found["label"])
        return True

    def _headed(self, clause: str, head: str) -> tuple[str, str]:
        if match("keep", clause) is not None and self._edit.dealt:
            self._edit.begin(self._edit.dealt)
            return "", ""
        for one in _HEADS:
            if (found := match(f"head.{one}", clause)) is not None:
                if one == "anew":
                    self._edit.begin("")
                return "" if one == "anew" else one, found.get("rest", "")
        return head, clause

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
        if head == "swap":
            return self._swap(text)
        if head == "cards" and match("plain_hearts", text) is not None:
            return True  # they fill the free slots unasked
        if scores := clauses.scores(text, self._scores):
            self._edit.set_scores(scores)
            self.scored += len(scores)
        elif head in ("main", "off", *LISTS) and match("nothing", text) is not None:
            setattr(self.draft, head, [] if head in LISTS else "")
        elif self._is_new and match("unarmoured", f"{head} {text}") is not None:
            self._edit.unarmour()
        else:
            return bool(head or self._is_new) and self._take_name(head, text)
        return True

    def _take_name(self, head: str, text: str) -> bool:
        fine = match("upgraded", text) if self._is_new else None
        if ware := fine and naming.find(fine["name"], self._wares):
            raise Unreadable("no_upgrade", ware=ware)
        name, count = counted(text)
        key, magic = naming.find(name, self._names(head)), ""
        if key is None and self._is_new:
            key, magic = self._specialised(name)
        if key is None and head and self._is_new and naming.find(name, self._names("")):
            return self._take("", text)
        if key:
            self._edit.file(head, key, count, magic)
        return key is not None

    def _swap(self, text: str) -> bool:
        found, names = match("swap", text), self._names("gear")
        if found is None:
            return False
        old, new = (naming.need(found[part], names, "thing") for part in ("old", "new"))
        if self._is_new or old in self._book.cards:  # what an old character puts away, it keeps
            self._take("drop", old)
        return self._take("gear", new)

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
