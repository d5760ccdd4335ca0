"""The sentences that templates say, kept by key in TOML files, several to a key."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from math import ceil
from pathlib import Path
from typing import Any

from babel import Locale
from markupsafe import Markup

from moderator.engine.limits import FILE_BYTES
from moderator.press.grammar import NoValue, fill


class BadFile(Exception):
    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}, line {line}: {problem}")
        self.path = path


@dataclass(frozen=True)
class Entry:
    key: str
    wordings: tuple[str, ...]
    path: Path

    def fault(self, problem: str) -> BadFile:
        return BadFile(self.path, _line_of(self.key, self.path), f"{self.key}: {problem}")


def read(path: Path) -> Mapping[str, Entry]:
    return _parsed(path, text_of(path))


def text_of(path: Path) -> str:
    try:
        if path.stat().st_size > FILE_BYTES:
            raise BadFile(path, 1, f"is larger than {FILE_BYTES:,} bytes")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(path, line, "this is not UTF-8; save the file in that encoding") from None
    except OSError as error:
        raise BadFile(path, 1, f"cannot be read: {error.strerror}") from None


@lru_cache(maxsize=64)
def _parsed(path: Path, text: str) -> dict[str, Entry]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        raise BadFile(path, line, str(error).partition(" (at ")[0]) from None
    except (RecursionError, ValueError):
        raise BadFile(path, 1, "is nested too deeply, or holds too long a number") from None
    return {entry.key: entry for entry in _entries(table, "", path)}


def _entries(table: dict[str, Any], prefix: str, path: Path) -> Iterator[Entry]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{name}.", path)
            continue
        entry = Entry(prefix + name, tuple(value) if isinstance(value, list) else (value,), path)
        if not entry.wordings or not all(isinstance(text, str) for text in entry.wordings):
            raise entry.fault("give a text in quotes, or a list of them")
        yield entry


def _line_of(key: str, path: Path) -> int:
    """tomllib keeps no positions, so this looks for the key under its table's heading."""
    table = ""
    for number, line in enumerate(text_of(path).splitlines(), 1):
        bare = re.sub(r"""[\s"']""", "", line)
        if heading := re.match(r"\[([\w.-]+)\]", bare):
            table = f"{heading[1]}."
        elif f"{table}{bare}".startswith(f"{key}="):
            return number
    return 1


class Voice:
    """Says the sentences of one message.

    Which wording it takes depends on the game's name, the turn, and how often the message has used
    that key, and so on nothing secret. Each game has its own cycle of a key's wordings, which a
    message walks along. Turns start at every place of it in turn, alternating between its halves
    so that one night's later wordings are not the next night's first.
    """

    def __init__(self, entries: Mapping[str, Entry], locale: Locale, game: str, turn: int) -> None:
        self._entries, self._locale, self._game, self._turn = entries, locale, game, turn
        self._uses: Counter[str] = Counter()

    def knows(self, key: str) -> bool:
        return key in self._entries

    def say(self, /, *keys: str, **values: Any) -> Markup:
        """Say the first of the keys that has a wording."""
        entry = next((self._entries[key] for key in keys if key in self._entries), None)
        if entry is None:
            raise LookupError(f"there is no wording for {' or '.join(keys)}")
        cycle = _shuffled(entry.wordings, self._game, entry.key)
        step, far_half = divmod(self._turn % len(cycle), 2)
        start = step + far_half * ceil(len(cycle) / 2)
        wording = cycle[(start + self._uses[entry.key]) % len(cycle)]
        self._uses[entry.key] += 1
        try:
            return fill(wording, values, self._locale)
        except NoValue as error:
            raise entry.fault(str(error)) from None


def _shuffled(wordings: Sequence[str], *seed: object) -> Sequence[str]:
    if len(wordings) == 1:
        return wordings
    return sorted(wordings, key=lambda text: sha256(repr((seed, text)).encode()).digest())
