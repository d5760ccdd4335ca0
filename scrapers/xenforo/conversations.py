"""Reading the list of the bot's conversations, and the messages in one, while others write."""

from collections.abc import AsyncIterator
from datetime import datetime
from functools import partial

from scrapers.errors import Unreachable
from scrapers.rest.api import Api
from scrapers.rest.listing import Listing, listed
from scrapers.xenforo import shapes
from scrapers.xenforo.door import page_or_first
from scrapers.xenforo.shapes import Conversation, Message, Messages, OneConversation


class Conversations:
    def __init__(self, api: Api) -> None:
        self._api = api

    async def listed(self, since: datetime | None = None, **only: str) -> list[Conversation]:
        return await listed(partial(self._list_page, only), since)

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

    async def _list_page(self, only: dict[str, str], place: int) -> Listing[Conversation]:
        query, what = {"page": place, **only}, "to list conversations"
        page = await self._api.get("api/conversations/", shapes.Conversations, what, query)
        rows, paging = page.conversations, page.pagination
        if paging.current_page != place:
            raise Unreachable("The list of conversations has shifted while it was read.")
        dates = [each.last_message_date for each in rows]
        return Listing(rows, dates, place < paging.last_page, paging.total)

    async def _page(self, number: int, place: int) -> Messages:
        path = f"api/conversations/{number}/messages"
        return await page_or_first(self._api, path, Messages, "to show a conversation", place)
