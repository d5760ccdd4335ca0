"""Lists a ruleset's entries, and writes them as TOML for a host to copy and change."""

import re
import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from moderator.engine.datafiles import suggestion
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.engine.tables import SETTINGS, HouseRules, Table, Tables
from moderator.hosting.errors import Declined
from moderator.hosting.record.exporting import write
from moderator.hosting.rules.house_rules import FILES, MAP, map_file

_WIDTH = 100
_WORDS = ("name", "text", "aliases", "verbs")


def summary(ruleset: Ruleset[Any]) -> Json:
    seats = ruleset.seats
    players = f"{seats[0]} to {seats[-1]} players" if len(seats) > 1 else f"{seats[0]} players"
    kinds = dict.fromkeys(table.kind for table in ruleset.tables.values())
    return {"rules": ruleset.name, "players": players, "kinds": " ".join(kinds)}


def contents(ruleset: Ruleset[Any], kind: str | None, language: str) -> list[Json]:
    tables = ruleset.tables
    kinds = list(dict.fromkeys(table.kind for table in tables.values()))
    if kind not in (None, *kinds):
        raise BadSetting(f"{ruleset.name} has no kind {kind!r}; {suggestion(str(kind), kinds)}")
    return [
        {
            "kind": each,
            "key": key,
            "name": ruleset.title(key, language),
            "from": tables[key].place.source if tables[key].own else "",
        }
        for each in ([kind] if kind else kinds)
        for key in tables.of_kind(each)
    ]


def entry(
    ruleset: Ruleset[Any], wanted: str, new_key: str | None = None, language: str = "en"
) -> str:
    """With all that belongs to it. Under a new key, it is an entry of its own."""
    tables = ruleset.tables
    key = _key(ruleset, wanted)
    if new_key and new_key in tables:
        raise BadSetting(f"the {tables[new_key].kind} {new_key!r} has that key; choose another")
    entries = ruleset.book(language).get("entries", {}) if new_key else {}
    parts = [f'extends = "{ruleset.name}"\n']
    family = _family(tables, key)
    for table in family:
        fields = table.fields
        if new_key:  # the words of a shipped entry are kept apart, under the key that it loses
            words = {"name": ruleset.title(table.key, language)}
            if text := entries.get(table.key, {}).get("text"):
                words["text"] = text
            fields = _renamed(words | fields | words, key, new_key)
        if new_key and table.key == key:
            fields = {k: v for k, v in fields.items() if k != "aliases"}
            fields["name"] = new_key.replace("_", " ").replace("-", " ").title()
        own_key = (new_key or key) + table.key.removeprefix(key)
        heading = tomli_w.dumps({table.kind: {own_key: {}}})
        parts.append(heading + _lines(fields))
    if used := _used(tables, family):
        parts.append(f"# See also: {', '.join(used)}\n")
    return "\n".join(parts)


def settings(ruleset: Ruleset[Any]) -> str:
    chosen = {k: v for k, v in ruleset.settings.items() if k not in HouseRules.model_fields}
    unset = "".join(f"# {key} is not set\n" for key, value in chosen.items() if value is None)
    return f'extends = "{ruleset.name}"\n\n[settings]\n{_lines(chosen)}{unset}'


def write_folder(ruleset: Ruleset[Any], folder: Path) -> list[Path]:
    """The host's files as they were read, and their map as text."""
    texts: dict[str, str] = ruleset.settings.get(FILES, {})
    if not texts:
        raise Declined(f"this game has no folder of rules: it plays {ruleset.name}")
    if folder.is_dir() and any(folder.iterdir()):
        raise BadSetting(f"{folder}: not empty; choose a new folder")
    for text in list(texts.values()):
        if file := map_file(tomllib.loads(text).get(SETTINGS, {})):
            texts = texts | {str(Path(file).with_suffix(".txt")): ruleset.settings[MAP]}
    return [write(folder / Path(name).name, text) for name, text in texts.items()]


def _key(ruleset: Ruleset[Any], wanted: str) -> str:
    tables = ruleset.tables
    if wanted in tables:
        return wanted
    for language in ("en", "ru"):
        for key in tables:
            if ruleset.title(key, language).casefold() == wanted.casefold():
                return key
    raise BadSetting(f"{ruleset.name} has no entry {wanted!r}; {suggestion(wanted, tables)}")


def _family(tables: Tables, key: str) -> list[Table]:
    return [tables[key], *(table for other, table in tables.items() if other.startswith(f"{key}."))]


def _used(tables: Tables, family: list[Table]) -> list[str]:
    """The other entries that its lists name, such as a role's actions."""
    lists = (
        value
        for table in family
        for name, value in table.fields.items()
        if isinstance(value, list) and name not in ("aliases", "verbs", "pierces")
    )
    named = (item for items in lists for item in items if isinstance(item, str) and item in tables)
    return [key for key in dict.fromkeys(named) if tables[key] not in family]


def _renamed(value: Any, old: str, new: str) -> Any:
    """Its parts' keys change anywhere. Its own does in conditions; alone, it may be a mere word."""
    match value:
        case dict():
            return {
                _renamed(name, old, new): item if name in _WORDS else _renamed(item, old, new)
                for name, item in value.items()
            }
        case list():
            return [_renamed(item, old, new) for item in value]
        case str() if value != old:
            return re.sub(rf"(?<!\S){re.escape(old)}(?=[./ ]|$)", lambda _: new, value)
    return value


def _lines(fields: Json) -> str:
    """tomli_w would give each effect a heading of its own, where hosts write a line."""
    lines = []
    for name, value in fields.items():
        if value is None:
            continue
        line = _pair(name, value)
        if isinstance(value, list) and len(line) > _WIDTH:
            items = "".join(f"    {_inline(item)},\n" for item in value)
            line = f"{line.partition(' = ')[0]} = [\n{items}]"
        elif isinstance(value, str) and "\n" in value:
            line = tomli_w.dumps({name: value}, multiline_strings=True).rstrip("\n")
        lines.append(f"{line}\n")
    return "".join(lines)


def _pair(name: str, value: object) -> str:
    return tomli_w.dumps({name: 0}).removesuffix("0\n") + _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(_pair(name, item) for name, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
