"""Browsing as a member: logging in, noticing that the session has ended, logging in again."""

import re
from collections.abc import Callable

from scrapers.errors import (
    Challenged,
    ForeignPage,
    ForumError,
    LoginFailed,
    Refused,
    Unreachable,
    Unsure,
)
from scrapers.forum import Account
from scrapers.login import GUEST, Login
from scrapers.web import strangers
from scrapers.web.door import Door
from scrapers.web.forms import Form
from scrapers.web.lockout import LockoutGuard
from scrapers.web.pacing import Pacer, Rebuffed
from scrapers.web.page import Page
from scrapers.web.retries import Retries
from scrapers.web.session import Session
from scrapers.web.session_file import SessionFile

REJECTION_SECONDS = 900  # after which a CAPTCHA may be gone, or a cookie be taken again
_COOKIE = re.compile(r"[\w.-]+=[!-~]*", re.ASCII)


class Membership:
    def __init__(
        self,
        session: Session,
        door: Door,
        login: Login,
        file: SessionFile,
        pacer: Pacer,
        now: Callable[[], float],
    ) -> None:
        self._session = session
        self._door = door
        self._login = login
        self._file = file
        self._pacer = pacer
        self._now = now
        self._retries = Retries(session.pause_asked, pacer.wait)
        self._guard = LockoutGuard(login.password, file, now) if login.password else None
        self._account: Account | None = None
        self._on_file: dict[str, str] = {}
        self._cookie_rejected = False
        self._rejection, self._rejected_at = "", 0.0

    @property
    def is_guest(self) -> bool:
        return self._login == GUEST

    async def account(self) -> Account:
        if self.is_guest:
            raise LoginFailed("A guest has no account.")
        while self._account is None:
            await self.get(self._door.home)
        return self._account

    async def get(self, address: str) -> Page:
        """A page as the member sees it. A public page looks whole to a guest, so each is asked."""
        if self.is_guest:
            return await self._as_guest(address)
        if self._rejection:
            if self._now() - self._rejected_at < REJECTION_SECONDS:
                raise LoginFailed(self._rejection)
            self._rejection, self._cookie_rejected = "", False
        if self._session.cookies and (page := await self._as_member(address)):
            return page
        for way_in in (self._by_session_file, self._by_cookie, self._by_password):
            if page := await way_in(address):
                return page
        raise Unreachable("The forum took the password, and then ended the session at once.")

    async def submit(self, form: Form) -> Page:
        await self._pacer.wait(self._door.form_seconds)
        return await self._send(form)

    async def publish(self, form: Form, *, private: bool = False) -> Page:
        """Submit a form that counts against the flood limit: a post, or a `private` message."""
        seconds = self._door.form_seconds
        return await self._pacer.in_turn(lambda: self._send(form), seconds, private=private)

    async def _send(self, form: Form) -> Page:
        page = await self._session.post(form)
        if page.has(self._door.layout) and page.has(self._door.form):
            raise Rebuffed("the session ended before the form was sent.")
        if not page.has(self._door.layout) and (challenge := strangers.challenge(page)):
            raise Unsure(challenge)
        return page

    async def _as_guest(self, address: str) -> Page:
        page = await self._fetch(address)
        if page.has(self._door.form):
            raise Refused("The forum shows this only to members.")
        return page

    async def _as_member(self, address: str) -> Page | None:
        page = await self._fetch(address)
        self._account = account = self._viewer(page)
        if account is None:
            self._session.cookies.clear()
            return None
        if self._login.cookie and account.name.casefold() != self._login.username.casefold():
            raise self._reject(
                f"The remember-me cookie is {account.name}'s, not {self._login.username}'s."
            )
        self._keep_session()
        return page

    async def _fetch(self, address: str) -> Page:
        async def attempt() -> Page:
            return self._genuine(await self._session.get(address))

        return await self._retries.fetch(attempt)

    def _genuine(self, page: Page) -> Page:
        """Only the engine's own page, and all of it, can show that something is not there."""
        door = self._door
        if not page.has(door.layout):
            if door.bare_not_found and page.has(door.bare_not_found):
                raise Refused("The forum has no such thread or post.")
            if challenge := strangers.challenge(page):
                raise Challenged(challenge)
            lack = page.lacks(f"sign of being {door.engine}'s", door.layout)
            raise ForeignPage(f"{lack}{strangers.heading(page)}")
        if not page.whole:
            raise Unreachable("A page of the forum was cut off before its end.")
        return page

    def _viewer(self, page: Page) -> Account | None:
        door = self._door
        viewer = door.viewer(page)
        if viewer is None or viewer.id:
            return viewer
        for name, value in self._session.cookies.items():
            if re.fullmatch(door.id_cookie, name):
                return Account(value, viewer.name)
        raise page.lacks("number for the account, and no cookie holds it")

    def _keep_session(self) -> None:
        kept = {
            name: value
            for name, value in self._session.cookies.items()
            if re.fullmatch(self._door.session_cookies, name) or self._is_successor(name, value)
        }
        if kept != self._on_file:
            self._on_file = kept
            self._file.update(cookies=kept)

    def _is_successor(self, name: str, value: str) -> bool:
        """Whether this has replaced the host's cookie, and is now the only way back in."""
        given = self._login.cookie
        if given is None or value in given.get_secret_value():
            return False
        return re.fullmatch(self._door.renewed_cookies, name) is not None

    async def _by_session_file(self, address: str) -> Page | None:
        if self._file.read().cookies in ({}, self._on_file):
            return None
        self._on_file = self._file.read().cookies
        self._session.cookies = dict(self._on_file)
        return await self._as_member(address)

    async def _by_cookie(self, address: str) -> Page | None:
        if not self._login.cookie or self._cookie_rejected:
            return None
        if not self._load_cookie(self._login.cookie.get_secret_value()):
            raise self._reject(f"The remember-me cookie must read {self._door.cookie_example}")
        page = await self._as_member(address)
        self._cookie_rejected = page is None
        return page

    def _load_cookie(self, text: str) -> bool:
        pairs = text.replace(";", " ").split()
        if not all(map(_COOKIE.fullmatch, pairs)):
            return False
        self._session.cookies = self._door.complete_cookies(dict(p.split("=", 1) for p in pairs))
        return True

    async def _by_password(self, address: str) -> Page | None:
        door, login, guard = self._door, self._login, self._guard
        if not (login.password and guard):
            raise self._reject(
                "The forum no longer takes the remember-me cookie. Get a new one."
                if login.cookie
                else f"There is no password or remember-me cookie for {login.username}."
            )
        guard.check()
        self._session.cookies.clear()
        page = await self._fetch(door.login_page)
        form = Form.on(page, door.form, f"{door.engine} login form")
        self._check_for_captcha(page)
        form.fill(door.name_field, login.username).fill(door.password_field, login.password)
        await self._pacer.wait(max(door.form_seconds, door.login_seconds))
        try:
            answer = await self._session.post(form.press(door.button) if door.button else form)
            refused = self._refuses(answer)
        except Unsure as error:
            guard.note_no_answer()
            raise Unreachable(f"Logging in did not finish. {error}") from None
        if refused:
            self._session.cookies.clear()
            wording = answer.says(door.complaint).replace(login.password.get_secret_value(), "…")
            reason = wording or "it wants another password, or a second factor."
            refusal = guard.note_refusal(f"The forum did not let {login.username} in: {reason}")
            self._check_for_captcha(answer)
            raise refusal
        if (shown := await self._as_member(address)) is None:
            guard.note_no_answer()
        else:
            guard.note_success()
        return shown

    def _refuses(self, answer: Page) -> bool:
        """Whether the engine itself has said no to a login. Raises `Unsure` if it has not said."""
        if answer.location:
            return re.search(self._door.refusal_redirect, answer.location) is not None
        if self._door.welcome and answer.has(self._door.welcome):
            return False
        if self._door.too_soon and answer.has(self._door.too_soon):
            raise Unsure(answer.says(self._door.too_soon))
        if answer.status == 400:
            raise Unsure("The session ended before the form was sent.")
        try:
            return self._viewer(self._genuine(answer)) is None
        except ForumError as error:
            raise Unsure(str(error)) from None

    def _check_for_captcha(self, page: Page) -> None:
        if page.has(self._door.captcha):
            raise self._reject(
                f"The forum wants a CAPTCHA solved before {self._login.username} logs in. "
                "Log in once with a browser, or give the bot a remember-me cookie."
            )

    def _reject(self, reason: str) -> LoginFailed:
        self._account, self._rejection, self._rejected_at = None, reason, self._now()
        return LoginFailed(reason)
