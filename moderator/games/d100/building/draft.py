"""What a player wants of their character. It stands as an order, so later releases must read it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from moderator.engine.events import Json
from moderator.engine.storing import adapter
from moderator.games.d100.book import Book
from moderator.games.d100.building import traits
from moderator.games.d100.orders.phrasing import spelt
from moderator.games.d100.sheet import ABILITIES, SKILLS


@dataclass
class Draft:
    """It says how things are to be, not what to do, so that to say a thing twice does no harm."""

    base: str | None = None  # a ready character; "" for none; or, with None, the one in the seat
    ancestry: str = ""
    scores: dict[str, int] = field(default_factory=dict)  # of abilities, skills and talents
    traits: list[str] | None = None
    learn: dict[str, int] = field(default_factory=dict)
    cards: list[str] | None = None
    main: str | None = None  # "" for an empty hand
    magic: str = ""  # a new character's specialisation
    off: str | None = None
    wear: list[str] = field(default_factory=list)
    carry: dict[str, int] = field(default_factory=dict)  # a new character has so many of each
    drop: dict[str, int] = field(default_factory=dict)
    quick: list[str] | None = None

    @classmethod
    def from_json(cls, data: Json | None) -> Self:
        draft: Self = adapter(cls).validate_python(data or {})
        return draft

    def scores_of(self, names: Iterable[str]) -> dict[str, int]:
        return {name: self.scores[name] for name in names if name in self.scores}

    def to_json(self) -> Json:
        data: Json = adapter(Draft).dump_python(self, mode="json", exclude_defaults=True)
        return data


def spell(book: Book, draft: Draft, language: str) -> str:
    def title(key: str) -> str:
        return book.title(key, language) if key else spelt("nothing", language)

    def counted(things: Iterable[str] | Mapping[str, int] | None) -> str | None:
        some = (title(key) + f" ×{n}" * (n != 1) for key, n in Counter(things).items())
        return None if things is None else ", ".join(some) or title("")

    def scores(group: Iterable[str]) -> str:
        return ", ".join(f"{title(key)} {n}" for key, n in draft.scores_of(group).items())

    chosen = ", ".join(traits.names(language)[key] for key in draft.traits or ()) or title("")
    magic = f" ({title(draft.magic)})" * bool(draft.magic)
    parts = [
        ("base" if draft.base else "anew", None if draft.base is None else title(draft.base)),
        ("ancestry", title(draft.ancestry) if draft.ancestry else None),
        *(("scores", scores(group)) for group in (ABILITIES, SKILLS, book.talents)),
        ("traits", None if draft.traits is None else chosen),
        ("learn", counted(draft.learn or None)),
        ("cards", counted(draft.cards)),
        ("main", None if draft.main is None else title(draft.main) + magic),
        ("off_hand", None if draft.off is None else title(draft.off)),
        ("wear", counted(draft.wear or None)),
        ("carry", counted(draft.carry or None)),
        ("drop", counted(draft.drop or None)),
        ("quick", counted(draft.quick)),
    ]
    return "; ".join(spelt(head, language, what=what) for head, what in parts if what)
