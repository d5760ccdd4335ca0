"""A Discourse at stock settings, after its source. Every exchange is held to its OpenAPI file."""

import hashlib
import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from email.utils import formatdate

import httpx
from pydantic import SecretStr

from scrapers.discourse.adapter import Discourse
from scrapers.login import Login
from tests.scrapers.discourse.site import Site, key_of
from tests.scrapers.discourse.spec import SPEC
from tests.scrapers.openapi import form

URL = "https://talk.example.org/"
THREAD = "1"
DAY = 86_400
FORBIDDEN = 403, "invalid_access", "You are not permitted to view the requested resource."
NOT_FOUND = 404, "not_found", "The requested URL or resource could not be found."


class No(Exception):
    def __init__(self, status, kind, words, headers=None):
        body = {"errors": [words], "error_type": kind}
        self.response = httpx.Response(status, json=body, headers=headers)


def iso(seconds):
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z"


class FakeDiscourse(Site):
    def __init__(self, starter="modbot", time=None):
        super().__init__(starter, time)
        self.requests, self.refusals = [], []
        self.rows_on_a_page = 30
        self.runs_jobs = True  # in the background; one of them counts a topic's writers
        self._done = defaultdict(list)

    def connect(self, name="modbot", file=None, login=None):
        login = login or Login(name, key=SecretStr(key_of(name)))
        transport = SPEC.transport(lambda request: self.handle(request))
        time = self.time
        return Discourse(URL, login, file, transport=transport, sleep=time.sleep, now=time.now)

    def handle(self, request):
        self.requests.append(request)
        try:
            response = httpx.Response(200, json=self._route(request, self._viewer(request)))
        except No as no:
            response = no.response
            self.refusals.append(response.json()["errors"][0])
        response.headers["Date"] = formatdate(self.time.now(), usegmt=True)
        return response

    def _viewer(self, request):
        granted, issued = request.headers.get("User-Api-Key"), request.headers.get("Api-Key")
        if not (key := granted or issued):
            return None
        user, name = self.keys.get(key), request.headers.get("Api-Username")
        if not user or len(key) != (32 if granted else 64) or name not in (None, user.name):
            raise No(*FORBIDDEN)
        code = {"Discourse-Rate-Limit-Error-Code": "api_key_limiter"}
        self._limit(user, ("requests", 20 if granted else 60, 60), headers=code)
        return user

    def _limit(self, user, *limits, headers=None):
        now = self.time.now()
        for kind, most, seconds in limits:
            done = [at for at in self._done[user.id, kind] if at > now - seconds]
            if len(done) >= most:
                wait = {"Retry-After": str(int(done[0] + seconds - now))}
                raise No(429, "rate_limit", f"Too many {kind}.", wait | (headers or {}))
        for kind, *_ in limits:
            self._done[user.id, kind].append(now)

    def _route(self, request, user):
        for pattern, action in {
            r"GET /session/current": self._current,
            r"GET /u/([^/]+)": self._profile,
            r"GET /t/(\d+)(/last)?": self._topic,
            r"GET /t/(\d+)/posts": self._batch,
            r"PUT /t/(\d+)/status": self._status,
            r"GET /topics/private-messages(-sent)?/([^/]+)": self._folder,
            r"GET /posts/(\d+)": self._one_post,
            r"PUT /posts/(\d+)": self._edit,
            r"POST /posts": self._create,
            r"POST /uploads": self._upload,
        }.items():
            if found := re.fullmatch(rf"{pattern}\.json", f"{request.method} {request.url.path}"):
                return action(request, user, *found.groups())
        raise No(*NOT_FOUND)

    def _current(self, _, user):
        rights = {"trust_level": user.trust, "can_send_private_messages": user.trust > 0}
        return {"current_user": _named(user) | rights}

    def _profile(self, _, user, name):
        other = self._user_named(name)
        reachable = other.takes_messages and user.trust > 0
        return {"user": _named(other) | {"can_send_private_message_to_user": reachable}}

    def _user_named(self, name):
        for user in self.users.values():
            if user.name.lower() == name.lower():
                return user
        raise No(*NOT_FOUND)

    def _seen(self, user, number):
        topic = self.topics.get(int(number))
        if topic is None or (topic.people is not None and user not in topic.people):
            raise No(*NOT_FOUND)
        return topic

    def _topic(self, _, user, number, last):
        return self.shown_topic(
            user, self._seen(user, number), slice(-20, None) if last else slice(20)
        )

    def shown_topic(self, user, topic, part):
        rights = {
            "can_create_post": self._may_reply(user, topic),
            "can_archive_topic": user and user.is_staff,
        }
        details = {right: True for right, has in rights.items() if has}
        if topic.people is not None:
            details["allowed_users"] = list(map(_named, topic.people))
            details["allowed_groups"] = [{"id": group} for group in topic.groups]
        return {
            "id": topic.id,
            "title": topic.title,
            "archetype": "regular" if topic.people is None else "private_message",
            "closed": topic.closed,
            "archived": topic.archived,
            "slow_mode_seconds": 0,
            "post_stream": {
                "posts": [self._shown(user, post) for post in topic.posts[part]],
                "stream": [post.id for post in topic.posts],
            },
            "details": details
            | {"created_by": None if topic.is_orphan else _named(topic.posts[0].user)},
        }

    def _batch(self, request, user, number):
        wanted = set(map(int, request.url.params.get_list("post_ids[]")))
        posts = [post for post in self._seen(user, number).posts if post.id in wanted]
        return {"post_stream": {"posts": [self._shown(user, post) for post in posts[:20]]}}

    def _status(self, request, user, number):
        if not user.is_staff:
            raise No(*FORBIDDEN)
        body = json.loads(request.content)
        setattr(self._seen(user, number), body["status"], body["enabled"] == "true")
        self.write(user.name, number, "", post_type=3, action_code=f"{body['status']}.enabled")
        return {"success": "OK"}

    def _folder(self, request, user, sent, name):
        if self._user_named(name) is not user:
            raise No(*FORBIDDEN)
        topics = [
            topic
            for topic in self.conversations_of(user.name)
            if any((post.user is user) == bool(sent) for post in topic.posts)
            and (sent or self.runs_jobs or topic.posts[0].user is not user)
        ]
        topics.sort(key=lambda topic: -topic.posts[-1].created)
        start = int(request.url.params.get("page", 0)) * self.rows_on_a_page
        rows = [
            {
                "id": topic.id,
                "bumped_at": iso(topic.posts[-1].created),
                "highest_post_number": topic.posts[-1].number,
                "posts_count": len(topic.posts),
            }
            for topic in topics[start : start + self.rows_on_a_page]
        ]
        more = {"more_topics_url": "/next"} if len(rows) == self.rows_on_a_page else {}
        return {"topic_list": {"topics": rows, **more}}

    def _one_post(self, _, user, number):
        if (post := self.posts.get(int(number))) is None:
            raise No(*NOT_FOUND)
        return self._shown(user, post) | {"raw": post.raw}

    def _edit(self, request, user, number):
        post, raw = self.posts[int(number)], json.loads(request.content)["post"]["raw"]
        if not self._may_edit(user, post):
            raise No(*FORBIDDEN)
        _check_text(raw, post.topic.people is not None)
        self._limit(user, ("edits", 30 if user.trust < 2 else 45, DAY))
        self.rewrite(post, raw)
        return {"post": self._shown(user, post)}

    def _create(self, request, user):
        body = json.loads(request.content)
        raw, topic = body["raw"], "topic_id" in body and self._seen(user, body["topic_id"])
        is_private = not topic or topic.people is not None
        _check_text(raw, is_private)
        self._check_repeats(user, raw, topic, is_private)
        flood = "posts", 1, 5 if user.trust else 30
        if not topic:
            other = self._user_named(body["target_recipients"])
            if not (other.takes_messages and user.trust):
                raise No(422, "", "Sorry, you cannot send a personal message to that user.")
            self._limit(user, flood, ("topics", 1, 15), ("messages", 20, DAY))
            return self._shown(user, self.start(user.name, [other.name], body["title"], raw))
        if not self._may_reply(user, topic):
            raise No(422, "", "Something has gone wrong. Perhaps this topic was closed.")
        self._limit(user, flood)
        if user.is_moderated and not is_private:
            return {"action": "enqueued", "success": True}
        return self._shown(user, self.write(user.name, topic.id, raw))

    def _check_repeats(self, user, raw, topic, is_private):
        for post in self.posts.values():
            is_same = (post.user, post.raw, post.topic.people is not None) == (
                user,
                raw,
                is_private,
            )
            if is_same and self.time.now() - post.created < 300:
                raise No(422, "", "Body is too similar to what you recently posted")
        if is_private or topic.posts[0].user is user:
            return
        if [post.user for post in topic.posts[-3:]] == [user] * 3:
            raise No(422, "", "No more than 3 consecutive replies are allowed.")

    def _upload(self, request, user):
        self._limit(user, ("uploads", 10, 60))
        digest = hashlib.sha1(dict(form(request))["file"]).hexdigest()
        return {"short_url": f"upload://{digest}.png"}

    def _may_reply(self, user, topic):
        return user and (user.is_staff or not (topic.closed or topic.archived))

    def _may_edit(self, user, post):
        is_fresh = self.time.now() - post.created < DAY * (30 if post.user.trust > 1 else 1)
        return post.user is user and is_fresh and not post.topic.archived

    def _shown(self, user, post):
        return {
            "id": post.id,
            "topic_id": post.topic.id,
            "post_number": post.number,
            "post_type": 1,
            "user_id": post.user.id,
            "username": post.user.name,
            "created_at": iso(post.created),
            "updated_at": iso(post.updated),
            "version": 1,
            "cooked": post.cooked,
            "reply_to_post_number": post.answers,
            "hidden": False,
            "user_deleted": False,
            "deleted_at": None,
            "can_edit": self._may_edit(user, post),
        } | post.extra


def _named(user):
    return {"id": user.id, "username": user.name}


def _check_text(raw, is_private):
    counted = re.sub(r"\.{2,}", "…", re.sub("<!--.*?-->", "", raw)).strip()
    if len(counted) < (10 if is_private else 20) or len(raw) > 32_000:
        raise No(422, "", "Body is too short or too long")
    if len(set(raw.encode())) < (3 if is_private else 7) or raw.isupper():
        raise No(422, "", "Body seems unclear, is it a complete sentence?")
