"""The words that a host puts round a command, as in "Hi, please close day 2. Thanks!"."""

import re

from moderator.engine.ruleset import BadSetting
from moderator.hosting.command import Command
from moderator.hosting.desk import Desk

_COURTESY = r"(?:hi|hello|hey|please|pls|thanks|thank you|thx|cheers|привет|пожалуйста|спасибо)"
_OPENING = re.compile(rf"(?i)^(?:(?:{_COURTESY}|(?:can|could) you)(?:[\s,.!]+|$))+")
_CLOSING = re.compile(rf"(?i)(?:^|(?<![\s,.!])[\s,.!]+){_COURTESY}[\s.!?]*$")
_THE_GAME = re.compile(r"(?i)^(?:the |this )?game\b[\s.!]*")
_THE_TURN = re.compile(
    r"(?i)(?:the |this )?(?:last )?(?P<kind>day|night|round|turn)(?: (?P<number>[0-9]{1,4}))?[.!]*"
)


def without_greeting(line: str) -> str:
    return _OPENING.sub("", line)


def without_thanks(words: str) -> str:
    return _CLOSING.sub("", _CLOSING.sub("", words))


def without_subject(desk: Desk, command: Command, words: str) -> tuple[str, int | None]:
    """Drops "the game" or "the day". A turn that is named, as "night 2", gives its number."""
    group = command.name.split()[0]
    if group == "game":
        return _THE_GAME.sub("", words), None
    named = _THE_TURN.fullmatch(words)
    if group != "night" or command.arguments or not named:
        return words, None
    if not named["number"]:
        return "", None
    number = _number_of(desk, named["kind"].lower(), int(named["number"]))
    if any(option.name == "turn" for option in command.options):
        return "", number
    if number != desk.turns[-1].number:
        raise BadSetting(f"{desk.phase_of(number)} is not open")
    return "", None


def _number_of(desk: Desk, kind: str, number: int) -> int:
    if desk.ruleset.scene_kinds and kind != "turn":
        raise BadSetting("each scene counts its own rounds; name it, with: --scene NAME")
    for turn in desk.turns[1:]:
        phase = desk.ruleset.phase(turn.number)
        if (kind, number) in ((phase.kind, phase.number), ("turn", turn.number)):
            return turn.number
    raise BadSetting(f"{desk.game.name} has had no {kind} {number}")
