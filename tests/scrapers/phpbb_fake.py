"""A phpBB with one topic, number 5, that keeps the real one's rules and answers in its pages."""

import re
import secrets
from dataclasses import dataclass, field
from email.utils import formatdate
from itertools import count
from operator import attrgetter

import httpx

from scrapers.phpbb.adapter import PhpBB
from tests.scrapers import phpbb_fake_pages as pages
from tests.scrapers.fake_board import PASSWORD, FakeBoard, fields_of
from tests.scrapers.fake_time import FakeTime
from tests.scrapers.saved_pages import URL, redirect

THREAD = "5"
_SORT_KEYS = {"t": attrgetter("time"), "s": attrgetter("subject"), "a": attrgetter("author.name")}


@dataclass(eq=False)
class User:
    id: int
    name: str
    last_write: int = 0
    date_format: str = "D M d, Y g:i a"
    key: str = field(default_factory=secrets.token_hex)  # remember-me
    state: str = "active"  # or "no messages", "deactivated" or "unactivated"


@dataclass
class Text:
    id: int
    author: User
    time: int
    text: str
    files: list[str] = field(default_factory=list)
    subject: str = ""
    to: User | None = None
    place: str = "outbox"  # then "held", "inbox" or "deleted"


class FakePhpBB(FakeBoard):
    adapter, url = PhpBB, URL

    def __init__(self):
        self.time = FakeTime()
        names = ["modbot", "Дракон", "warden"]
        self.users = {name: User(number, name) for number, name in enumerate(names, 58)}
        self.flood_seconds, self.quota, self.locked, self.new_member = 15, 50, False, False
        self.hides_profiles = False
        self.sessions, self.requests, self.posts, self.messages = {}, [], [], []
        self._ids = count(1)
        self.add_post("modbot", "The game is played here.")
        self.time.seconds += 60

    def add_user(self, name, state="active"):
        self.users[name] = User(58 + len(self.users), name, state=state)
        return self.users[name]

    def add_post(self, name, text, files=()):
        self.posts.append(Text(next(self._ids), self.users[name], self._now, text, list(files)))
        return self.posts[-1]

    def add_message(self, name, text, subject="Order", to="modbot"):
        message = Text(next(self._ids), self.users[name], self._now, text, [], subject)
        message.to = self.users[to]
        self.messages.append(message)
        return message

    def handle(self, request):
        self.requests.append(request)
        self._query, self._form = request.url.params, fields_of(request)
        self._cookies = []
        self._user = self._recognise(request)
        script = request.url.path.strip("/").removesuffix(".php")
        answer = getattr(self, f"_{script}")() if self._user else self._guest(script)
        if isinstance(answer, str):
            html = pages.as_seen_by(answer, self._user) if self._user else answer
            answer = httpx.Response(200, html=html)
        if self.hides_profiles and answer.text:
            answer = httpx.Response(answer.status_code, html=pages.without_profiles(answer.text))
        extra = [("Date", formatdate(self._now, usegmt=True)), *self._cookies]
        answer.headers = httpx.Headers([*answer.headers.items(), *extra])
        return answer

    def _recognise(self, request):
        cookies = dict(re.findall(r"phpbb3_x_(\w+)=(\w*)", request.headers.get("Cookie", "")))
        if cookies.get("sid") in self.sessions:
            return self.sessions[cookies["sid"]]
        for user in self.users.values() if cookies.get("sid") else []:
            if (cookies.get("u"), cookies.get("k")) == (str(user.id), user.key):
                user.key = secrets.token_hex()
                self._start_session(user, k=user.key)
                return user
        return None

    def _start_session(self, user, **more):
        self.sessions[sid := secrets.token_hex(16)] = user
        for name, value in {"u": user.id, "sid": sid, **more}.items():
            self._cookies.append(("Set-Cookie", f"phpbb3_x_{name}={value}; path=/; HttpOnly"))

    def _stamp(self, **fields):
        return {"[name=creation_time]": pages.hidden({"creation_time": self._now, **fields})}

    def _form_is_valid(self):
        return 0 < self._now - int(self._field("creation_time")) <= 7200

    def _guest(self, script):
        if "login" not in self._form:
            public = script in ("index", "viewtopic")
            return pages.page("thread_logged_out") if public else pages.page("login", self._stamp())
        if not self._form_is_valid():
            return pages.page("login_form_too_fast")
        if self._field("password") != PASSWORD:
            return pages.page("login_failed")
        self._start_session(self.users[self._field("username")])
        return redirect("index.php")

    def _index(self):
        return pages.notice("Board index")

    def _named(self, name):
        return next((u for u in self.users.values() if u.name.casefold() == name.casefold()), None)

    def _memberlist(self):
        user = self._named(self._query["un"])
        if self.hides_profiles or not user or user.state in ("deactivated", "unactivated"):
            html = pages.as_seen_by(pages.notice("No."), self._user)
            return httpx.Response(403 if self.hides_profiles else 404, html=html)
        return pages.profile(user)

    def _viewtopic(self):
        if "p" in self._query:
            found = any(str(post.id) == self._query["p"] for post in self.posts)
            return pages.page("thread_p1") if found else pages.page("topic_missing")
        if self._query["t"] != THREAD:
            return httpx.Response(404, html=pages.page("topic_missing"))
        total = len(self.posts)
        start = min(int(self._query["start"]), (total - 1) // 10 * 10)
        may_lock = self._user.name == "warden"
        return pages.thread(self.posts[start : start + 10], start, total, self.locked, may_lock)

    def _posting(self):
        edited = next((p for p in self.posts if str(p.id) == self._query.get("p")), None)
        allowed = edited.author is self._user if edited else self._query.get("t") == THREAD
        if self.locked or not allowed:
            return pages.page("locked_reply")
        files = [v[0] for name, v in self._form.items() if name.endswith("[real_filename]")]
        if not self._form:
            return self._editor(edited.files if edited else [])
        if not self._form_is_valid():
            return pages.page("reply_form_invalid")
        if "add_file" in self._form:
            if len(self._field("fileupload")) > 256 * 1024:
                return pages.page("attachment_too_big")
            return self._editor([self._field("filename"), *files])
        if edited:
            edited.text, edited.files = self._field("message"), files
        elif self._field("topic_cur_post_id") not in ("", str(self.posts[-1].id)):
            return pages.page("review")
        elif self._floods():
            return pages.page("flood_error")
        post = edited or self.add_post(self._user.name, self._field("message"), files)
        return redirect(f"viewtopic.php?p={post.id}#p{post.id}")

    def _editor(self, files):
        names = {f"attachment_data[{at}][real_filename]": name for at, name in enumerate(files)}
        stamp = self._stamp(topic_cur_post_id=self.posts[-1].id, **names)
        html = pages.page("reply_form", stamp | {"[name=topic_cur_post_id]": ""})
        return html.replace("mode=reply&amp;t=5", str(self._query))

    def _floods(self):
        if self._now - self._user.last_write < self.flood_seconds:
            return True
        self._user.last_write = self._now
        return False

    def _mcp(self):
        if not self._form:
            return self._question(f"mcp.php?{self._query}", {})
        if self._field("confirm") != "Да":
            return redirect("viewtopic.php?t=5")
        self.locked = self._query["action"] == "lock"
        return pages.notice("Done", "viewtopic.php?t=5")

    def _question(self, action, fields):
        button = '<input type="submit" name="confirm" value="Да">'
        form = f'<form id="confirm" action="{action}">{pages.hidden(fields)}{button}</form>'
        return pages.page("lock_confirm", {"form#confirm": form})

    def _ucp(self):
        if self._query.get("mode") in ("personal", "membership", "options"):
            return self._settings()
        if self._query.get("mode") == "compose":
            return self._compose()
        if "submit_mark" in self._form:
            return self._delete()
        self._deliver()
        if "p" in self._query:
            [message] = [m for m in self._placed("inbox") if str(m.id) == self._query["p"]]
            return pages.message(message, self._user.date_format == "Y-m-d H:i:s P")
        return self._folder(self._query["folder"], int(self._query.get("start", 0)))

    def _settings(self):
        if self._form and self._form_is_valid():
            self._user.date_format = self._field("dateformat")
        group = 7 if self.new_member else 2
        return pages.notice("").replace(
            'id="message">',
            f'><form id="ucp"><a href="./memberlist.php?mode=group&amp;g={group}">Group</a>'
            '<input type="radio" name="allowpm" value="1" checked>'
            '<input type="radio" name="full_action" value="3" checked>'
            f'{pages.hidden({"creation_time": self._now})}<input type="submit" name="submit">'
            "</form>",
        )

    def _compose(self):
        if self.new_member:
            return pages.page("pm_new_member")
        if "username_list" in self._query:
            return pages.addressed(self._named(self._query["username_list"]))
        chosen = self._query.get("u") or re.sub(r"\D", "", "".join(filter(_is_address, self._form)))
        to = next((user for user in self.users.values() if str(user.id) == chosen), None)
        if self._form and self._form_is_valid() and not self._floods():
            text, subject = self._field("message"), self._field("subject")[:120]
            message = self.add_message(self._user.name, text, subject, to.name)
            return pages.notice("Sent", f"ucp.php?i=pm&amp;mode=view&amp;p={message.id}")
        html = pages.page("pm_compose", self._stamp()).replace("[59]", f"[{to.id if to else 0}]")
        error = '<p class="error">Too soon.</p>' if self._form else ""
        return html.replace('<textarea class="inputbox" cols="76"', error + "<textarea")

    def _placed(self, place):
        return [m for m in self.messages if m.to is self._user and m.place == place]

    def _deliver(self):
        batch = self._placed("outbox") + (self._placed("held") if "release" in self._query else [])
        stored = len(self._placed("inbox"))
        for message in batch:
            message.place = "held" if stored and stored + len(batch) > self.quota else "inbox"

    def _folder(self, name, start):
        rows = [(message, message.author) for message in self._placed("inbox")]
        if name != "inbox":
            own = [message for message in self.messages if message.author is self._user]
            rows = [(m, m.to) for m in own if (m.place == "outbox") == (name == "outbox")]
        first = _SORT_KEYS[self._query.get("sk", "t")]
        late = start > len(rows) / 2  # such pages are counted from the other end, ties and all
        rows.sort(key=lambda row: (first(row[0]), row[0].time), reverse=not late)
        shown = (rows[::-1] if late else rows)[start : start + 25]
        return pages.folder(shown, start, len(rows), self.quota, bool(self._placed("held")))

    def _delete(self):
        if self._field("confirm") != "Да":
            return self._question("ucp.php?i=pm", self._form)
        for message in self._placed("inbox"):
            if str(message.id) in self._form["marked_msg_id[]"]:
                message.place = "deleted"
        return pages.notice("Deleted", "ucp.php?i=pm&amp;folder=0")


def _is_address(name):
    return name.startswith("address_list")
