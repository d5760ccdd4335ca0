"""What an adapter says about its engine's login."""

from collections.abc import Callable
from dataclasses import dataclass

from scrapers.forum import Account
from scrapers.web.page import Page


@dataclass(frozen=True)
class Sign:
    """What an engine is known by."""

    engine: str
    layout: str  # selects something on each of the engine's pages


@dataclass(frozen=True)
class Door(Sign):
    """How one engine lets a member in. Paths are relative to the front page."""

    viewer: Callable[[Page], Account | None]  # None on a page shown to a guest
    home: str  # a light page that names its viewer
    login_page: str
    form: str
    name_field: str
    password_field: str
    button: str  # or "" if it has no name
    captcha: str
    complaint: str  # selects the wording of a failed login
    session_cookies: str  # a pattern for the names of those that may be kept on disk
    cookie_example: str
    complete_cookies: Callable[[dict[str, str]], dict[str, str]] = dict  # those a host gives
    renewed_cookies: str = ""  # a pattern for remember-me cookies that are replaced on each use
    id_cookie: str = ""  # a pattern for the one with the viewer's id, for pages that lack it
    bare_not_found: str = ""  # selects the engine's "no such thing", if that has no layout
    refusal_redirect: str = "(?!)"  # a pattern for where a failed login may lead
    welcome: str = ""  # selects the page that follows a good login, if it names no viewer
    too_soon: str = ""  # selects the answer to a login that came too fast to be judged
    login_seconds: float = 0  # the pause that the engine wants between two logins
    form_seconds: float = 0  # how old a form must be before the engine takes it
