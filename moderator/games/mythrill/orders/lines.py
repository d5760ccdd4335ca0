"""Cuts a message into the lines that are read one by one."""

import re
from collections.abc import Collection, Iterator

from moderator.games.mythrill.orders.phrases import WORD

_BREAK = re.compile(r"[\n\r;]")
_NEXT_ITEM = re.compile(r"\s(?=[2-9]\)\s)")
_DECORATION = re.compile(
    r"""
    (?<!\S) (?: :[a-z]\w+: | [:;=]-?[DPp] | [xX]D ) (?!\S)  # a smiley
    | \( (?:cycle|цикл)\ \d [^()\n]{0,80} \)  # an action's figures, copied from a report
    """,
    re.VERBOSE,
)


def lines(text: str, names: Collection[str]) -> Iterator[str]:
    """A heading such as "Demon:" is one line with what follows it."""
    text = _DECORATION.sub(lambda m: m[0] if any(m[0] in name for name in names) else " ", text)
    if text.lstrip().startswith("1)"):
        text = _NEXT_ITEM.sub("\n", text)
    heading = ""
    for line in filter(WORD.search, _BREAK.split(text)):
        if heading or not line.rstrip().endswith(":"):
            yield heading + line
            heading = ""
        else:
            heading = f"{line} "
    if heading:
        yield heading
