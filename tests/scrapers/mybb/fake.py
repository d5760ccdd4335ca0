"""A MyBB with one thread, number 5, that keeps the real one's rules at stock settings."""

import json
import re
from dataclasses import dataclass, field, replace
from email.utils import formatdate
from itertools import count

import httpx

from scrapers.mybb.adapter import MyBB
from tests.scrapers.fake_board import PASSWORD, FakeBoard, fields_of
from tests.scrapers.fake_time import FakeTime
from tests.scrapers.mybb import fake_pages as pages
from tests.scrapers.saved_pages import URL

THREAD = "5"
INBOX, SENT, TRASH = 0, 2, 4
_STOCK = {"dateformat": "0", "timeformat": "0", "timezoneoffset": "3", "receivepms": "1"}
_MODERATION = """<form id="moderator_options" action="moderation.php"><select name="action">
<option value="openclosethread"></option></select></form>"""


@dataclass(eq=False)
class User:
    id: int
    name: str
    last_post: int = 0
    last_message: int = 0
    options: dict[str, str] = field(default_factory=_STOCK.copy)


@dataclass(eq=False)
class Text:
    id: int
    author: User
    time: int
    text: str
    files: list[str] = field(default_factory=list)
    edited: int = 0
    deleted: bool = False
    subject: str = ""
    to: User | None = None
    owner: User | None = None
    folder: int = INBOX


class FakeMyBB(FakeBoard):
    adapter, url = MyBB, URL

    def __init__(self, time=None):
        self.time, self.users = time or FakeTime(), {}
        self.locked, self.quota, self.separator = False, 200, "[hr]"
        self.requests, self.posts, self.messages, self.files = [], [], [], {}
        self.flood_seconds, self._ids = 61, count(1)
        for name in ("modbot", "Дракон", "warden"):
            self.add_user(name)
        self.posts.append(Text(next(self._ids), self.users["warden"], self._now - 7200, "Welcome."))

    def add_user(self, name):
        self.users[name] = User(len(self.users) + 2, name)

    def add_post(self, name, text, files=()):
        author = self.users[name]
        if last := self._merges_into(author):
            last.text, last.edited = f"{last.text}\n{self.separator}\n{text}", self._now
            last.files += files
            return last
        author.last_post = self._now
        self.posts.append(Text(next(self._ids), author, self._now, text, list(files)))
        return self.posts[-1]

    def add_message(self, name, text, subject="Order", to="modbot"):
        author, to = self.users[name], self.users[to]
        message = Text(next(self._ids), author, self._now, text, subject=subject, to=to, owner=to)
        self.messages.append(message)
        return message

    def held_by(self, user):
        return [message for message in self.messages if message.owner is user]

    def handle(self, request):
        self.requests.append(request)
        self._query, self._form = request.url.params, fields_of(request)
        self._cookies = dict(re.findall(r"(\w+)=([^;]*)", request.headers.get("Cookie", "")))
        self._user = self._by_id(self._cookies.get("mybbuser", "").partition("_")[0])
        script = request.url.path.strip("/").removesuffix(".php")
        is_allowed = self._user or script in ("index", "member", "showthread", "xmlhttp")
        answer = getattr(self, f"_{script}")() if is_allowed else pages.error("Log in.")
        if isinstance(answer, str):
            stored = len(self.held_by(self._user))
            answer = httpx.Response(200, html=pages.page(answer, self._user, stored))
        answer.headers["Date"] = formatdate(self._now, usegmt=True)
        return answer

    def _by_id(self, uid):
        return next((user for user in self.users.values() if str(user.id) == uid), None)

    def _merges_into(self, author):
        last = [post for post in self.posts if not post.deleted][-1]
        return last if last.author is author and self._now - last.time <= 3600 else None

    def _paged(self, things, size):
        last, wanted = max(1, -(-len(things) // size)), self._query.get("page", "1")
        here = last if wanted == "last" else int(wanted) if 0 < int(wanted) <= last else 1
        return things[(here - 1) * size : here * size], pages.pager(here, last)

    def _flood(self, last):
        wait = self.flood_seconds - (self._now - last)
        return pages.complaint(f"Wait {wait} more seconds.") if wait > 0 else ""

    def _index(self):
        return ""

    def _member(self):
        if user := self._by_id(self._query.get("uid")):
            link = f'<a href="private.php?action=send&amp;uid={user.id}">Write</a>'
            return '<fieldset><b class="largetext"></b></fieldset>' + link * _takes_messages(user)
        if not self._form:
            return pages.LOGIN
        user = self.users.get(self._field("username"))
        if not user or self._field("password") != PASSWORD:
            return pages.complaint("Wrong name or password.") + pages.LOGIN
        return _onward("index.php", {"Set-Cookie": f"mybbuser={user.id}_key"})

    def _usercp(self):
        if not self._form:
            return pages.options(self._user.options)
        self._user.options = {name: self._field(name) for name in self._form}
        return _onward("usercp.php?action=options")

    def _xmlhttp(self):
        if self._query["action"] == "get_users":
            start = self._query["query"].casefold()
            found = [user for user in self.users.values() if user.name.casefold().startswith(start)]
            return httpx.Response(200, json=[{"uid": u.id, "text": u.name} for u in found])
        quotes = "\n\n".join(
            f"""[quote="{p.author.name}" pid='{p.id}' dateline='{p.time}']\n{p.text}\n[/quote]"""
            for p in self.posts
            if str(p.id) in self._cookies["multiquote"].split("|") and not p.deleted
        )
        return httpx.Response(200, text=json.dumps({"message": quotes}))

    def _showthread(self):
        if self._query["tid"] != THREAD:
            return pages.error("There is no such thread.")
        shown, pager = self._paged(self.posts, 10)
        posts = "".join(pages.post(post, self._user) for post in shown)
        tools = _MODERATION if self._is_moderator else '<a class="closed_button"></a>' * self.locked
        return f'{pager}<div id="posts">{posts}</div>{tools}'

    @property
    def _is_moderator(self):
        return self._user is self.users["warden"]

    def _moderation(self):
        self.locked = not self.locked
        return _onward(f"showthread.php?tid={THREAD}")

    def _newreply(self):
        if self.locked and not self._is_moderator:
            return pages.error("The thread is closed.")
        action, files = "newreply.php", self._form.get("posthash", [])
        if "newattachment" in self._form:
            if len(self.requests[-1].content) > 500 * 1024:
                return pages.complaint("The file is too large.") + pages.editor(action)
            aid = str(next(self._ids))
            self.files[aid] = self._field("filename")
            return pages.editor(action, files={aid: self.files[aid]})
        if not self._form:
            closed = '<input type="checkbox" name="modoptions[closethread]" checked>'
            return pages.editor(action, extra=closed * self.locked)
        if len(text := self._field("message").strip(" \n\u2060")) < 5:
            return pages.complaint("It needs 5 characters.") + pages.editor(action)
        if not self._merges_into(self._user) and (flood := self._flood(self._user.last_post)):
            return flood + pages.editor(action)
        return _onward_to(self.add_post(self._user.name, text, files))

    def _editpost(self):
        [post] = [post for post in self.posts if str(post.id) == self._query["pid"]]
        if self.locked or post.author is not self._user:
            return pages.error("You may not.")
        if not self._form:
            files = {aid: self.files[aid] for aid in post.files}
            return pages.editor(f"editpost.php?pid={post.id}", post.text, files)
        post.text, post.edited = self._field("message"), self._now
        return _onward_to(post)

    def _private(self):
        own, action = self.held_by(self._user), self._query.get("action")
        if self._form:
            return self._delete(own) if "delete" in self._form else self._send()
        if action == "send":
            to = self._by_id(self._query.get("uid"))
            field = f'<textarea name="to">{to.name if to else ""}, </textarea>'
            return pages.editor("private.php", extra=field)
        if action == "read":
            found = [pages.post(m, self._user) for m in own if str(m.id) == self._query["pmid"]]
            return found[0] if found else pages.error("There is no such message.")
        listed = [m for m in reversed(own) if m.folder == int(self._query["fid"])]
        shown, pager = self._paged(listed, 20)
        return pages.folder(shown, min(100, len(own) * 100 / self.quota)) + pager

    def _send(self):
        me, to = self._user, self.users[self._field("to").strip(", ")]
        if not _takes_messages(to) or len(self.held_by(to)) >= self.quota:
            return pages.complaint(f"{to.name} takes no messages.") + pages.editor("private.php")
        if flood := self._flood(me.last_message):
            return flood + pages.editor("private.php")
        me.last_message = self._now
        sent = self.add_message(me.name, self._field("message"), self._field("subject"), to.name)
        if self._field("options[savecopy]") and len(self.held_by(me)) < self.quota:
            self.messages.append(replace(sent, id=next(self._ids), owner=me, folder=SENT))
        return _onward("private.php")

    def _delete(self, own):
        for message in [one for one in own if f"check[{one.id}]" in self._form]:
            if message.folder == TRASH:
                self.messages.remove(message)
            message.folder = TRASH
        return _onward("private.php")


def _takes_messages(user):
    return "receivepms" in user.options


def _onward(address, headers=None):
    return httpx.Response(200, html=pages.interstitial(address), headers=headers)


def _onward_to(post):
    return _onward(f"showthread.php?tid={THREAD}&pid={post.id}#pid{post.id}")
