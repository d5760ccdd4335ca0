"""Counts one day of a thread that the bot does not host."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from moderator.reading.table import Doubt, Read, Table
from scrapers.forum import Post


@dataclass(frozen=True)
class Vote:
    voter: str
    post: Post
    read: Read


@dataclass
class Tally:
    majority: int | None  # None where no number of votes ends the day
    for_nobody: int | None
    trusts_guesses: bool
    standing: dict[str, Vote] = field(default_factory=dict)  # by voter, the oldest first
    history: list[Vote] = field(default_factory=list)
    uncounted: list[Vote] = field(default_factory=list)  # each with its doubt
    deciding: Vote | None = None
    deciding_if_guessed_right: Vote | None = None

    def count(self, posts: Sequence[Post], table: Table) -> None:
        for post in posts:
            player = table.player(post.author.name)
            before = len(self.history)
            for read in table.read(post.body, post.author.name):
                vote = Vote(player or post.author.name, post, read)
                if player not in table.living:
                    self._set_aside(vote, "dead_voter" if player else "outsider")
                elif self.deciding:
                    self._set_aside(vote, "late")
                elif read.kind == "doubtful":
                    self.uncounted.append(vote)
                else:
                    self._take(vote)
            # Of the votes in one post only the last stands, so only it can decide.
            if len(self.history) > before and self.history[-1].read.kind == "vote":
                self._judge(self.history[-1])

    def wagons(self) -> dict[str | None, list[Vote]]:
        """The most voted first, and among equals the first to get there."""
        wagons: dict[str | None, list[Vote]] = {}
        for vote in self.standing.values():
            wagons[vote.read.target] = [*wagons.pop(vote.read.target, []), vote]
        return dict(sorted(wagons.items(), key=lambda wagon: -len(wagon[1])))

    def _set_aside(self, vote: Vote, doubt: Doubt) -> None:
        self.uncounted.append(replace(vote, read=replace(vote.read, doubt=doubt)))

    def _take(self, vote: Vote) -> None:
        had_one = self.standing.pop(vote.voter, None) is not None
        if vote.read.kind == "unvote":
            self.history += [vote] * had_one
            return
        self.history.append(vote)
        self.standing[vote.voter] = vote

    def _judge(self, vote: Vote) -> None:
        wagon = self.wagons()[vote.read.target]
        needed = self.for_nobody if vote.read.target is None else self.majority
        if needed is None or len(wagon) < needed:
            return
        if self.trusts_guesses or sum(not other.read.guess for other in wagon) >= needed:
            self.deciding = vote
        else:
            self.deciding_if_guessed_right = self.deciding_if_guessed_right or vote
