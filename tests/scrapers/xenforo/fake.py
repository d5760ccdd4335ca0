"""A XenForo board's API, held to the maker's OpenAPI file.

The file gives the shapes. It does not give the order of lists, the codes of errors, the limits, or
what saving does to a text: those are our understanding, which no live board has confirmed.
"""

import re
from dataclasses import dataclass, field
from email.utils import formatdate
from itertools import count

import httpx
from pydantic import SecretStr

from scrapers.login import Login
from scrapers.xenforo.adapter import XenForo
from scrapers.xenforo.door import SCOPES
from tests.scrapers.fake_time import FakeTime
from tests.scrapers.openapi import Spec, form

URL = "https://example.org/community/"
THREAD = "7"
EXCEPTIONS = {
    "POST /attachments/new-key: request context type": (
        "The file types it as a list, and describes it as pairs, such as context[thread_id]."
    ),
}
_GUARDED = re.compile(r"(\[(plain|code)\].*?\[/\2\])", re.DOTALL | re.IGNORECASE)


class Refusal(Exception):
    def __init__(self, status, code, **params):
        self.status = status
        self.error = {"code": code, "message": f"Said: {code}.", "params": params}


@dataclass
class User:
    id: int
    name: str
    scopes: set = field(default_factory=lambda: set(SCOPES))
    state: str = "valid"
    is_moderator: bool = False
    is_moderated: bool = False
    takes_messages: bool = True
    may_attach: bool = True

    @property
    def named(self):
        return {"user_id": self.id, "username": self.name}


@dataclass
class Conversation:
    id: int
    title: str
    people: list  # its starter first
    open_invite: bool = False
    is_open: bool = True
    messages: list = field(default_factory=list)


class FakeXenForo:
    def __init__(self, time=None, per_page=10):
        self.time, self.per_page = time or FakeTime(), per_page
        self.spec = Spec("xenforo", prefix="/community/api", exceptions=EXCEPTIONS)
        self.users, self.posts, self.conversations, self.uploads = {}, [], [], {}
        self.requests = []
        self.meddle = lambda request: None  # runs before each answer
        self.is_open, self.flood_seconds, self.edit_seconds = True, 30, None
        self._ids, self._last_writes = count(101), {}
        self.user("warden").is_moderator = True
        self.post_as("warden", "A game.")

    def user(self, name):
        return self.users.setdefault(name, User(len(self.users) + 1, name))

    def connect(self, name, session_file=None, key=None):
        login = Login(name, key=SecretStr(key or f"key-{self.user(name).id}"))
        transport, time = self.spec.transport(self.handle), self.time
        return XenForo(
            URL, login, session_file, transport=transport, sleep=time.sleep, now=time.now
        )

    def post_as(self, name, text, state="visible", thread=THREAD):
        post = self.user(name).named | {"post_id": next(self._ids), "thread_id": int(thread)}
        post |= {"post_date": self._now, "last_edit_date": 0, "message_state": state}
        self.posts.append(post := post | {"message": text})
        return post

    def start_as(self, name, others, title, text, **options):
        people = [self.user(each) for each in (name, *others)]
        self.conversations.append(
            started := Conversation(next(self._ids), title, people, **options)
        )
        self.reply_as(name, started, text)
        return started

    def reply_as(self, name, conversation, text):
        message = self.user(name).named | {"message_id": next(self._ids), "message": text}
        conversation.messages.append(message | {"message_date": self._now})
        return conversation.messages[-1]

    def conversations_of(self, name):
        return [each for each in self.conversations if self.user(name) in each.people]

    def handle(self, request):
        self.requests.append(request)
        self.meddle(request)
        try:
            status, body = 200, self._answer(request)
        except Refusal as refusal:
            status, body = refusal.status, {"errors": [refusal.error]}
        return httpx.Response(
            status, json=body, headers={"Date": formatdate(self._now, usegmt=True)}
        )

    def _answer(self, request):
        keys = {f"key-{user.id}": user for user in self.users.values()} | {"super": User(0, "")}
        if (me := keys.get(request.headers["XF-Api-Key"])) is None:
            raise Refusal(401, "api_key_not_found")
        fields = dict(request.url.params) | dict(form(request))
        call = f"{request.method} {request.url.path.removeprefix('/community/api/')}"
        for pattern, scope, action in [
            ("GET index/", None, self._index),
            ("GET me/", None, lambda me, _: {"me": me.named | {"user_state": me.state}}),
            ("GET users/find-name", "user:read", self._find),
            (r"GET threads/(\d+)/", "thread:read", self._thread),
            (r"GET threads/(\d+)/posts", "thread:read", self._posts),
            (r"POST threads/(\d+)/", "thread:write", self._lock),
            (r"GET posts/(\d+)/", "thread:read", self._post),
            ("POST posts/", "thread:write", self._reply),
            (r"POST posts/(\d+)/", "thread:write", self._edit),
            ("POST attachments/(?:new-key)?", "attachment:write", self._upload),
            ("GET conversations/", "conversation:read", self._list),
            (r"GET conversations/(\d+)/", "conversation:read", self._conversation),
            (r"GET conversations/(\d+)/messages", "conversation:read", self._messages),
            ("POST conversations/", "conversation:write", self._start),
            ("POST conversation-messages/", "conversation:write", self._continue),
        ]:
            if found := re.fullmatch(pattern, call):
                if scope and scope not in me.scopes:
                    raise Refusal(403, "missing_scope", scopes=scope)
                return action(me, fields, *found.groups())
        raise Refusal(404, "endpoint_not_found")

    @property
    def _now(self):
        return int(self.time.now())

    def _index(self, me, _):
        return {"key": {"type": "user", "allow_all_scopes": False, "scopes": sorted(me.scopes)}}

    def _find(self, _, fields):
        def folded(name):
            return name.casefold().replace("ё", "е")

        found = [u for u in self.users.values() if folded(u.name) == folded(fields["username"])]
        exact = found[0].named | {"can_converse": found[0].takes_messages} if found else None
        return {"exact": exact, "recommendations": []}

    def _thread(self, me, _, thread):
        if thread not in (THREAD, "8"):
            raise Refusal(404, "requested_thread_not_found")
        may_reply = self.is_open or me.is_moderator
        return {"thread": {"discussion_open": self.is_open, "can_reply": may_reply}}

    def _lock(self, me, fields, thread):
        if me.is_moderator:
            self.is_open = fields["discussion_open"] == "1"
        return self._thread(me, fields, thread)

    def _posts(self, me, fields, thread):
        """A post that is hidden takes no place of its own, but is on the page of the one before."""
        self._thread(me, fields, thread)
        places = []
        for post in (each for each in self.posts if each["thread_id"] == int(thread)):
            places += [[]] * (post["message_state"] == "visible")
            is_own = post["user_id"] == me.id and post["message_state"] == "moderated"
            if post["message_state"] == "visible" or is_own or me.is_moderator:
                places[-1] = [*places[-1], self._as_seen(me, post)]
        page, paging = self._page(places, fields)
        return {"posts": [post for place in page for post in place], "pagination": paging}

    def _post(self, me, _, number):
        return {"post": self._as_seen(me, self._stored(number))}

    def _stored(self, number):
        for post in self.posts:
            if post["post_id"] == int(number):
                return post
        raise Refusal(404, "requested_post_not_found")

    def _as_seen(self, me, post):
        is_late = (
            self.edit_seconds is not None and self._now - post["post_date"] > self.edit_seconds
        )
        return post | {"can_edit": self.is_open and post["user_id"] == me.id and not is_late}

    def _reply(self, me, fields):
        if not self._thread(me, fields, fields["thread_id"])["thread"]["can_reply"]:
            raise Refusal(403, "you_may_not_perform_this_action_because_discussion_is_closed")
        text = _saved(fields["message"])
        self._check_flood(me, "post")
        state = "moderated" if me.is_moderated else "visible"
        post = self.post_as(me.name, text, state, fields["thread_id"])
        if key := fields.get("attachment_key"):
            post["Attachments"] = self.uploads.pop(key)
        return self._post(me, fields, post["post_id"])

    def _edit(self, me, fields, number):
        post = self._stored(number)
        if not self._as_seen(me, post)["can_edit"]:
            raise Refusal(403, "no_permission")
        post["message"] = _saved(fields["message"])
        if self._now - post["post_date"] > 300:
            post["last_edit_date"] = self._now
        return self._post(me, fields, number)

    def _upload(self, me, fields):
        if not me.may_attach:
            raise Refusal(403, "no_permission")
        if not (key := fields.get("key")):
            assert (fields["type"], fields["context[thread_id]"]) == ("post", THREAD)
            self.uploads[key := f"upload-{next(self._ids)}"] = []
        answer = {} if "key" in fields else {"key": key}
        if "attachment" in fields:
            name = re.search(rb'filename="(.*?)"', self.requests[-1].content)[1].decode()
            answer["attachment"] = {"attachment_id": next(self._ids), "filename": name}
            self.uploads[key].append(answer["attachment"])
        return answer

    def _list(self, me, fields):
        rows = [
            _row(each)
            for each in self.conversations_of(me.name)
            if int(fields.get("starter_id", each.people[0].id)) == each.people[0].id
            and int(fields.get("receiver_id", me.id)) in [user.id for user in each.people]
        ]
        rows.sort(key=lambda row: -row["last_message_date"])
        page, paging = self._page(rows, fields)
        return {"conversations": page, "pagination": paging}

    def _theirs(self, me, number):
        for each in self.conversations_of(me.name):
            if each.id == int(number):
                return each
        raise Refusal(404, "requested_conversation_not_found")

    def _conversation(self, me, _, number):
        return {"conversation": _row(self._theirs(me, number))}

    def _messages(self, me, fields, number):
        page, paging = self._page(self._theirs(me, number).messages, fields)
        return {"messages": page, "pagination": paging}

    def _start(self, me, fields):
        to = [u for u in self.users.values() if str(u.id) == fields["recipient_ids[]"]]
        if not (to and to[0].takes_messages):
            raise Refusal(400, "you_may_not_start_a_conversation_with_the_following_recipients_x")
        text, open_invite = _saved(fields["message"]), fields["open_invite"] == "1"
        self._check_flood(me, "conversation")
        new = self.start_as(me.name, [to[0].name], fields["title"], text, open_invite=open_invite)
        return {"conversation": _row(new)}

    def _continue(self, me, fields):
        conversation, text = self._theirs(me, fields["conversation_id"]), _saved(fields["message"])
        if not conversation.is_open:
            raise Refusal(403, "no_permission")
        self._check_flood(me, "conversation")
        return {"message": self.reply_as(me.name, conversation, text)}

    def _check_flood(self, me, kind):
        left = self._last_writes.get((me.id, kind), 0) + self.flood_seconds - self._now
        if left > 0:
            raise Refusal(400, "must_wait_x_seconds_before_performing_this_action", count=left)
        self._last_writes[me.id, kind] = self._now

    def _page(self, items, fields):
        number, size = int(fields["page"]), self.per_page
        last = max(1, -(-len(items) // size))
        if number > last:
            raise Refusal(400, "invalid_page", max=last)
        page = items[(number - 1) * size : number * size]
        return page, {"current_page": number, "last_page": last, "total": len(items)}


def _row(conversation):
    starter, *others = conversation.people
    return {
        "conversation_id": conversation.id,
        "title": conversation.title,
        "user_id": starter.id,
        "recipients": {user.id: user.name for user in others},
        "recipient_count": len(conversation.people),
        "open_invite": conversation.open_invite,
        "conversation_open": conversation.is_open,
        "can_reply": conversation.is_open,
        "last_message_id": conversation.messages[-1]["message_id"],
        "last_message_date": conversation.messages[-1]["message_date"],
    }


def _saved(text):
    """Markdown, mentions and addresses become tags, except where a tag guards them."""
    if not 0 < len(text.strip()) <= 10_000:
        raise Refusal(400, "please_enter_valid_message")
    parts = _GUARDED.split(text)
    for at in range(0, len(parts), 3):
        part = re.sub(r"(\*\*|__|~~|[*_`])(\S.*?)\1", r"[B]\2[/B]", parts[at])
        part = re.sub(r"(?m)^> ?(.*)", r"[QUOTE]\1[/QUOTE]", part)
        part = re.sub(r"@\w+", r"[USER=1]\g<0>[/USER]", part)
        parts[at] = re.sub(r"(?<![=\]])https?://[^\s\[]+", r"[URL]\g<0>[/URL]", part)
    return "".join(part for at, part in enumerate(parts) if at % 3 != 2).strip()


def article(number, body):
    return f"""<article class="message" data-author="Ann" data-content="post-{number}">
    <a class="username" data-user-id="8">Ann</a>
    <div class="message-attribution-main"><time datetime="2030-03-01T20:0{number}:00+0100"></time>
    </div><article class="message-body"><div class="bbWrapper">{body}</div></article></article>"""


def web_page(content, number=1, last=1):
    address = f"{URL}threads/a-game.{THREAD}/{f'page-{number}' * (number > 1)}"
    pager = "".join(f'<li class="pageNav-page">{n}</li>' for n in (1, "…", last) if last > 1)
    return f'<html id="XF"><link rel="canonical" href="{address}">{pager}{content}</html>'
