"""When posts were made. A page prints the minute, in no named zone; a quote has the second."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from scrapers.errors import PageNotUnderstood, Unreachable
from scrapers.forum import Post
from scrapers.mybb.pages import Css, Printed
from scrapers.web.exchange import Call
from scrapers.web.minutes import WallClock
from scrapers.web.page import Page
from scrapers.web.retries import Retries
from scrapers.web.session import Session

IN_UTC = WallClock(datetime(2000, 1, 1, tzinfo=UTC))  # MyBB never prints a bare "Today"
MINUTE = timedelta(seconds=59)  # by which a thing may be later than its printed time
# What is printed as 20:00 came after 20:00 sharp, and has missed a deadline set for then.
INSTANT = timedelta(microseconds=1)
_STAMP = re.compile(r" pid='(\d+)' dateline='(\d{1,11})'\]")
_STRAY_TAG = re.compile(r"\[/?quote", re.IGNORECASE)


class Quotes:
    """Asks for what the multi-quote button would insert, which a locked thread gives too."""

    def __init__(self, session: Session, retries: Retries) -> None:
        self._session = session
        self._retries = retries
        self._times: dict[tuple[str, str], datetime] = {}

    async def text(self, posts: Sequence[str]) -> str:
        """Their BBCode, each in a quote."""
        cookies = self._session.cookies
        prefixes = [name.removesuffix("sid") for name in cookies if name.endswith("sid")]
        chosen = {f"{prefix}multiquote": "|".join(posts) for prefix in ["", *prefixes]}
        header = "; ".join(f"{name}={value}" for name, value in (cookies | chosen).items())
        call = Call("GET", "xmlhttp.php?action=get_multiquoted&load_all=1", {"Cookie": header})
        answer = await self._retries.fetch(lambda: self._session.call(call))
        try:
            return str(json.loads(answer.body)["message"])
        except (ValueError, KeyError, TypeError):
            raise answer.page().lacks("quotes, by which the bot dates posts") from None

    async def times(self, posts: Sequence[Printed]) -> list[datetime]:
        """One request for all that are new. A stamp that a player may have typed is not trusted."""
        new = [post for post in posts if _key(post) not in self._times]
        # A stray tag in one post could swallow the true stamp of another.
        is_sound = not any(_STRAY_TAG.search(post.body) for post in new)
        batch = await self.text([post.id for post in new]) if len(new) > 1 and is_sound else ""
        stamps = _STAMP.findall(batch)
        for post in new:
            claims = {seconds for pid, seconds in stamps if pid == post.id}
            seconds = claims.pop() if len(claims) == 1 else await self._stamp_alone(post.id)
            self._times[_key(post)] = datetime.fromtimestamp(int(seconds), UTC)
        return [self._times[_key(post)] for post in posts]

    async def _stamp_alone(self, post: str) -> str:
        text = await self.text([post])
        if not text:
            raise Unreachable(f"Post {post} went away while its page was read.")
        if not (stamp := _STAMP.search(text.partition("\n")[0])):
            raise PageNotUnderstood(f"The forum's quote of post {post} has no dateline.")
        return stamp[2]


def as_printed(page: Page, posts: Sequence[Printed]) -> list[datetime]:
    """For a saved page, which can ask nothing: its times are taken to be in UTC."""
    for clock in (IN_UTC, replace(IN_UTC, day_first=True)):
        times = [time for post in posts if (time := clock.read(post.date))]
        if len(times) == len(posts):
            return times
    raise page.lacks("date that can be read", Css.TIME)


def dated(post: Printed, time: datetime) -> Post:
    """The post's own date, printed and exact, shows how to read that of its edit."""
    marks = []
    if post.mark and (clock := WallClock.of(post.date, time)):
        clocks = [clock]
        if clock.now.day == clock.now.month:  # which leaves their order open
            clocks.append(replace(clock, day_first=True))
        marks = [mark + INSTANT for one in clocks if (mark := one.read(post.mark))]
    edited = min((mark for mark in marks if mark >= time.replace(second=0)), default=None)
    return Post(post.id, post.author, time, post.body, edited, post.files)


def _key(post: Printed) -> tuple[str, str]:
    """On some databases, a new post takes over the id of one that has been deleted."""
    return post.id, post.date.strip()
