"""A concern ends with commands as a phone takes them. This spells them for the terminal."""

import re
import shlex

from markupsafe import escape

from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import Desk
from moderator.hosting.mail import dictation

_ENDING = re.compile(r"(?s)(?P<text>.*)\b(?P<verb>[Ss]end): (?P<commands>[^”\n]+)")
_OR = ", or: "


def for_reader(desk: Desk, text: str) -> str:
    """An ending that is no command is left as it is."""
    ending = _ENDING.fullmatch(text)
    if desk.by.account.id or ending is None:
        return text
    try:
        commands = [_typed(desk, words) for words in ending["commands"].split(_OR)]
    except BadSetting:
        return text
    return f"{ending['text']}{'Run' if ending['verb'] == 'Send' else 'run'}: {_OR.join(commands)}"


def _typed(desk: Desk, words: str) -> str:
    instructions = dictation.read(desk, str(escape(words)))
    if len(instructions) != 1:
        raise BadSetting("that is not one command")
    command, given = instructions[0].command, instructions[0].given
    line = ["mod", *command.name.split(), *[desk.game.name] * command.in_terminal]
    for one in command.parameters:
        if (value := given.get(one.name)) is not None:
            line += [one.flag] * one.is_option
            line += [] if value is True else value if isinstance(value, list) else [str(value)]
    return " ".join(word if re.fullmatch(r"[\w.-]+", word) else shlex.quote(word) for word in line)
