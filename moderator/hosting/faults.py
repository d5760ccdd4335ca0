"""Keeps one text that trips a reader from holding up the game, or vanishing in silence."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from moderator.hosting.desk import Desk
from moderator.hosting.errors import Unchecked
from moderator.hosting.notices import notify
from state.errors import StoreError
from state.tables import Entry

log = logging.getLogger(__name__)


@contextmanager
def contained(
    desk: Desk, entry: Entry, refuse: Callable[[str], None] | None = None
) -> Iterator[None]:
    """Its writer is sent a notice, unless there is a way to `refuse` it with a cause."""
    try:
        with desk.all_or_nothing():
            yield
    except (SQLAlchemyError, StoreError, Unchecked):
        raise
    except Exception as error:
        log.error("%s: cannot read a post or message (%s)", desk.game.name, type(error).__name__)
        log.debug("The fault in entry %s, which may hold secrets:", entry.id, exc_info=True)
        if refuse:
            refuse(f"it met a fault in mod ({type(error).__name__})")
        else:
            notify(desk, entry, "fault")
