"""Reading a list of conversations, whole, while replies reorder it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from scrapers.errors import Unreachable
from scrapers.web.threads import TRIES

Row = TypeVar("Row")


@dataclass(frozen=True)
class Listing(Generic[Row]):
    """One page of the list."""

    rows: Sequence[Row]
    dates: Sequence[datetime]  # on which each was last written in
    has_more: bool
    total: int | None = None  # of rows on all the pages

    def reaches(self, since: datetime | None) -> bool:
        """Not every API promises to list the latest first, so that must show."""
        is_in_order = list(self.dates) == sorted(self.dates, reverse=True)
        return bool(since and self.dates and is_in_order and self.dates[-1] < since)


async def listed(
    fetch: Callable[[int], Awaitable[Listing[Row]]], since: datetime | None
) -> list[Row]:
    """All that have been written in `since`, and perhaps more. Pages count from 1."""
    page = await fetch(1)
    for _ in range(TRIES):
        first, rows, place = page, list(page.rows), 1
        while page.has_more and not page.reaches(since):
            page = await fetch(place := place + 1)
            rows += page.rows
        # A reply moves its conversation to the first page, which has been read by then.
        if place == 1 or (page := await fetch(1)) == first:
            return rows
    raise Unreachable("The list of conversations keeps shifting while it is read.")
