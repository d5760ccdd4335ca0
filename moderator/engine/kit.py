"""The traits that someone holds, and which of their pieces apply to what is happening.

A `scope` is whatever the game's conditions take. Chances are left to the game, which has the dice.
"""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from moderator.engine.effects import Modifier, Trait, Trigger, Veto
from moderator.engine.vocabulary import Condition, unmet

T = TypeVar("T", bound=Trait)
Piece = TypeVar("Piece")

Index = dict[str, list[tuple[T, Piece, tuple[Condition, ...]]]]
"""Each piece with its trait, and the conditions of both."""


class Kit(Generic[T]):
    def __init__(self, traits: Iterable[T]) -> None:
        self.modifiers: Index[T, Modifier] = {}
        self.vetoes: Index[T, Veto] = {}
        self.triggers: Index[T, Trigger] = {}
        self.piercing: list[T] = []
        self.substitutes: dict[str, T] = {}
        for trait in traits:
            self._add(trait)
        for modifiers in self.modifiers.values():
            modifiers.sort(key=lambda clause: clause[1].stage)

    def modifying(self, stat: str, scope: object, of: str = "") -> list[tuple[T, Modifier]]:
        """In the order that they apply."""
        return [
            (trait, modifier)
            for trait, modifier, when in self.modifiers.get(stat, ())
            if (modifier.of is None or modifier.of == of) and not unmet(when, scope)
        ]

    def value(self, stat: str, base: float, scope: object, of: str = "") -> float:
        """The number after those modifiers that need no luck."""
        for _, modifier in self.modifying(stat, scope, of):
            if modifier.chance is None:
                base = modifier.changed(base)
        return base

    def stopping(self, thing: str, scope: object) -> Iterator[tuple[T, Veto]]:
        return _applying(self.vetoes, thing, scope)

    def immune(self, thing: str, scope: object) -> bool:
        """Whether a veto that needs no luck stops it."""
        return thing in self.vetoes and any(
            veto.chance is None for _, veto in self.stopping(thing, scope)
        )

    def answering(self, moment: str, scope: object) -> Iterator[tuple[T, Trigger]]:
        return _applying(self.triggers, moment, scope)

    def piercers(self, scope: object) -> list[T]:
        return [trait for trait in self.piercing if not unmet(trait.when, scope)]

    def _add(self, trait: T) -> None:
        for modifier in trait.modifiers:
            when = trait.when + modifier.when
            self.modifiers.setdefault(modifier.stat, []).append((trait, modifier, when))
        for veto in trait.vetoes:
            self.vetoes.setdefault(veto.stops, []).append((trait, veto, trait.when + veto.when))
        for trigger in trait.triggers:
            for moment in trigger.on:
                when = trait.when + trigger.when
                self.triggers.setdefault(moment, []).append((trait, trigger, when))
        if trait.pierces:
            self.piercing.append(trait)
        for thing in trait.substitutes:
            self.substitutes[thing] = trait


def _applying(index: Index[T, Piece], name: str, scope: object) -> Iterator[tuple[T, Piece]]:
    """Each is tested only as its turn comes, since the one before may have changed things."""
    for trait, piece, when in index.get(name, ()):
        if not unmet(when, scope):
            yield trait, piece
