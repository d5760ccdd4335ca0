"""Reading the list of the bot's conversations, and the messages in one, while others write."""

from collections.abc import AsyncIterator
from datetime import datetime

import httpx

from scrapers.errors import Unreachable
from scrapers.rest.api import Api, Rejected
from scrapers.xenforo import shapes
from scrapers.xenforo.shapes import Conversation, Message, Messages, OneConversation

_TRIES = 4


class Conversations:
    def __init__(self, api: Api) -> None:
        self._api = api

    async def listed(self, since: datetime | None = None, **only: str) -> list[Conversation]:
        """Latest first: all that have been written in `since`, and perhaps more."""
        page = await self._list_page(1, only)
        for _ in range(_TRIES):
            first, rows = page, list(page.conversations)
            while _goes_on(page, since):
                page = await self._list_page(page.pagination.current_page + 1, only)
                rows += page.conversations
            # A reply moves its conversation to the first page, which has been read by then.
            if page is first or (page := await self._list_page(1, only)) == first:
                return rows
        raise Unreachable("The list of conversations keeps shifting while it is read.")

    async def one(self, number: int) -> Conversation:
        path = f"api/conversations/{number}/"
        return (await self._api.get(path, OneConversation, "to show a conversation")).conversation

    async def onward(self, number: int, start: int, anchor: int) -> tuple[list[Message], int]:
        """From the page `start`, where the message `anchor` was; and the last page's number."""
        page = await self._page(number, start)
        if start > 1 and anchor not in (each.message_id for each in page.messages):
            page = await self._page(number, 1)  # an add-on has deleted some
        messages = list(page.messages)
        while (here := page.pagination.current_page) < page.pagination.last_page:
            page = await self._page(number, here + 1)
            if page.pagination.current_page != here + 1:
                raise Unreachable("A conversation's pages have shifted while they were read.")
            messages += page.messages
        return messages, here

    async def backward(self, number: int) -> AsyncIterator[Message]:
        first = await self._page(number, 1)
        for place in range(first.pagination.last_page, 0, -1):
            page = first if place == 1 else await self._page(number, place)
            for message in reversed(page.messages):
                yield message

    async def _list_page(self, place: int, only: dict[str, str]) -> shapes.Conversations:
        query, what = {"page": place, **only}, "to list conversations"
        page = await self._api.get("api/conversations/", shapes.Conversations, what, query)
        if page.pagination.current_page != place:
            raise Unreachable("The list of conversations has shifted while it was read.")
        return page

    async def _page(self, number: int, place: int) -> Messages:
        """The first, if there is none at that place."""
        path = f"api/conversations/{number}/messages"
        try:
            return await self._api.get(path, Messages, "to show a conversation", {"page": place})
        except Rejected as refusal:
            if refusal.status != httpx.codes.BAD_REQUEST or place == 1:
                raise
            return await self._page(number, 1)


def _goes_on(page: shapes.Conversations, since: datetime | None) -> bool:
    if page.pagination.current_page >= page.pagination.last_page:
        return False
    # The API does not promise this order, so it is relied on only where it shows.
    dates = [each.last_message_date for each in page.conversations]
    return not (since and dates and dates == sorted(dates, reverse=True) and dates[-1] < since)
