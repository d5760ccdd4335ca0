"""Tells a failed order, which needs only its refusal, from talk, which needs the host."""

import re
from collections.abc import Iterable

from moderator.engine.orders import OrderError
from moderator.reading import enquiries
from moderator.reading.mentions import mentions

# Refusals that say only that no order was found, or that none could have been.
_FOUND_NOTHING = {"no_order", "unknown_action", "no_such_question", "too_long", "dead"}
# Those that any sentence earns by holding a verb of the game.
_FOUND_A_WORD = {"not_plain", "unclear", "not_yours", "unknown_name"}
_LONGEST_SLIP = 4  # words
_SHORTEST_PROSE = 8  # words in one sentence
_SQUARE = re.compile(r"\b[^\W\d]\d{1,2}\b")


def is_for_host(text: str, refusal: OrderError | None, names: Iterable[str]) -> bool:
    """`refusal` is None where no order can be given at all."""
    if not enquiries.plain(text) or enquiries.cancellation(text):
        return False
    if enquiries.asks(text):
        return True
    if refusal is None or refusal.reason in _FOUND_NOTHING:
        return not _is_slip(text, refusal, names)
    longest = max(len(sentence.split()) for sentence in enquiries.sentences(text))
    return refusal.reason in _FOUND_A_WORD and longest >= _SHORTEST_PROSE


def is_plain_question(text: str, refusal: OrderError, names: Iterable[str]) -> bool:
    """Whether its refusal as an order would only puzzle its writer."""
    is_asked = refusal.reason in _FOUND_NOTHING and all(
        map(enquiries.asks, enquiries.sentences(text))
    )
    return is_asked and not _is_slip(text, refusal, names)


def _is_slip(text: str, refusal: OrderError | None, names: Iterable[str]) -> bool:
    """A few words that hold a target, or are nearly an action."""
    if len(enquiries.plain(text).split()) > _LONGEST_SLIP:
        return False
    is_near = refusal and refusal.details.get("nearest")
    has_target = _SQUARE.search(text) or any(mentions(text.title(), names))
    return bool(is_near or has_target)
