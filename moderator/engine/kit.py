"""The traits that someone holds, indexed by what they answer to."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from moderator.engine.effects import Modifier, Trait, Trigger, Veto
from moderator.engine.vocabulary import Condition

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
