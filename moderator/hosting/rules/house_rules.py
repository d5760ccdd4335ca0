"""Reads a host's own rules into settings, which hold them whole: a game never reads them again."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from moderator import games
from moderator.engine.datafiles import Mistakes, mistake, parse_toml, read_text, suggestion
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.engine.tables import SETTINGS
from moderator.hosting.maps import map_files

FILES = "rules_files"
MAP = "map"


@dataclass
class Choice:
    """A shipped ruleset and its settings, each of which remembers where it was given."""

    rules: str
    settings: Json = field(default_factory=dict)
    folder: Path | None = None
    sources: dict[str, str] = field(default_factory=dict)
    mistakes: Mistakes = field(default_factory=Mistakes)  # of the files' headings
    overlooked: list[str] = field(default_factory=list)  # files that a host may think are read

    def set(self, settings: Json, source: str, beside: Path = Path()) -> None:
        self.settings |= settings
        self.sources |= dict.fromkeys(settings, source)
        if file := map_file(settings):
            self.settings[MAP] = beside / file

    def load(self) -> Ruleset[Any]:
        """Raises every mistake that can be found."""
        if isinstance(file := self.settings.get(MAP), Path):
            del self.settings[MAP]  # a map is read with the terrains of the rules
            self.settings[MAP] = map_files.read_map_file(file, self._load())
            self.sources[MAP] = str(file)
        return self._load()

    def _load(self) -> Ruleset[Any]:
        mistakes, settings = Mistakes(self.mistakes.lines), dict(self.settings)
        while True:
            try:
                ruleset = games.load(self.rules, settings)
            except BadSetting as error:
                lines = str(error).splitlines()
            else:
                mistakes.refuse()
                return ruleset
            mistakes.lines += map(self.located, lines)
            # A wrong setting stops a ruleset before it reads the files, which may be wrong too.
            wrong = (settings.keys() - {FILES}) & set(map(_setting, lines))
            if not (wrong and FILES in settings):
                mistakes.refuse()
            settings = {key: value for key, value in settings.items() if key not in wrong}

    def warnings(self, ruleset: Ruleset[Any]) -> list[str]:
        """What loads, but is not likely to be what the host meant."""
        doubts = [*ruleset.tables.doubts(), *ruleset.doubts()]
        return [*self.overlooked, *map(self.located, doubts)]

    def located(self, line: str) -> str:
        """A ruleset knows a file only by its name, and a setting only by its key."""
        name, _, rest = line.partition(": ")
        if self.folder and name in self.settings[FILES]:
            return f"{self.folder / name}: {rest}"
        source = self.sources.get(_setting(line))
        return map_files.located(f"{source}: {line}") if source else line


def map_file(settings: Json) -> str | None:
    """A `map` of one line is the name of a file."""
    given = settings.get(MAP)
    return given if isinstance(given, str) and given and "\n" not in given else None


def choose(rules: str, beside: Path = Path()) -> Choice:
    """`rules` is a shipped ruleset's name, or the path of a host's folder or of one file."""
    if rules in games.names():
        return Choice(rules)
    path = beside / Path(rules).expanduser()
    if not (rules and path.exists()):
        hint = suggestion(rules, games.names())
        raise BadSetting(f"there are no rules called {rules!r}, and no such folder; {hint}")
    return read_folder(path)


def revised(rules: str, settings: Json, folder: str | None) -> Choice:
    """A game's settings, with a folder read anew in place of the one that it has.

    Of the folder's own settings only those count that have changed, so that one which the host
    overrode on the command line stays overridden.
    """
    if folder is None:
        return Choice(rules, dict(settings))
    choice = choose(folder)
    if choice.rules != rules:
        raise BadSetting(f"{folder}: this game plays {rules}, and cannot turn into {choice.rules}")
    was: Json = {}
    for name, text in settings.get(FILES, {}).items():
        was |= parse_toml(text, name).get(SETTINGS, {})
    new: Json = {FILES: {}} | choice.settings
    changed = {key for key in was.keys() | new.keys() if was.get(key) != new.get(key)}
    choice.settings = new | {key: value for key, value in settings.items() if key not in changed}
    return choice


def loader(beside: Path) -> Callable[[str, Json | None], Ruleset[Any]]:
    """For scenario files, whose `game` may be a path from their own folder."""

    def load(rules: str, settings: Json | None = None) -> Ruleset[Any]:
        choice = choose(rules, beside)
        choice.settings |= settings or {}
        return choice.load()

    return load


def read_folder(path: Path) -> Choice:
    folder = path if path.is_dir() else path.parent
    choice, texts = Choice("", folder=folder), {}
    extends: dict[Path, object] = {}
    for file in _files(path) if path.is_dir() else [path]:
        with choice.mistakes.noted():
            text = read_text(file)
            document = parse_toml(text, str(file))
            if _is_a_scenario(document):  # kept beside the rules that it tests
                continue
            texts[file.name] = text
            if "extends" in document:
                extends[file] = document["extends"]
            _take_settings(choice, document.get(SETTINGS, {}), file)
    if not extends:
        choice.mistakes.refuse()  # the line may be in a file that could not be read
    choice.rules = _extended(extends, path, empty=not texts)
    choice.settings[FILES] = texts
    choice.overlooked = list(_overlooked(path)) if path.is_dir() else []
    return choice


def _is_a_scenario(document: Json) -> bool:
    played = not document.keys().isdisjoint(("turns", "players"))
    return played and "game" in document and "extends" not in document


def _overlooked(folder: Path) -> Iterator[str]:
    for file in sorted(folder.iterdir()):
        if file.name.lower().endswith((".toml.txt", ".tml")):
            yield f"{file}: not read; its name should end in .toml"
        elif file.is_dir() and not file.name.startswith(".") and _files(file):
            yield f"{file}: not read; only the files at the top of the folder are"


def _files(folder: Path) -> list[Path]:
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        raise BadSetting(f"{folder}: {error.strerror}") from None
    # Editors and macOS leave hidden copies beside a file.
    return [f for f in found if f.suffix.lower() == ".toml" and not f.name.startswith((".", "~"))]


def _take_settings(choice: Choice, settings: object, file: Path) -> None:
    source = str(file)
    if not isinstance(settings, dict):
        raise mistake(source, [SETTINGS], "should be a table")
    for key, value in settings.items():
        if key in choice.sources:
            problem = f"{choice.sources[key]} sets this too; keep one of the two"
            choice.mistakes.add(mistake(source, [SETTINGS, key], problem))
        else:
            choice.set({key: value}, source, file.parent)


def _extended(extends: dict[Path, object], path: Path, *, empty: bool) -> str:
    if empty:
        raise BadSetting(f"{path}: there is no .toml file of rules here")
    if not extends:
        raise BadSetting(
            f"{path}: say which rules these extend, in the first line of a file, above any "
            f'[table]: extends = "NAME"; choose from: {", ".join(games.names())}'
        )
    first, rules = next(iter(extends.items()))
    for file, name in extends.items():
        if not isinstance(name, str) or name not in games.names():
            hint = suggestion(str(name), games.names())
            raise mistake(str(file), ["extends"], f"there are no rules called {name!r}; {hint}")
        if name != rules:
            raise mistake(str(file), ["extends"], f"{first} extends {rules!r}; choose one")
    return str(rules)


def _setting(line: str) -> str:
    """The setting that a line of a ruleset's error is about, if any."""
    found = re.match(rf'{SETTINGS}: "?([\w-]+)', line)
    return found[1] if found else ""
