"""Replies name commands as the terminal takes them. This spells them for a private message."""

import re

from markupsafe import Markup, escape

from moderator.hosting.commands import catalogue

_COMMAND_OR_QUOTATION = re.compile(r"“[^”]*”|\bmod (?P<name>[a-z]+ [a-z]+)\b")


def for_phone(text: str) -> Markup:
    """`Markup`, quoted words and commands that need the terminal are left as they are."""
    if isinstance(text, Markup):
        return text

    def spelled(found: re.Match[str]) -> str:
        command = catalogue().get(found["name"])
        return f"<b>{command.short}</b>" if command else found[0]

    return Markup(_COMMAND_OR_QUOTATION.sub(spelled, str(escape(text))))
