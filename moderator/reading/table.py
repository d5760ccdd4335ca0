"""The players of a game that is only being watched, and what each of their posts comes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.engine.orders import Ambiguous, Unreadable
from moderator.engine.votes import Nickname
from moderator.reading.ballots import called, target
from moderator.reading.nicknames import coined
from moderator.reading.votes import Cast, casts

Aliases = Mapping[str, Sequence[str]]
"""Players, each with their nicknames and earlier accounts."""

Doubt = Literal[
    "toss_up", "unknown_name", "dead", "not_bold", "broken_quote", "no_name", "unclear",
    "outsider", "dead_voter", "late",
]  # fmt: skip


@dataclass(frozen=True)
class Read:
    kind: Literal["vote", "unvote", "doubtful"]
    text: str = ""  # as written
    target: str | None = None  # in a vote, None is no elimination
    guess: bool = False
    doubt: Doubt | None = None
    candidates: Sequence[str] = ()


class Table:
    def __init__(self, living: Aliases, dead: Aliases, *, votes_only: bool) -> None:
        everyone = {**dead, **living}
        self.living, self._votes_only = frozenset(living), votes_only
        self._roster = {name: name for name in everyone}
        self._nicknames = {name: [*map(Nickname, others)] for name, others in everyone.items()}
        self._names = called(self._roster, self._nicknames)

    def player(self, account: str) -> str | None:
        """Living or dead."""
        return self._names.exact(account)

    def read(self, markup: str, account: str) -> list[Read]:
        """Give it the posts in order, since one may coin a nickname that the next one uses."""
        author = self.player(account)
        reads = [self._read(cast, author) for cast in casts(markup, votes_only=self._votes_only)]
        self.overhear(markup, account)
        return reads

    def overhear(self, markup: str, account: str) -> None:
        """Takes a post's nicknames, and not its votes."""
        if (author := self.player(account)) is not None:
            for player, nickname in list(coined(markup, author, self._names)):
                self._nicknames[player].append(nickname)
                self._names = called(self._roster, self._nicknames)

    def _read(self, cast: Cast, author: str | None) -> Read:
        if cast.kind != "vote":
            return Read(cast.kind, cast.text, doubt=cast.doubt)
        try:
            choice = target(cast.text, self._names, author)
        except Ambiguous as toss_up:
            candidates = toss_up.details["candidates"]
            return Read("doubtful", cast.text, doubt="toss_up", candidates=candidates)
        except Unreadable as unknown:
            candidates = unknown.details["nearest"]
            return Read("doubtful", cast.text, doubt="unknown_name", candidates=candidates)
        if choice.key is not None and choice.key not in self.living:
            return Read("doubtful", cast.text, doubt="dead", candidates=[choice.key])
        return Read("vote", cast.text, choice.key, guess=bool(choice.guessed))
