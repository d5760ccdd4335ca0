"""Standing orders for defences, reactions and Fortune: "Defence: parry. Fortune: never"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json, Seat
from moderator.engine.limits import ORDER_CHARACTERS
from moderator.engine.orders import Illegal, Order, Said, Unreadable
from moderator.games.d100.state import Stance

SLOT = "stance:"
SETTINGS = ("defence", "dodges", "reactions", "fortune", "trades", "gambles")

_CLAUSE = re.compile(r"[^.,;!?\n]+[.,;!?\n]*")
_FEET_A_DODGE = 10

Given = dict[str, Any]
"""By setting, as JSON has it."""


@cache
def _languages() -> Json:
    return read_toml(files(__package__) / "stances.toml")


def _plain(text: str) -> str:
    text = text.casefold().replace("’", "'").replace("ё", "е")
    return " ".join(re.findall(r"[\w']+|[+&]", text))


def cut_out(said: Said, most_dodges: int) -> tuple[Given, Said]:
    """The standing orders in what was said, and all the rest of it. Raises `OrderError`."""
    whole = said.text if len(said.text) <= ORDER_CHARACTERS else ""
    marked, bold = _sift(said.bold if len(said.bold) <= ORDER_CHARACTERS else "", sure=True)
    given, text = _sift(whole, sure=not said.in_thread)
    if marked and said.in_thread:  # where what is in bold is the order, and the rest is talk
        text = _sift(whole, sure=True)[1] if bold else ""
    given |= marked
    if not 1 <= given.get("dodges", 1) <= most_dodges:
        raise Illegal("many_dodges", most=most_dodges)
    return (given, replace(said, text=text, bold=bold)) if given else ({}, said)


def is_one(text: str) -> bool:
    """Whether it is wholly standing orders, or a try at one."""
    try:
        given, rest = _sift(text, sure=True)
    except Unreadable:
        return True
    return bool(given) and not rest


def _sift(text: str, sure: bool) -> tuple[Given, str]:
    """Unless it is `sure` to be an order, a bare "dodge!" may be advice."""
    given: Given = {}
    rest: list[str] = []
    listing = ""
    for clause in (part for whole in _CLAUSE.findall(text) for part in _parted(whole, sure)):
        words = _plain(clause)
        more = _list_goes_on(listing, words)
        found = None if more or "?" in clause else _read(words, sure)
        if found and rest and _is_a_condition(rest[-1]):
            if sure:
                raise Unreadable("stance_condition")
            found = None
        if more:
            given[listing] = list(dict.fromkeys([*given[listing], *more]))
        elif found:
            given[found[0]] = found[1]
        else:
            if sure:
                _refuse_half_read(clause)
            rest.append(clause)
        setting = listing if more else found[0] if found else ""
        listing = setting if clause.rstrip().endswith(",") and ":" in text else ""
    return given, "".join(rest).strip(" ,;\n")


def _parted(clause: str, sure: bool) -> list[str]:
    """ "Attack the goblin and parry" is an order and a standing order."""
    words = "|".join(re.escape(word) for one in _languages().values() for word in one["and"])
    joints = list(re.finditer(rf"\s(?:{words})\s", clause, re.IGNORECASE))
    if not joints or "?" in clause or ":" in clause or _read(_plain(clause), sure):
        return [clause]
    for joint in (joints[-1], joints[0]):
        first, second = clause[: joint.start()], clause[joint.end() :]
        if _read(_plain(second), sure) or _read(_plain(first), sure):
            return [f"{first},", f" {second}"]
    return [clause]


def _is_a_condition(clause: str) -> bool:
    first = _plain(clause).partition(" ")[0]
    return clause.rstrip().endswith(",") and any(
        first in one["if"] for one in _languages().values()
    )


def _list_goes_on(setting: str, words: str) -> list[str]:
    """Fortune: survival, attacks."""
    if setting in ("fortune", "reactions"):
        for language in _languages().values():
            if values := _listed(language, language[setting], words):
                return values
    return []


def _refuse_half_read(clause: str) -> None:
    head, colon, value = clause.partition(":")
    for language in _languages().values() if colon else ():
        for setting in SETTINGS:
            if _plain(head) == _plain(language[setting]["heads"][0]):
                raise Unreadable(f"stance_{setting}", text=value.strip(" .,;\n")[:40])


def _read(words: str, sure: bool) -> tuple[str, Any] | None:
    for language in _languages().values():
        phrase = language["phrases"].get(words, words)
        if (feet := re.fullmatch(language["dodges"]["bought"], words)) and sure:
            return "dodges", 1 + int(feet[1]) // _FEET_A_DODGE
        for setting in SETTINGS:
            for value in _after(language[setting]["heads"], phrase):
                if (read := _value(language, setting, value)) is not None:
                    return setting, read
        for value in (*_after(language["lead"], phrase), *[phrase] * sure):
            named = _named(language["defence"], _without(language["defence"]["tails"], value))
            if named in ("dodge", "agility", "block", "parry"):
                return "defence", named
    return None


def _without(tails: Iterable[str], words: str) -> str:
    tail = next((one for one in map(_plain, tails) if words.endswith(f" {one}")), "")
    return words.removesuffix(tail).strip()


def _after(heads: Iterable[str], words: str) -> Iterator[str]:
    for head in map(_plain, heads):
        if words.startswith(f"{head} "):
            yield words.removeprefix(f"{head} ")


def _value(language: Json, setting: str, words: str) -> Any:
    table = language[setting]
    if setting == "defence":
        return _named(table, words)
    if setting == "dodges":
        first, _, tail = words.partition(" ")
        if tail and tail not in table["tails"]:
            return None
        if first in table["numbers"]:
            return table["numbers"].index(first) + 1
        return int(first) if re.fullmatch(r"[0-9]{1,3}", first) else None
    if "yes" in table:
        return True if words in table["yes"] else False if words in table["no"] else None
    if words in map(_plain, table["all"]):
        return list(table["values"])
    return [] if words in table["none"] else _listed(language, table, words) or None


def _named(table: Json, words: str) -> str | None:
    values = table["values"].items()
    return next((value for value, names in values if words in map(_plain, names)), None)


def _listed(language: Json, table: Json, words: str) -> list[str]:
    joints = "|".join(map(re.escape, language["and"]))
    values = [_named(table, part) for part in re.split(rf" (?:{joints}) ", words)]
    return list(dict.fromkeys(filter(None, values))) if all(values) else []


def orders(seat: Seat, given: Given) -> list[Order]:
    return [Order(seat, SLOT + setting, {"to": value}) for setting, value in given.items()]


def adopted(stance: Stance, given: Iterable[Order]) -> Stance:
    """Of one seat's orders, those that are no standing orders are passed over."""
    for order in given:
        if order.slot.startswith(SLOT) and order.data is not None:
            value: Any = tuple(to) if isinstance(to := order.data["to"], list) else to
            stance = replace(stance, **{order.slot.removeprefix(SLOT): value})
    return stance


def spell(setting: str, value: Any, language: str) -> str:
    words = _languages().get(language) or _languages()["en"]
    table = words[setting]
    if isinstance(value, bool):
        text = table["yes" if value else "no"][0]
    elif isinstance(value, int):
        text = str(value)
    elif "all" in table and set(value) == set(table["values"]):
        text = table["all"][0]
    else:
        names = [table["values"][one][0] for one in ([value] if isinstance(value, str) else value)]
        text = f" {words['and'][0]} ".join(names) or table["none"][0]
    return f"{table['heads'][0]}: {text}"


def phrasebook(language: str) -> Json:
    """For templates: each setting's heading, and the words for its values."""
    words = _languages().get(language) or _languages()["en"]
    book = {}
    for setting in SETTINGS:
        table = words[setting]
        names = {key: table[key] for key in ("yes", "no", "none") if key in table}
        values = {key: one[0] for key, one in (names | table.get("values", {})).items()}
        book[setting] = {"head": table["heads"][0], "words": values}
    return book
