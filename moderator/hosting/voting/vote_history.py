"""The open turn's votes as players saw them cast, pieced together from what was accepted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE
from moderator.hosting.desk import Desk, given_at
from state.tables import Entry, Reading


@dataclass(eq=False)
class Vote:
    """A vote or an unvote.

    A voter's "yes" is a reading of its own, so that a guess becomes certain from that moment and
    makes no majority in the past.
    """

    reading: Reading
    confirmation: Reading | None = None

    @property
    def is_guess(self) -> bool:
        return self.reading.guess and self.confirmation is None

    @property
    def is_struck(self) -> bool:
        return self.reading.void

    def shown(self) -> Json:
        """For templates."""
        reading = self.reading
        return {
            "seat": reading.seat,
            "data": reading.data,
            "url": reading.entry.url,
            "guess": self.is_guess,
            "remark": self._remark(),
        }

    def _remark(self) -> str | None:
        """How it came to be other than its post's first words."""
        if self.is_struck:
            return "struck"
        kind = self.reading.entry.kind
        return self.reading.basis or (kind if kind in ("edit", "deletion") else None)


def history(desk: Desk, until: datetime | None = None) -> list[Vote]:
    """In the forum's order, with those that the host has struck."""
    votes: list[Vote] = []
    latest: dict[Seat, Vote] = {}
    for reading in _readings(desk):
        if until and given_at(reading) > until:
            break
        if reading.basis == "confirmed":
            if reading.seat in latest:
                latest[reading.seat].confirmation = reading
            continue
        votes.append(Vote(reading))
        if not reading.void:
            latest[reading.seat] = votes[-1]
    return votes


def standing(votes: Iterable[Vote]) -> dict[Seat, Vote]:
    latest: dict[Seat, Vote] = {}
    for vote in votes:
        if not vote.is_struck:
            latest.pop(vote.reading.seat, None)
            latest[vote.reading.seat] = vote
    return {seat: vote for seat, vote in latest.items() if vote.reading.data is not None}


def of_post(desk: Desk, post: Entry) -> list[Reading]:
    """What is counted from a post, whichever of its versions it was read in."""
    return [
        reading
        for reading in _readings(desk)
        if (reading.entry.key, reading.entry.thread) == (post.key, post.thread)
        and reading.entry.kind != "message"
    ]


def discard(readings: Iterable[Reading]) -> None:
    for reading in readings:
        reading.void, reading.basis = True, None


def drop_stale_confirmations(desk: Desk) -> None:
    """A "yes" holds only while the vote just before it is the guess that it answered."""
    before: dict[Seat, Reading] = {}
    for reading in _readings(desk):
        last = before.get(reading.seat)
        follows_its_guess = last and last.guess and last.data == reading.data
        if reading.basis == "confirmed" and not follows_its_guess:
            discard([reading])
        elif not reading.void:
            before[reading.seat] = reading


def _readings(desk: Desk) -> list[Reading]:
    """The votes that are counted, and those that the host has struck."""
    return [r for r in desk.all_readings() if r.slot == VOTE and (not r.void or r.basis == "host")]
