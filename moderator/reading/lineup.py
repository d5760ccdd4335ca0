"""Who plays in a thread that the bot does not host."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from moderator.engine.ruleset import BadSetting
from moderator.reading.names import Names

_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]|[-*•]|\[\*\])\s+|^\[\*\]")
_HEADING = re.compile(
    r"(?:(?P<dead>dead|м[её]ртвые|выбывшие)|alive|living|players|живые|игроки)"
    r"(?: players)?(?: \(\d+\))?:",
    re.IGNORECASE,
)


@dataclass
class Lineup:
    """Each player's name, with their nicknames and earlier accounts."""

    living: dict[str, list[str]] = field(default_factory=dict)
    dead: dict[str, list[str]] = field(default_factory=dict)

    def find(self, name: str) -> str | None:
        everyone = self.dead | self.living
        return Names({key: [key, *others] for key, others in everyone.items()}).exact(name)

    def add(self, entry: str, *, dead: bool = False) -> None:
        """An entry is "Bob" or "Bob = Robert, Bobby". A later one adds to an earlier one."""
        name, _, others = (" ".join(part.split()) for part in entry.partition("="))
        if not name:
            raise ValueError(f"{entry!r} has no name; write NAME, or NAME = NICKNAME, NICKNAME")
        name = self.find(name) or name
        dead = dead or name in self.dead
        known = self.living.pop(name, []) if dead else []
        nicknames = (self.dead if dead else self.living).setdefault(name, known)
        for nickname in filter(None, map(str.strip, others.split(","))):
            if (holder := self.find(nickname)) not in (None, name):
                raise ValueError(f"{nickname!r} cannot mean both {name} and {holder}")
            nicknames.append(nickname)

    def read(self, lines: Iterable[str], source: str) -> None:
        """An entry a line, numbered or not. Those below a line "Dead:" are dead."""
        dead = False
        for number, line in enumerate(map(str.strip, lines), start=1):
            if heading := _HEADING.fullmatch(line):
                dead = bool(heading["dead"])
            elif line and not line.startswith("# "):
                try:
                    self.add(_LIST_MARK.sub("", line), dead=dead)
                except ValueError as error:
                    raise BadSetting(f"{source}, line {number}: {error}") from None

    def replace(self, old: str, new: str) -> None:
        """Makes one player of two accounts, whichever of them is on the list."""
        before, after = self.find(old), self.find(new)
        if before == after:
            return
        dead = before in self.dead or after in self.dead
        names = [old]
        for key in filter(None, (before, after)):
            names += [key, *(self.dead if key in self.dead else self.living).pop(key)]
        name = after or new
        (self.dead if dead else self.living)[name] = [n for n in dict.fromkeys(names) if n != name]
