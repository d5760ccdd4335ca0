"""Reads a host's private message as commands, typed on a phone or copied from the manual."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from moderator.engine.datafiles import nearest
from moderator.engine.ruleset import BadSetting
from moderator.hosting.command import Command, Document, Parameter, Passage, Several
from moderator.hosting.commands import catalogue
from moderator.hosting.desk import Desk
from moderator.hosting.mail import phrasing, styling
from moderator.reading.messages import own_words
from moderator.reading.names import Names
from state.tables import Player

_DASHES = r"(?:--|[—–])"  # a phone makes one dash of two hyphens
_QUOTED = r"""(?:"[^"]*"|'[^']*'|“[^”]*”|«[^»]*»|‘[^’]*’)"""
_NOT_A_COMMAND = re.compile(r">|sent from |отправлено с ", re.IGNORECASE)
_WHY = re.compile(r"(?:why|reason|почему|причина)\s*:\s*(.*)", re.IGNORECASE)
_LINKS = ("as", "to")  # as in "assign Ann as Cop" and "order Bob to kill Ann"
_LONGEST_LINE = 2000
_NEEDS_TERMINAL = re.compile(
    r"(?i)(?:init|doctor|verify|rules|(?:night )?explain|(?:game )?export|game (?:new|thread))\b"
)


@dataclass
class Instruction:
    line: str
    command: Command
    given: dict[str, Any] = field(default_factory=dict)
    why: str = ""
    sure: bool = False
    names_game: bool = False


def read(desk: Desk, markup: str) -> list[Instruction]:
    """One to a line. Nothing that is quoted or struck out counts."""
    lines = [line.strip() for line in own_words(markup).splitlines()]
    lines = "\n".join(line for line in lines if not _NOT_A_COMMAND.match(line)).strip().split("\n")
    why = ""
    if last := _WHY.fullmatch(lines[-1]):
        why, lines = last[1], lines[:-1]
    instructions = []
    while lines:
        line = phrasing.without_greeting(lines.pop(0))
        if reason := _WHY.fullmatch(line):
            why = reason[1]
        elif line:
            instructions.append(_instruction(desk, line, lines))
    for instruction in instructions:
        instruction.why = instruction.why or why
        for one in instruction.command.arguments:
            if one.kind is Passage and one.name in instruction.given:
                instruction.given[one.name] = styling.as_bbcode(instruction.given[one.name], markup)
    return instructions


def command_named(text: str) -> tuple[Command, str]:
    """The command that the text begins with, and the rest of it."""
    text = re.sub(r"(?i)^[\s$/!]*(?:mod\s+)?", "", text)
    known = {name: one for one in catalogue().values() for name in (one.name, *one.shorts)}
    for name in sorted(known, key=len, reverse=True):
        pattern = r"\s+".join(name.split())
        if found := re.match(rf"{pattern}(?![\w-])[.!?,]*", text, re.IGNORECASE):
            return known[name], text[found.end() :].strip()
    if _NEEDS_TERMINAL.match(text):
        raise BadSetting("that command needs the terminal")
    raise BadSetting(f"there is no such command; {_hint(text)}")


def _hint(text: str) -> str:
    words = text.split()[:2]
    shorts = [short for one in catalogue().values() for short in one.shorts]
    is_group = any(name.split()[0] == "".join(words[:1]).lower() for name in catalogue())
    meant = None if is_group else nearest("".join(words[:1]), shorts)
    meant = meant or nearest(" ".join(words), catalogue())
    return f"did you mean {meant!r}?" if meant else "send help for the list"


def _instruction(desk: Desk, line: str, following: list[str]) -> Instruction:
    """A command that takes free text, a list or a file empties `following`."""
    try:
        command, rest = command_named(line)
        instruction = Instruction(line, command)
        if command.takes(Passage, Several, Document):
            rest = _without_game(desk, instruction, _without_options(instruction, rest))
            rest = "\n".join([rest, *following]).strip()
            following.clear()
        elif len(line) > _LONGEST_LINE:
            raise BadSetting("that is too long for a command")
        else:
            rest = _bare(desk, instruction, rest)
        _take_arguments(desk, instruction, rest)
    except BadSetting as error:
        raise BadSetting(f"“{line[:100]}”: {error}") from None
    return instruction


def _bare(desk: Desk, instruction: Instruction, rest: str) -> str:
    """The arguments alone. What looks like thanks or a full stop may be part of a name."""
    command = instruction.command
    if not (command.takes(Player) or command.name.startswith(("seat", "host"))):
        rest = phrasing.without_thanks(rest)
    rest = _without_game(desk, instruction, _without_options(instruction, rest))
    if [one.kind for one in command.arguments] == [Player] and _leading_player(desk, rest) != rest:
        rest = phrasing.without_thanks(rest).rstrip(".!")
    rest, turn = phrasing.without_subject(desk, command, rest)
    if turn:
        instruction.given["turn"] = str(turn)
    return rest


def _without_options(instruction: Instruction, rest: str) -> str:
    """Amid free text, an option needs its dashes."""
    command = instruction.command
    plainly = not command.takes(Passage, Document)
    value = rf"[\s=:]++({_QUOTED}|.+?(?=(?<!\s)\s+{_DASHES}\w|$))"

    def cut(pattern: str) -> str | None:
        nonlocal rest
        found = re.search(rf"(?:^|,\s+|(?<!\s)\s+){pattern}", rest, re.IGNORECASE)
        if found is None:
            return None
        rest = f"{rest[: found.start()]}{rest[found.end() :]}".strip()
        return _unquoted(found[1])

    instruction.sure = bool(cut(rf"{_DASHES}(yes)\b"))
    why = cut(f"{_DASHES}why{value}") or (plainly and cut(r"because\s+(.+)"))
    instruction.why = why or ""
    for option in command.options:
        name = option.name.replace("_", "[ -]")
        if option.kind is bool:
            given = cut(rf"{_DASHES}({name})\b") or (plainly and cut(rf"(?:with )?({name})\W*$"))
        else:
            given = cut(f"{_DASHES}{name}{value}") or (plainly and cut(f"{name}(?=:){value}"))
        if given:
            instruction.given[option.name] = option.kind is bool or given
    if plainly and (unknown := re.search(r"(?:^|\s)(--[a-z][\w-]*)", rest)):
        flags = ", ".join(option.flag for option in command.options) or "none"
        raise BadSetting(f"there is no option {unknown[1]}; it has {flags}")
    return rest


def _without_game(desk: Desk, instruction: Instruction, rest: str) -> str:
    """The terminal's form names the game first. Free text may begin with that word by chance."""
    first, after = _first_word(rest)
    arguments = instruction.command.arguments
    if first.casefold() != desk.game.name.casefold() or _leading_player(desk, rest):
        return rest
    if arguments and arguments[0].kind is Passage and not re.fullmatch(_QUOTED, after):
        return rest
    instruction.names_game = True
    return after


def _take_arguments(desk: Desk, instruction: Instruction, rest: str) -> None:
    command = instruction.command
    arguments = command.arguments
    for place, one in enumerate(arguments, start=1):
        links = [one.lead or ":", *(_LINKS if one.kind is str and place > 1 else ())]
        rest = re.sub(rf"(?i)^(?::|(?:{'|'.join(links)})\s)\s*", "", rest)
        if not rest:
            if one.required:
                raise BadSetting(f"{one.name.upper()} is missing; write: {command.short_usage}")
            return
        text, rest = (rest, "") if place == len(arguments) else _split(desk, rest, one, command)
        instruction.given[one.name] = _VALUES.get(one.kind, _unquoted)(text)
    if rest and command.name.startswith(f"{command.short} "):  # such as "letters aprove 3"
        raise BadSetting(f"there is no such command; {_hint(f'{command.short} {rest}')}")
    if rest:
        raise BadSetting(f"{rest[:40]!r} is more than it takes; write: {command.short_usage}")


def _split(desk: Desk, text: str, this: Parameter, command: Command) -> tuple[str, str]:
    """A name may hold spaces, a colon, or the very word that should follow it."""
    if quoted := re.match(_QUOTED, text):
        return quoted[0], text[quoted.end() :].strip()
    lead = command.arguments[command.arguments.index(this) + 1].lead
    parting = lead and re.search(
        r":(?!\d)" if lead == ":" else rf"(?i)\s{lead}\s", text.split("\n")[0]
    )
    if this.kind is Player:
        name = _leading_player(desk, text)
        # "Ann Lee with Zed" is a mistyped name, and not Ann with "Lee with Zed".
        if name and not (parting and text[len(name) : parting.start()].strip()):
            return name, text[len(name) :].strip()
        if parting:
            return text[: parting.start()], text[parting.start() :].strip()
    return _first_word(text)


def _leading_player(desk: Desk, text: str) -> str:
    """The longest beginning of the text that is a player's name."""
    names = Names({player.account_id: [player.name] for player in desk.game.players})
    beginnings = reversed(list(_beginnings(text.split("\n")[0][:100])))
    return next((one for one in beginnings if names.exact(one) is not None), "")


def _beginnings(line: str) -> Iterator[str]:
    for end in re.finditer(r"(?<=[^\s:])(?=[\s:]|$)", line):
        yield line[: end.start()]


def _first_word(text: str) -> tuple[str, str]:
    word = re.split(r"[\s:=]", text, maxsplit=1)[0]
    return word, text[len(word) :].lstrip(" =").strip()


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _several(text: str) -> list[str]:
    return [_unquoted(part) for part in re.split(r"[,\n]", text) if part.strip()]


_VALUES: dict[Any, Callable[[str], object]] = {
    Several: _several,
    Document: lambda text: Document("your message", text.encode()),
    int: lambda text: text.rstrip(".!"),
}
