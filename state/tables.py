"""The tables. A change here needs a migration in `migrations/versions`."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from state.texts import EscapedText

Json = dict[str, Any]

_LARGEST = 2**31 - 1


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite drops a datetime's offset, so convert on the way in and restore it on the way out."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError(f"{value} has no time zone")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Number(TypeDecorator[int]):
    """A number too large for the database, typed as an id, must find no row instead of failing."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> int | None:
        return value and max(-_LARGEST, min(value, _LARGEST))


class Row(DeclarativeBase):
    # SQLite can alter only those constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text().with_variant(EscapedText(), "postgresql"),
        int: Number,
        datetime: UtcDateTime,
        Json: JSON(none_as_null=True),
        list[Any]: JSON(none_as_null=True),
        Literal: Text,
    }

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class Station(Row):
    """The bot's account on one forum."""

    __tablename__ = "stations"

    name: Mapped[str] = mapped_column(unique=True)
    account_id: Mapped[str | None]
    account_name: Mapped[str | None]
    trouble: Mapped[str | None]  # what went wrong in the last round
    troubled_since: Mapped[datetime | None]  # by our clock
    alerted_at: Mapped[datetime | None]  # when the hosts were told of that, away from the forum
    ledger: Mapped[Json | None] = mapped_column(deferred=True)  # of its allowances, as spent


Stage = Literal["signups", "playing", "over", "aborted", "cancelled"]
LIVE = ("signups", "playing")


class Game(Row):
    __tablename__ = "games"

    name: Mapped[str] = mapped_column(
        Text().with_variant(EscapedText(collation="C"), "postgresql"), unique=True
    )
    station_id: Mapped[int] = mapped_column(ForeignKey("stations.id"), index=True)
    thread: Mapped[str]
    rules: Mapped[str]
    rules_settings: Mapped[Json]
    options: Mapped[Json]
    dice_key: Mapped[str]
    stage: Mapped[Stage] = mapped_column(default="signups")
    created_at: Mapped[datetime]
    reads_from: Mapped[datetime | None]  # earlier posts belong to an earlier game in the thread
    latest_post_at: Mapped[datetime | None]
    # Its private messages in the journal after this one have yet to be read.
    last_message_id: Mapped[int] = mapped_column(default=0, server_default="0")
    swept_at: Mapped[datetime | None]  # when the whole turn was last read, for edits
    first_failure: Mapped[
        datetime | None
    ]  # of the present run of failures to read it, by our clock
    last_failure: Mapped[datetime | None]
    dealt_to: Mapped[list[Any] | None]  # the roster as it was mixed into the dice
    arrangement: Mapped[Json | None]  # what the host has fixed of the deal: roles, or a position
    withdrawn: Mapped[list[Any] | None] = mapped_column(deferred=True)  # sealed, and then undone
    postponed_rules: Mapped[Json | None]  # by turn: changes that an undo has put back in the future
    paused_at: Mapped[datetime | None]
    resumes_at: Mapped[datetime | None]  # if the pause ends by itself
    lulls: Mapped[list[Any] | None]  # from and to when it was paused, or its forum down
    former_threads: Mapped[list[Any] | None]
    front_page: Mapped[str | None]  # a digest of what its first post shows; "" after any new post
    recovery: Mapped[Json | None]  # from a restore, until it has caught up with the forum

    station: Mapped[Station] = relationship()
    players: Mapped[list[Player]] = relationship(order_by="Player.id", cascade="all, delete-orphan")
    reserves: Mapped[list[Reserve]] = relationship(
        order_by="Reserve.id", cascade="all, delete-orphan"
    )
    hosts: Mapped[list[Host]] = relationship(order_by="Host.id", cascade="all, delete-orphan")
    side_threads: Mapped[list[SideThread]] = relationship(
        order_by="SideThread.id", cascade="all, delete-orphan"
    )


class Host(Row):
    """An account that may command the bot in one game."""

    __tablename__ = "hosts"
    __table_args__ = (UniqueConstraint("game_id", "account_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    account_id: Mapped[str]
    name: Mapped[str]
    since: Mapped[datetime]
    asked: Mapped[Json | None]  # the message that waits for a yes, and the questions put about it


class SideThread(Row):
    """A thread that the bot reads besides the game's own."""

    __tablename__ = "side_threads"
    __table_args__ = (UniqueConstraint("game_id", "purpose"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    purpose: Mapped[str]  # "votes", or the key of the circle that talks there
    thread: Mapped[str]
    url: Mapped[str]
    latest_post_at: Mapped[datetime | None]


class Player(Row):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("game_id", "account_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    account_id: Mapped[str]
    name: Mapped[str]
    signup: Mapped[str]  # the key of the post
    signed_up_at: Mapped[datetime]
    seat: Mapped[str | None]  # given at the deal
    nicknames: Mapped[list[Any] | None]
    predecessors: Mapped[list[Any] | None]  # the accounts that held the seat before
    seated_at: Mapped[datetime | None]  # of a substitute
    leaving_since: Mapped[datetime | None]  # when they asked to be replaced
    confirmed_at: Mapped[datetime | None]  # when they showed that they had read their role
    away_from: Mapped[datetime | None]  # if the leave was taken ahead of time
    away_until: Mapped[datetime | None]
    prods: Mapped[list[Any] | None]


class Reserve(Row):
    """One who waits for a seat."""

    __tablename__ = "reserves"
    __table_args__ = (UniqueConstraint("game_id", "account_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    account_id: Mapped[str]
    name: Mapped[str]
    signup: Mapped[str]
    signed_up_at: Mapped[datetime]
    only_as_substitute: Mapped[bool] = mapped_column(default=False)


Closer = Literal["host", "deadline", "players"]


class Turn(Row):
    """Turn 0 is the deal. A turn starts from the `result` of the one before it."""

    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("game_id", "scene", "number"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    scene: Mapped[str]
    number: Mapped[int]
    opened_at: Mapped[datetime]
    deadline: Mapped[datetime]
    rewritten_at: Mapped[datetime | None]  # when an edit or a deletion last changed its orders
    editorial: Mapped[str | None]
    reminded_at: Mapped[datetime | None]
    held_until: Mapped[datetime | None]  # it has ended, and waits this long for approval
    close_asked_at: Mapped[datetime | None]  # by a command that has not lived to show its answer
    reopened_to: Mapped[Literal["hosts", "all"] | None]  # who may give orders after an undo
    reopened_at: Mapped[datetime | None]
    runs_its_course: Mapped[bool | None]  # after an undo, no majority ends it early
    dice_key: Mapped[str | None]  # if an undone finale has given the game's own away
    letters: Mapped[list[Any] | None]  # the id and former status of each that its close spent
    shuffles: Mapped[int] = mapped_column(default=0, server_default="0")  # times given fresh dice
    closed_at: Mapped[datetime | None]
    closed_by: Mapped[Closer | None]
    rules_settings: Mapped[Json | None] = mapped_column(deferred=True)  # if new from this turn on
    rules_version: Mapped[str | None]
    orders: Mapped[list[Any] | None] = mapped_column(deferred=True)
    rolls: Mapped[list[Any] | None] = mapped_column(deferred=True)
    events: Mapped[list[Any] | None] = mapped_column(deferred=True)
    result: Mapped[Json | None] = mapped_column(deferred=True)
    last_entry_id: Mapped[int | None]  # how far into the journal the seal reaches
    seal: Mapped[str | None]


class Round(Row):
    """One round of a scene, in a game that has several. It lasts for one turn or more."""

    __tablename__ = "rounds"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    scene: Mapped[str]
    kind: Mapped[str]
    name: Mapped[str]  # a key for the ruleset's title
    number: Mapped[int]
    seats: Mapped[list[Any]]
    first_turn: Mapped[int]
    last_turn: Mapped[int | None]  # once it has been played, or its scene has ended
    is_due: Mapped[bool] = mapped_column(default=False)  # whether a turn has ended for its sake
    heralded_by: Mapped[str]  # the label of the post that opens it
    opened_at: Mapped[datetime]
    deadline: Mapped[datetime]  # the earliest of those that are open is the turn's
    reminded_at: Mapped[datetime | None]
    reopened_at: Mapped[datetime | None]


_IS_MAIL = text("kind = 'message'")


class Entry(Row):
    """A line of the journal. Once committed it is never changed or deleted."""

    __tablename__ = "journal"
    __table_args__ = (
        Index(None, "station_id", "kind"),
        Index(None, "game_id", "time"),
        # Each poll asks these two, of private messages alone.
        Index(None, "game_id", "id", sqlite_where=_IS_MAIL, postgresql_where=_IS_MAIL),
        Index(None, "station_id", "kind", "key", sqlite_where=_IS_MAIL, postgresql_where=_IS_MAIL),
    )

    station_id: Mapped[int] = mapped_column(ForeignKey("stations.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    kind: Mapped[Literal["post", "edit", "deletion", "message", "command"]]
    key: Mapped[str]  # an edit or deletion has the key and the time of its post
    thread: Mapped[str | None]  # a side thread; None for the game's own
    author_id: Mapped[str]
    author_name: Mapped[str]
    time: Mapped[datetime]
    edited_at: Mapped[datetime | None]
    seen_at: Mapped[datetime]
    url: Mapped[str] = mapped_column(default="")
    subject: Mapped[str] = mapped_column(default="")
    body: Mapped[str]

    @property
    def changed_at(self) -> datetime:
        """A change that bears no date may have been made as late as the moment that it was seen."""
        return self.edited_at or (self.seen_at if self.kind in ("edit", "deletion") else self.time)


class Reading(Row):
    """An order or vote that was accepted."""

    __tablename__ = "readings"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id"), index=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"), index=True)
    seat: Mapped[str]
    slot: Mapped[str]
    data: Mapped[Json | None]
    void: Mapped[bool] = mapped_column(default=False)  # its post was edited
    guess: Mapped[bool] = mapped_column(default=False, server_default=false())  # not yet confirmed
    words: Mapped[str] = mapped_column(default="", server_default="")  # a vote's name, as written
    basis: Mapped[Literal["confirmed", "host", "lapsed"] | None]  # if not just its post's words
    announced: Mapped[bool] = mapped_column(
        default=False, server_default=false()
    )  # it acts at once

    entry: Mapped[Entry] = relationship(lazy="joined")


class Receipt(Row):
    """The public answer to a post with orders. One post of the bot's shows each seat's latest."""

    __tablename__ = "receipts"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id"), index=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"))
    round_id: Mapped[int | None]  # in a game with scenes
    seat: Mapped[str]
    body: Mapped[str]

    entry: Mapped[Entry] = relationship(lazy="joined")


class Letter(Row):
    __tablename__ = "letters"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    seat: Mapped[str]
    address: Mapped[str]
    text: Mapped[str]
    status: Mapped[Literal["waiting", "approved", "refused", "spent"]]


class Question(Row):
    """What a player has written, or the rules have raised, that is for the host to answer."""

    __tablename__ = "questions"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"))
    status: Mapped[Literal["waiting", "answered", "dismissed"]] = mapped_column(default="waiting")
    referral: Mapped[Json | None]  # from the rules: its seat and words, and whether it is public

    entry: Mapped[Entry] = relationship(lazy="joined")


class Concern(Row):
    """Something that a host should know, kept for the next digest."""

    __tablename__ = "concerns"
    __table_args__ = (UniqueConstraint("game_id", "key"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    key: Mapped[str]  # what it is about, so that it is raised once
    text: Mapped[str]
    urgent: Mapped[bool] = mapped_column(default=False)
    passing: Mapped[bool] = mapped_column(default=False)  # mere news, which nothing settles
    secret: Mapped[bool] = mapped_column(default=False)  # it may give away a role
    raised_at: Mapped[datetime]
    told_at: Mapped[datetime | None]


Delivery = Literal["waiting", "unsure", "queued", "failed", "sent", "dropped", "held"]


class Message(Row):
    """A post or, if it has a recipient, a private message in the outbox."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "station_id", "status"), Index(None, "game_id", "label"))

    station_id: Mapped[int] = mapped_column(ForeignKey("stations.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    reference: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]  # what it is, such as "newspaper 3"
    revises: Mapped[bool] = mapped_column(default=False)  # edits the last post with its label
    recipient_id: Mapped[str | None]
    recipient_name: Mapped[str | None]
    caused_by: Mapped[str | None]  # the account whose ration of replies it draws on
    subject: Mapped[str] = mapped_column(default="")
    body: Mapped[str]
    image_name: Mapped[str | None]
    image: Mapped[bytes | None] = mapped_column(deferred=True)
    image_text: Mapped[str | None]  # stands in its place if the forum will not take it
    created_at: Mapped[datetime]
    status: Mapped[Delivery] = mapped_column(default="waiting")
    parts: Mapped[list[Any] | None] = mapped_column(deferred=True)  # as cut, while it goes out
    parts_sent: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)
    tried_at: Mapped[datetime | None]  # by the forum's clock
    not_before: Mapped[datetime | None]  # likewise, if it has had to wait for an allowance
    carried_by: Mapped[str | None]  # the reference of the message in which it was sent
    error: Mapped[str | None]
    thread: Mapped[str | None]  # where a post has gone or must go; None for the game's present one
    post_id: Mapped[str | None]
    url: Mapped[str | None]

    game: Mapped[Game | None] = relationship(lazy="joined")


class Errand(Row):
    """What a command asks of whichever process is working the forum."""

    __tablename__ = "errands"
    # A command knows its errand by the id, so no later one may take it over.
    __table_args__: Any = {"sqlite_autoincrement": True}  # noqa: RUF012

    station_id: Mapped[int] = mapped_column(ForeignKey("stations.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    kind: Mapped[Literal["sync", "start", "close", "look up"]]
    turn: Mapped[int | None]
    details: Mapped[Json | None]  # the rest of what is asked
    answer: Mapped[Json | None]
    status: Mapped[Literal["waiting", "sending", "done", "failed"]] = mapped_column(
        default="waiting", index=True
    )
    error: Mapped[str | None]
