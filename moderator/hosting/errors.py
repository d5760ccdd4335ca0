"""Why a host's command was not carried out."""

from collections.abc import Iterable
from difflib import get_close_matches


class Declined(Exception):
    """The command cannot be carried out now. Nothing has changed."""


class BadSetting(Exception):
    """A setting or file is wrong. The text names the file, the key and the fix."""


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """What to type instead of `wrong`."""
    known = sorted(choices)
    if nearest := get_close_matches(wrong, known, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"choose from: {', '.join(known)}" if known else "there are none yet"
