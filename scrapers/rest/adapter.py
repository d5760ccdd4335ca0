"""The part of an adapter that is the same for every engine that is called through its API."""

from abc import abstractmethod

from scrapers.errors import LoginFailed
from scrapers.forum import Account
from scrapers.login import GUEST
from scrapers.rest.api import Api, KeyDoor
from scrapers.web.remote import RemoteForum


class RestForum(RemoteForum):
    door: KeyDoor
    takes_key = True
    names_are_ids = False

    _account: Account | None = None

    @abstractmethod
    async def _key_owner(self) -> Account:
        """Asks the forum as whom the key acts."""

    async def log_in(self) -> Account:
        if self._login == GUEST:
            raise LoginFailed("A guest has no account.")
        if self._account is None:
            owner, meant = await self._key_owner(), self._login.username
            if owner.name.casefold() != meant.casefold():
                raise LoginFailed(f"The API key is {owner.name}'s, not {meant}'s.")
            self._account = owner
        return self._account

    def _prepare(self) -> None:
        self._api = Api(self._session, self.door, self._login, self._pacer, self._now)

    async def _knock(self) -> None:
        await self._key_owner()
