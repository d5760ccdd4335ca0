"""Compares what a scenario expects, in a reader's words, with what was found, in keys and seats."""

from collections.abc import Callable, Collection, Mapping, Sequence

from moderator.engine.events import Seat


class Matcher:
    def __init__(
        self, roster: Mapping[Seat, str], meanings: Callable[[str], Collection[str]]
    ) -> None:
        self._seats = {name: seat for seat, name in roster.items()}
        self._meanings = meanings

    def understands(self, word: str) -> bool:
        return word == "none" or word in self._seats or bool(self._meanings(word))

    def matches(self, expected: object, found: object) -> bool:
        """A table needs only the keys that it gives. A list needs every item, in any order."""
        if isinstance(expected, dict):
            return isinstance(found, dict) and self._table(expected, found)
        if isinstance(expected, list):
            return isinstance(found, list) and self._paired(expected, found)
        if isinstance(expected, str):
            return self._word(expected, found.get("key") if isinstance(found, dict) else found)
        return expected == found and isinstance(expected, bool) == isinstance(found, bool)

    def _word(self, word: str, found: object) -> bool:
        if not isinstance(found, str):
            return found is None and word == "none"
        return found in (word, self._seats.get(word)) or found in self._meanings(word)

    def _table(self, expected: dict[str, object], found: dict[str, object]) -> bool:
        if not expected:  # which would otherwise match anything
            return not any(found.values())
        for name, value in expected.items():
            keys = [name] if name in found else [key for key in found if self._word(name, key)]
            if not any(self.matches(value, found[key]) for key in keys):
                return False
        return True

    def _paired(self, expected: Sequence[object], found: Sequence[object]) -> bool:
        if len(expected) != len(found):
            return False
        return not expected or any(
            self.matches(expected[0], item)
            and self._paired(expected[1:], [*found[:at], *found[at + 1 :]])
            for at, item in enumerate(found)
        )
