"""What a Discourse holds, and what people do to it in a browser."""

import hashlib
from dataclasses import dataclass, field
from itertools import count

from tests.scrapers.discourse.cooking import cook
from tests.scrapers.fake_time import FakeTime


@dataclass
class User:
    id: int
    name: str
    trust: int = 2
    is_staff: bool = False
    takes_messages: bool = True
    is_moderated: bool = False


@dataclass
class Topic:
    id: int
    title: str
    people: list | None = None  # of a conversation
    groups: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    closed: bool = False
    archived: bool = False
    is_orphan: bool = False  # its starter's account is deleted


@dataclass
class Post:
    id: int
    topic: Topic = field(repr=False)
    number: int
    user: User
    raw: str
    cooked: str
    created: float
    updated: float
    answers: int | None = None
    extra: dict = field(default_factory=dict)


def key_of(name, length=64):
    return hashlib.sha256(name.encode()).hexdigest()[:length]


class Site:
    def __init__(self, starter, time):
        self.time = time or FakeTime()
        self.users, self.topics, self.posts, self.keys = {}, {}, {}, {}
        self._ids = count(101)
        self.add_user("modbot")
        self.add_user("Дракон")
        self.add_user("warden", is_staff=True)
        self.topics[1] = Topic(1, "A game of Mafia, for all comers")
        self.write(starter, 1, "The game will be played here.")

    def add_user(self, name, **traits):
        user = self.users[name] = User(len(self.users) + 11, name, **traits)
        self.keys |= {key_of(name): user, key_of(name, 32): user}
        return user

    def write(self, name, topic, raw, answers=None, **extra):
        """As from a browser, with no rule applied."""
        self.time.seconds += 0.01
        topic, now = self.topics[int(topic)], self.time.now()
        number = topic.posts[-1].number + 1 if topic.posts else 1
        user = self.users[name]
        post = Post(next(self._ids), topic, number, user, raw, cook(raw), now, now, answers, extra)
        topic.posts.append(post)
        self.posts[post.id] = post
        return post

    def start(self, name, others, title, raw):
        people = [self.users[each] for each in (name, *others)]
        topic = Topic(len(self.topics) + 1, title, people)
        self.topics[topic.id] = topic
        return self.write(name, topic.id, raw)

    def invite(self, name, topic, guest):
        topic.people.append(self.users[guest])
        self.write(name, topic.id, "", post_type=3, action_code="invited_user")

    def rewrite(self, post, raw):
        post.raw, post.cooked, post.updated = raw, cook(raw), self.time.now()

    def delete(self, post):
        post.topic.posts.remove(self.posts.pop(post.id))

    def conversations_of(self, name):
        return [t for t in self.topics.values() if self.users[name] in (t.people or [])]
