"""The list of commands, for a host who has only a phone."""

from itertools import groupby

from markupsafe import Markup

from moderator.hosting.command import Command, command
from moderator.hosting.commands import catalogue
from moderator.hosting.desk import Desk
from moderator.hosting.mail import dictation

_HOW = Markup(
    "Send one command to a line; if one fails, none is carried out. Add <b>because</b> and your "
    "reason, or a last line <b>why: …</b>. With several games, begin with the game's name and a "
    "colon. <b>help undo</b> tells more of one command."
)


@command("host help [TOPIC]", short="help", in_terminal=False, example="help replace")
def help_(desk: Desk, topic: str = "") -> str:
    """List the commands, or explain one."""
    if topic:
        return _explained(dictation.command_named(topic)[0])
    commands = sorted(catalogue().values(), key=lambda one: one.name)
    paragraphs = [_HOW]
    for group, members in groupby(commands, lambda one: one.name.split()[0]):
        lines = [Markup("<b>{}</b>").format(group.capitalize())]
        lines += [_usage(one) + f": {_gist(one)}" for one in members]
        paragraphs.append(Markup("\n").join(lines))
    return Markup("\n\n").join(paragraphs)


def _explained(one: Command) -> Markup:
    lines = [Markup("<b>{}</b>").format(_usage(one)), " ".join(one.help.split())]
    lines += [f"{option.flag}: {option.help}" for option in one.options]
    return Markup("\n").join([*lines, f"Example: {one.example}"])


def _usage(one: Command) -> Markup:
    return Markup.escape(one.usage.replace(one.name, one.short, 1))


def _gist(one: Command) -> str:
    first = " ".join(one.help.split()).partition(". ")[0].rstrip(".")
    return first[:1].lower() + first[1:]
