"""The list of commands, for a host who has only a phone."""

import re

from markupsafe import Markup

from moderator.hosting.command import Command, Document, command
from moderator.hosting.commands import catalogue
from moderator.hosting.desk import Desk
from moderator.hosting.mail import dictation

_HOW = Markup(
    "Send commands like these, one to a line:\n"
    "status\n"
    "extend 24h\n"
    "replace Bob with Zed because he has vanished\n\n"
    "If one fails, none is carried out. With several games, begin with the game's name and a "
    "colon. For more, send <b>help undo</b>, or a heading, as in <b>help seat</b>."
)
_GAME_IN_EXAMPLE = re.compile(r" (?:hall|town|--json)\b")


@command("host help [TOPIC]", short="help|commands", in_terminal=False, example="help replace")
def help_(desk: Desk, topic: str = "") -> str:
    """List the commands, or explain one."""
    groups: dict[str, list[Command]] = {}
    for one in sorted(catalogue().values(), key=lambda one: one.name):
        groups.setdefault(one.name.split()[0], []).append(one)
    if members := groups.get(topic.lower()):
        return Markup("\n\n").join(_usage(one) + f"\n{_gist(one)}" for one in members)
    if topic:
        return _explained(dictation.command_named(topic)[0])
    lists = (
        Markup("<b>{}</b>: {}").format(group.capitalize(), ", ".join(one.short for one in members))
        for group, members in groups.items()
    )
    return Markup("\n\n").join([_HOW, *lists])


def _explained(one: Command) -> Markup:
    lines = [_usage(one), " ".join(one.help.split())]
    lines += [f"{option.flag}: {option.help}" for option in one.options]
    example = _GAME_IN_EXAMPLE.sub("", one.example.replace(f"mod {one.name}", one.short))
    if example != one.short and not one.takes(Document):
        lines.append(f"Example: {example}")
    return Markup("\n").join(lines)


def _usage(one: Command) -> Markup:
    return Markup("<b>{}</b>").format(one.short_usage)


def _gist(one: Command) -> str:
    return " ".join(one.help.split()).partition(". ")[0].rstrip(".") + "."
