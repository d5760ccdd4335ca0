"""`mod tally`: works out who plays and where the day began, counts, and says what it assumed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.record.seals import SEAL
from moderator.hosting.voting.watching import Watched
from moderator.reading import announcements, voice
from moderator.reading.lineup import Lineup
from moderator.reading.names import fold
from moderator.reading.table import Table
from moderator.reading.tally import Tally, Vote
from scrapers.forum import Post

START = "start"

_POST_ID = re.compile(
    r"(?:^#?p?|[?&;](?:p|pid|msg)=|#(?:p|pid|msg)|\.msg|/p/|[/#?-]posts?[/-])"
    r"(\d+(?:\.\d+)?)(?:\.html|/)?(?:$|[?&;#])"
)


@dataclass(frozen=True)
class Wishes:
    lineup: Lineup  # with nobody living, the thread's posters play
    hosts: Sequence[str] = ()
    first: str | None = None  # a post, or START; by default, where the last day began
    last: str | None = None
    majority: int | None = None
    for_nobody: int | None = None
    plurality: bool = False
    votes_only: bool = False
    trusts_guesses: bool = False


class Count:
    def __init__(self, thread: Watched, wishes: Wishes) -> None:
        self._thread, self._wishes, self._lineup = thread, wishes, wishes.lineup
        self._listed = bool(self._lineup.living)
        self._notes: list[str] = []
        self._day: int | None = None
        end = _place(thread.posts, wishes.last, "--to") + 1 if wishes.last else None
        self._posts = list(thread.posts[:end])
        if not self._posts:
            raise BadSetting("the thread shows no posts")
        if not (thread.has_end or wishes.last):
            self._notes.append("The thread has later pages, which were not given.")
        self._hosts = set(map(fold, wishes.hosts))
        self._find_hosts()
        self._complete_lineup()

    def make(self) -> Json:
        wishes, start = self._wishes, self._start()
        earlier, today = self._posts[:start], self._posts[start:]
        table = Table(self._lineup.living, self._lineup.dead, votes_only=wishes.votes_only)
        for post in earlier:
            table.overhear(post.body, post.author.name)
        majority = self._majority(today)
        tally = Tally(majority, wishes.for_nobody or majority, wishes.trusts_guesses)
        tally.count([post for post in today if not self._is_hosts(post)], table)
        return {
            "day": self._day,
            "first_post": self._linked(today[0]),
            "last_post": self._linked(today[-1]),
            "players": list(self._lineup.living),
            "majority": tally.majority,
            "no_elimination_majority": tally.for_nobody,
            "wagons": [
                {"target": target, "votes": self._all(votes)}
                for target, votes in tally.wagons().items()
            ],
            "not_voting": [name for name in self._lineup.living if name not in tally.standing],
            "deciding": self._shown(tally.deciding),
            "deciding_if_guessed_right": self._shown(tally.deciding_if_guessed_right),
            "history": self._all(tally.history),
            "not_counted": self._all(tally.uncounted),
            "notes": self._notes,
        }

    def _find_hosts(self) -> None:
        posts, guessing = self._posts, not self._hosts
        if guessing and self._thread.has_start:
            self._take_for_host(posts[0], "began the thread")
        sealed = (post for post in posts if SEAL.search(post.body))
        if first := next((post for post in sealed if SEAL.search(voice.said(post.body))), None):
            self._take_for_host(first, "posts the seals")
        # Players post counts too, so only one who is known not to play is taken for a host by it.
        for post in posts if guessing and self._listed else ():
            if not self._is_hosts(post) and announcements.majority([post]):
                self._take_for_host(post, "states the majority")

    def _take_for_host(self, post: Post, why: str) -> None:
        name = post.author.name
        if not (self._is_hosts(post) or self._lineup.find(name)):
            self._hosts.add(fold(name))
            self._notes.append(f"{name}, who {why}, is taken for a host (--host).")

    def _is_hosts(self, post: Post) -> bool:
        return fold(post.author.name) in self._hosts

    def _complete_lineup(self) -> None:
        lineup = self._lineup
        posters = {fold(p.author.name): p.author.name for p in self._posts if not self._is_hosts(p)}
        if not self._listed:
            lineup.living |= {name: [] for name in posters.values() if not lineup.find(name)}
            self._notes.append("All others who have posted are taken for players (--players).")
        for new, old in announcements.replacements([*filter(self._is_hosts, self._posts)]):
            if lineup.find(new) or (lineup.find(old) and fold(new) in posters):
                lineup.replace(old, posters.get(fold(new), new))
        if self._listed:
            seen = {lineup.find(name) for name in posters.values()}
            if unseen := [name for name in lineup.living if name not in seen]:
                self._notes.append(f"Listed, but with no post here: {', '.join(unseen)}.")

    def _start(self) -> int:
        first = self._wishes.first
        if first:
            start = 0 if first == START else _place(self._thread.posts, first, "--from")
            if start >= len(self._posts):
                raise BadSetting("--from: that post comes after the one given with --to")
            return start
        dawn = announcements.last_dawn([*filter(self._is_hosts, self._posts)])
        if dawn is None:
            self._notes.append("No host's post begins a day, so all posts are counted (--from).")
            return 0
        self._day, post = dawn
        self._notes.append(f"Day {self._day} is taken to begin at post {post.id} (--from).")
        return self._posts.index(post)

    def _majority(self, today: Sequence[Post]) -> int | None:
        """Posters are no guide to it: some players have not posted yet, and some are dead."""
        wishes = self._wishes
        if wishes.plurality or wishes.majority:
            return wishes.majority
        stated = announcements.majority([*filter(self._is_hosts, today)])
        if self._listed:
            needed = len(self._lineup.living) // 2 + 1
            if stated not in (None, needed):
                self._notes.append(f"The host's post says that it takes {stated} (--majority).")
            return needed
        if stated is None:
            self._notes.append("To find the deciding vote, give --players or --majority.")
        return stated

    def _linked(self, post: Post) -> Json:
        return {"post": post.id, "url": self._thread.link(post), "time": post.time.isoformat()}

    def _all(self, votes: Sequence[Vote]) -> list[Json | None]:
        return [self._shown(vote) for vote in votes]

    def _shown(self, vote: Vote | None) -> Json | None:
        if vote is None:
            return None
        read = vote.read
        return self._linked(vote.post) | {
            "voter": vote.voter,
            "kind": read.kind,
            "written": read.text,
            "target": read.target,
            "guess": read.guess,
            "doubt": read.doubt,
            "candidates": list(read.candidates),
            "edited": vote.post.edited is not None,
        }


def _place(posts: Sequence[Post], given: str, flag: str) -> int:
    match = _POST_ID.search(given.strip())
    for place, post in enumerate(posts):
        if match and post.id == match[1]:
            return place
    span = f"; its posts run from {posts[0].id} to {posts[-1].id}" if posts else ""
    raise BadSetting(
        f"{flag}: the thread has no post {given!r}{span}. Give a post's link, or the number in it"
    )
