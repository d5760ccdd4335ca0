"""An SMF with one topic, number 3, that keeps the real one's rules and answers in its pages."""

import re
import secrets
from dataclasses import dataclass, field
from email.utils import formatdate
from fnmatch import fnmatch
from html import escape
from itertools import count
from urllib.parse import parse_qs

import httpx

from scrapers.smf.adapter import SMF
from tests.scrapers.fake_board import PASSWORD, FakeBoard
from tests.scrapers.fake_time import FakeTime
from tests.scrapers.smf import fake_pages as pages
from tests.scrapers.smf.fake_pages import PER_PAGE, SCRIPT, TOKEN, URL

THREAD = "3"


@dataclass(eq=False)
class User:
    id: int
    name: str
    time_format: str = ""
    newest_first: bool = False
    pm_view: int = 0  # all at once, one at a time, or as conversations
    takes_messages: bool = True
    is_new: bool = False
    is_moderated: bool = False
    uploads: list[int] = field(default_factory=list)


@dataclass
class Text:
    id: int
    author: User
    time: int
    text: str
    subject: str = ""
    to: User | None = None
    files: list[int] = field(default_factory=list)
    approved: bool = True
    deleted: bool = False


class Fatal(Exception):
    """Holds the error's key, and perhaps its wording."""


class FakeSMF(FakeBoard):
    adapter, url = SMF, URL

    def __init__(self):
        self.time = FakeTime()
        names = ["modbot", "Дракон", "warden"]
        self.users = {name: User(number, name) for number, name in enumerate(names, 2)}
        self.flood_seconds, self.quota, self.locked, self.allows_preferences = 5, 0, False, True
        self.sessions, self.requests, self.posts, self.messages = {}, [], [], []
        self.tries, self.refusals, self.failed_logins = {}, 0, 0
        self._ids = count(1)
        self.add_post("Дракон", "The game is played here.")
        self.time.seconds += 60

    def add_user(self, name):
        self.users[name] = User(2 + len(self.users), name)
        return self.users[name]

    def add_post(self, name, text):
        self.posts.append(Text(next(self._ids), self.users[name], self._now, text))
        return self.posts[-1]

    def add_message(self, name, text, subject="Order", to="modbot"):
        author, recipient = self.users[name], self.users[to]
        self.messages.append(Text(next(self._ids), author, self._now, text, subject, recipient))
        return self.messages[-1]

    def handle(self, request):
        self.requests.append(request)
        query = parse_qs(request.url.query.decode().replace(";", "&"), keep_blank_values=True)
        self._query = {name: values[-1] for name, values in query.items()}
        self._body, self._head, status = request.read(), "", 200
        self._form = parse_qs(self._body.decode(errors="replace"), keep_blank_values=True)
        cookie = re.search(r"PHPSESSID=(\w+)", request.headers.get("Cookie", ""))
        self._user = self.sessions.get(cookie and cookie[1])
        action = self._query.get("action", "display").lower()
        if not self._user and action not in ("display", "help", "login2"):
            action = "login"
        try:
            answer = getattr(self, f"_{action}")()
        except Fatal as error:
            answer, status = pages.fatal(*error.args), 403
        if isinstance(answer, str):
            html = pages.page(answer, self._user, self._now, self._head)
            answer = httpx.Response(status, html=html)
        answer.headers["Date"] = formatdate(self._now, usegmt=True)
        return answer

    def _check_flood(self, kind, seconds):
        """All members here have one IP address, and a try that is refused counts too."""
        last, self.tries[kind] = self.tries.get(kind, 0), self._now
        if last >= self._now - seconds:
            self.refusals += 1
            raise Fatal(f"{kind}_WaitTime_broken", f"It was less than {seconds} seconds ago.")

    def _check_token(self):
        if self._query.get(TOKEN[0]) != TOKEN[1]:
            raise Fatal("session_verify_fail")

    def _help(self):
        return ""

    def _login(self):
        return pages.part("login", "#frmLogin")

    def _login2(self):
        self._check_flood("login", 2)
        if self._field("passwrd") != PASSWORD:
            self.failed_logins += 1
            if self.failed_logins >= 3:
                return _redirect("action=reminder")
            return pages.part("login_failed", "#frmLogin")
        self.sessions[session := secrets.token_hex(16)] = self.users[self._field("user")]
        cookies = [f"PHPSESSID={session}", "SMFCookie11=%7B%22lasting%22%7D"]
        return _redirect("action=login2;sa=check", *(("Set-Cookie", c) for c in cookies))

    def _profile(self):
        if not self.allows_preferences:
            raise Fatal("no_access")
        if self._form:
            self._user.time_format = self._field("time_format")
            self._user.newest_first = self._field("default_options[view_newest_first]") != "0"
            return _redirect("action=profile;area=theme;updated")
        fields = '<input name="time_format"><input type="submit" name="save">'
        return f'<form id="creator" action="{SCRIPT}?action=profile;area=theme">{fields}</form>'

    def _display(self):
        user = self._user or User(0, "Guest")
        topic, _, offset = self._query.get("topic", f"{THREAD}.0").partition(".")
        if topic != THREAD:
            raise Fatal("topic_gone")
        posts = [post for post in self.posts if post.approved or post.author is user]
        start = min(int(offset), len(posts)) // PER_PAGE * PER_PAGE
        shown = posts[:: -1 if user.newest_first else 1][start : start + PER_PAGE]
        self._head = f'<link rel="canonical" href="{SCRIPT}?topic={THREAD}.{start}">'
        source = "thread_locked" if self.locked else "thread_p2"
        return "".join(
            [
                pages.part(source, "#display_head"),
                pages.part(source, ".button_strip_lock") if user.name == "warden" else "",
                pages.pager(f"topic={THREAD}.", start, len(posts)),
                '<form id="quickModForm">',
                *(pages.post(post, user.time_format) for post in shown),
                f"</form>{self._last_msg()}",
            ]
        )

    def _last_msg(self):
        latest = max(post.id for post in self.posts if post.approved)
        return f'<input type="hidden" name="last_msg" value="{latest}">'

    def _lock(self):
        self._check_token()
        self.locked = self._query["sa"] == "lock"
        return _redirect(f"topic={THREAD}.0")

    def _edited(self):
        if self.locked:
            raise Fatal("topic_locked")
        edited = next((p for p in self.posts if str(p.id) == self._query.get("msg")), None)
        if edited and edited.author is not self._user:
            raise Fatal("cannot_modify_any")
        return edited

    def _post(self):
        edited, self._user.uploads = self._edited(), []
        text = f'<textarea name="message">{escape(edited.text) if edited else ""}</textarea>'
        swaps = {"textarea": text, "[name=last_msg]": self._last_msg(), "select": ""}
        form = pages.part("edit_form" if edited else "reply_form", "#postmodify", swaps)
        return form.replace("msg=36", f"msg={edited.id}") if edited else form

    def _post2(self):
        if edited := self._edited():
            edited.text = self._field("message")
            if "attach_del[]" in self._form:
                edited.files = [f for f in edited.files if str(f) in self._form["attach_del[]"]]
            return _redirect(f"topic={THREAD}.msg{edited.id}#msg{edited.id}")
        if "last_msg" in self._form and int(self._field("last_msg")) < self.posts[-1].id:
            return pages.part("review", "#postmodify")
        self._check_flood("post", self.flood_seconds)
        post = self.add_post(self._user.name, self._field("message"))
        post.files, post.approved = self._user.uploads, not self._user.is_moderated
        return _redirect(f"topic={THREAD}.new#new")

    def _uploadattach(self):
        self._check_token()
        if len(self._body) > 128 * 1024:
            file = {"errors": ["Your file is too large."]}
        else:
            file = {"errors": [], "attachID": next(self._ids)}
            self._user.uploads.append(file["attachID"])
        return httpx.Response(200, json={"files": [file], "generalErrors": False})

    def _suggest(self):
        self._check_token()
        items = "".join(
            f'<item id="{user.id}"><![CDATA[{escape(user.name)}]]></item>'
            for user in self.users.values()
            if fnmatch(escape(user.name).lower(), f"{self._query['search'].lower()}*")
        )
        return httpx.Response(200, text=f"<smf><items>{items}</items></smf>")

    def _pm(self):
        match self._query.get("sa"):
            case "settings":
                chosen = 1 if self._user.takes_messages else 3
                return f'<select name="pm_receive_from"><option value="{chosen}" selected></select>'
            case "manrules":
                return ""
            case "send" | "send2":
                return self._compose()
            case "pmactions":
                for message in self._folder("inbox"):
                    message.deleted = str(message.id) in self._form["pms[]"]
                return _redirect("action=pm;f=inbox")
        return self._listing(self._query["f"])

    def _compose(self):
        if sum(m.time > self._now - 3600 for m in self._folder("sent")) >= 20:
            raise Fatal("pm_too_many_per_hour", "You have exceeded the limit of 20 per hour.")
        if not self._form:
            found = [u for u in self.users.values() if str(u.id) == self._query.get("u")]
            return pages.compose(found, self._user.is_new)
        self._check_flood("pm", self.flood_seconds)
        [to] = [u for u in self.users.values() if str(u.id) == self._field("recipient_to[]")]
        if not to.takes_messages:
            return pages.part("pm_recipient_off", "#personal_messages")
        text, subject = self._field("message"), self._field("subject")[:100]
        self.add_message(self._user.name, text, subject, to.name)
        return _redirect("action=pm;f=inbox;l=-1;done=sent")

    def _folder(self, name):
        if name == "sent":
            return [message for message in self.messages if message.author is self._user]
        return [m for m in self.messages if m.to is self._user and not m.deleted]

    def _listing(self, name):
        user, messages = self._user, self._folder(name)[:: -1 if "desc" in self._query else 1]
        user.pm_view = (user.pm_view + ("view" in self._query)) % 3
        if user.pm_view and messages:
            return '<form id="pmFolder"><p class="pm_subject"><img alt="*"></p></form>'
        start, address = int(self._query["start"]), f"action=pm;f={name};sort=date;desc;start="
        return pages.folder(
            messages[start : start + PER_PAGE],
            user.time_format,
            pages.pager(address, start, len(messages)),
            pages.capacity(len(self._folder("inbox")), self.quota) if self.quota else "",
        )


def _redirect(query, *headers):
    return httpx.Response(302, headers=[("Location", f"{SCRIPT}?{query}"), *headers])
