"""Reads a runner's errands."""

import re
from collections.abc import Iterator

from moderator.engine.orders import Illegal, Unreadable
from moderator.games.dungeon.campaign.orders import naming
from moderator.games.dungeon.campaign.orders.clauses import pieces, without, word
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.campaign.orders.things import Things
from moderator.games.dungeon.creatures import Creature
from moderator.grid.board import Square

_SQUARE = re.compile(r"\b[A-Za-zАВСЕНКМОРТХ]{1,2}[0-9]{1,3}\b")
_LATIN = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")


def errands(things: Things, caller: Creature, text: str) -> Iterator[Request]:
    found = re.match(r"#?([0-9]+)\b", text)
    runner, text = (naming.bounded(found[1]), text[found.end() :]) if found else (0, text)
    text = text.strip(" :,")
    if word("recall").fullmatch(text):
        yield Request("recall", runner=runner)
        return
    fetching, bringing = word("fetch").search(text), word("bring").search(text)
    if not (fetching or bringing):
        raise Unreadable("which_errand")
    if bringing:
        end = fetching.start() if fetching and fetching.start() > bringing.start() else None
        for piece in pieces(without(text[bringing.end() : end], "place") + " ") or [""]:
            yield Request("bring", things.to_bring(piece), runner=runner)
    if fetching:
        sells = bool(word("sell").search(text))
        for name in _SQUARE.findall(text[fetching.end() :].upper()) or [str(caller.square)]:
            yield Request("fetch", runner=runner, square=_square(name), sells=sells)


def _square(name: str) -> str:
    try:
        return str(Square.parse(name.translate(_LATIN)))
    except ValueError:
        raise Illegal("runner_lost", square=name) from None
