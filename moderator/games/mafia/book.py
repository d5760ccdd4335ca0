"""The rules in force, indexed."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from importlib.resources import files

from moderator.engine.kit import Kit
from moderator.engine.tables import Tables, of_type
from moderator.engine.words import WordsFolder
from moderator.games.mafia.characters import NOTHING_TO_LIMIT, Character
from moderator.games.mafia.entries import Action, Circle, Entry, Held, Role, Setup, Side, Status
from moderator.games.mafia.role_names import Part, RoleNames, key_of, parts_of
from moderator.games.mafia.settings import Settings

WORDS = WordsFolder(files(__package__) / "words")


class Sheet:
    """All that a player holds, by their role, side and statuses."""

    def __init__(self, book: "Book", role: str, side: str, statuses: tuple[str, ...]) -> None:
        self.character = book.character(role)
        self.limits = self.character.limits
        keys = tuple(dict.fromkeys([*self.character.traits, side, *statuses]))
        self.traits = [book.held[key] for key in keys if key in book.held]
        self.kit = book.kit(tuple(trait.key for trait in self.traits))  # before any limit
        self.holders: dict[str, list[Held]] = {}  # by action; their own come before their side's
        roles = self.character.roles
        if all(one.improves and one.side != side for one in roles):
            self.holders = {one.improves: [one] for one in roles if one.improves in book.actions}
        for trait in self.traits:
            holder = (self.character.limits_side if trait.key == side else None) or trait
            for key in trait.actions:
                self.holders.setdefault(key, []).append(holder)
        self.actions = {key: holders[0] for key, holders in self.holders.items()}
        # Most actions are ready every night, and so need no further questions.
        self.nightly = {
            key: holder
            for key, holder in self.actions.items()
            if not (holder.when or holder.key in self.limits or "orders" in self.kit.vetoes)
            and book.actions[key].phase == "night"
            and not (book.actions[key].when or book.actions[key].shots)
        }


class Book:
    def __init__(self, entries: Mapping[str, Entry], tables: Tables, settings: Settings) -> None:
        self.entries, self.tables, self.settings = entries, tables, settings
        self.sides = of_type(entries, Side)
        self.circles = of_type(entries, Circle)
        self.actions = of_type(entries, Action)
        self.setups = of_type(entries, Setup)
        self.held = of_type(entries, Held)
        named = {key: held for key, held in self.held.items() if not isinstance(held, Status)}
        self.role_names = RoleNames(named, {key: self.names(key) for key in named})
        self.character = cache(self._character)
        self.kit = cache(self._kit)
        self.ranks: dict[str, int] = {}  # in the precedence, of the actions that change others
        self.sheet = lru_cache(maxsize=4096)(partial(Sheet, self))

    def names(self, key: str) -> list[str]:
        return WORDS.names(self.tables, key)

    def title(self, key: str, language: str) -> str:
        if key in self.entries or not all(part.key in self.entries for part in parts_of(key)):
            return WORDS.title(self.tables, key, language)
        return " ".join(
            WORDS.title(self.tables, part.key, language).replace("{n}", str(part.number))
            for part in parts_of(key)
        )

    def check(self, role: str, side: str) -> None:
        """Raises `ValueError` if the role's parts make no sense together on this side."""
        sheet = self.sheet(role, side, ())
        if sheet.character.limits_side and not sheet.actions:
            raise ValueError(NOTHING_TO_LIMIT)

    def believed(self, role: str) -> str:
        """What a role's player is told that it is."""
        parts = ((part, self.held[part.key]) for part in parts_of(role))
        return key_of(
            Part(held.seems) if isinstance(held, Role) and held.seems else part
            for part, held in parts
        )

    def _character(self, role: str) -> Character:
        return Character(role, self.held, self.role_names)

    def _kit(self, traits: tuple[str, ...]) -> Kit[Held]:
        return Kit(self.held[key] for key in traits)
