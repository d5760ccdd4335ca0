"""The practice board: a forum in one SQLite file, on which a host rehearses by playing every seat.

An account or a thread exists once it is named. Every account may lock a thread. An account's id
is its name, unless a renaming has put it in the table `names`.
"""

import re
import secrets
import sqlite3
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scrapers.bbcode import from_bbcode
from scrapers.errors import Refused, Unreachable
from scrapers.forum import (
    Account,
    Finding,
    Forum,
    Image,
    Inbox,
    Limits,
    Member,
    Post,
    PrivateMessage,
)

# Times are whole microseconds since 1970. AUTOINCREMENT keeps an id from being used twice.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS names (account TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS closed_inboxes (account TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS locks (thread TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS posts_by_time ON posts (thread, time);
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS messages_by_recipient ON messages (recipient);
"""
_CLOSED = "They have switched private messages off."
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class PracticeBoard(Forum):
    """With a `quota`, the inbox shows that many messages and holds the rest back, as phpBB does."""

    limits = Limits(flood_seconds=0, body_characters=60_000, image_bytes=5_000_000)

    def __init__(
        self,
        path: Path,
        account: str = "mod",
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        quota: int | None = None,
    ) -> None:
        self._path = path.absolute()
        self._pictures = self._path.with_name(f"{path.name}.images")
        self._account = account
        self._now = now
        self._quota = quota
        self._has_schema = False

    async def log_in(self) -> Account:
        return Account(self._account, self._account)

    async def clock(self) -> datetime:
        with self._transaction() as db:
            return _moment(self._tick(db))

    def thread_id(self, address: str) -> str:
        if not re.fullmatch(r"[\w.-]+", address):
            raise Refused(f"{address!r} is not a thread on the practice board: give a plain name.")
        return address

    def post_url(self, thread: str, post: str) -> str:
        return ""

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        return self.posts(thread, since)

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        return self._post(self._account, thread, body, images)

    async def edit(self, thread: str, post: str, body: str) -> None:
        self._edit(self._account, thread, post, body)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM locks WHERE thread = ?", (thread,))
            if locked:
                db.execute("INSERT INTO locks VALUES (?)", (thread,))

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        with self._transaction() as db:
            query = "SELECT id FROM messages WHERE recipient = ? AND NOT deleted ORDER BY id"
            received = [row["id"] for row in db.execute(query, (self._account,))]
        shown = received[: self._quota]
        new = dict.fromkeys(str(number) for number in shown if str(number) not in known)
        latest = self.inbox_of(self._account, int(next(iter(new)))) if new else []
        return Inbox(
            new=[message for message in latest if message.id in new],
            room=None if self._quota is None else self._quota - len(shown),
            held=len(received) > len(shown),
        )

    async def make_room(self, expendable: Collection[str]) -> None:
        # The row stays, for it is also the sender's record of having sent it.
        with self._transaction() as db:
            db.executemany(
                "UPDATE messages SET deleted = 1 WHERE id = ? AND recipient = ?",
                [(message, self._account) for message in expendable],
            )

    async def look_up(self, name: str) -> Member | None:
        if not name.strip():
            return None
        account = self._account_of(name)
        with self._transaction() as db:
            return Member(Account(account, name), _CLOSED if _is_closed(db, account) else "")

    async def send(self, to: Account, subject: str, body: str) -> None:
        self._send(self._account, to.id, subject, body)

    async def has_sent(self, to: Account, reference: str) -> bool:
        with self._transaction() as db:
            found = db.execute(
                "SELECT 1 FROM messages WHERE author = ? AND recipient = ? AND instr(subject, ?)",
                (self._account, to.id, reference),
            )
            return found.fetchone() is not None

    async def examine(self, thread: str | None = None) -> list[Finding]:
        inbox = await self.read_inbox()
        findings = [Finding("login", "ok", f"{self._account}, on the practice board {self._path}")]
        if inbox.room == 0:
            findings.append(Finding("inbox", "warning", "The inbox is full.", "Delete messages."))
        else:
            findings.append(Finding("inbox", "ok", "The inbox has room."))
        if thread is not None:
            with self._transaction() as db:
                locked = _is_locked(db, thread)
            findings.append(
                Finding("thread", "problem", f"Thread {thread} is locked.", "Unlock it.")
                if locked
                else Finding("thread", "ok", f"Thread {thread} takes replies.")
            )
        return findings

    async def close(self) -> None:
        """There is nothing to free: the file is open only during a call."""

    def post_as(self, name: str, thread: str, bbcode: str) -> str:
        return self._post(self._account_of(name), thread, from_bbcode(bbcode))

    def edit_as(self, name: str, thread: str, post: str, bbcode: str) -> None:
        self._edit(self._account_of(name), thread, post, from_bbcode(bbcode))

    def delete_as(self, name: str, thread: str, post: str) -> None:
        with self._transaction() as db:
            _check_may_change(db, _account_of(db, name), thread, post)
            db.execute("DELETE FROM posts WHERE id = ?", (post,))

    def pm_as(self, name: str, bbcode: str, subject: str = "") -> str:
        """Write to this board's own account; returns the message's id."""
        return self._send(self._account_of(name), self._account, subject, from_bbcode(bbcode))

    def rename(self, old: str, new: str) -> None:
        """The account keeps its id, and whoever takes the old name is somebody else."""
        if not (old.strip() and new.strip()):
            raise Refused("An account needs a name.")
        if self._account in (old, new):
            raise Refused(f"{self._account} is the bot's name.")
        with self._transaction() as db:
            if _has_history(db, _account_of(db, new)):
                raise Refused(f"The name {new} is taken.")
            account = _account_of(db, old)
            db.execute("REPLACE INTO names VALUES (?, ?)", (account, new))
            db.execute("REPLACE INTO names VALUES (?, ?)", (secrets.token_hex(8), old))

    def close_inbox(self, name: str, closed: bool = True) -> None:
        with self._transaction() as db:
            account = _account_of(db, name)
            db.execute("DELETE FROM closed_inboxes WHERE account = ?", (account,))
            if closed:
                db.execute("INSERT INTO closed_inboxes VALUES (?)", (account,))

    def posts(self, thread: str, since: datetime | None = None) -> list[Post]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT * FROM posts LEFT JOIN names ON account = author"
                " WHERE thread = ? AND time >= ? ORDER BY time",
                (thread, _ticks(since or _EPOCH)),
            ).fetchall()
        return [
            Post(
                id=str(row["id"]),
                author=_author(row),
                time=_moment(row["time"]),
                body=row["body"],
                edited=_moment(row["edited"]) if row["edited"] else None,
                images=tuple(str(self._pictures / name) for name in row["images"].split()),
            )
            for row in rows
        ]

    def inbox_of(self, name: str, from_id: int = 0) -> list[PrivateMessage]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT * FROM messages LEFT JOIN names ON account = author"
                " WHERE recipient = ? AND id >= ? AND NOT deleted ORDER BY id",
                (_account_of(db, name), from_id),
            ).fetchall()
        return [
            PrivateMessage(
                id=str(row["id"]),
                author=_author(row),
                time=_moment(row["time"]),
                subject=row["subject"],
                body=row["body"],
            )
            for row in rows
        ]

    def _account_of(self, name: str) -> str:
        with self._transaction() as db:
            return _account_of(db, name)

    def _post(self, author: str, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        self._check(author, body)
        for image in images:
            if len(image.png) > self.limits.image_bytes:
                raise Refused(f"{image.name} is over {self.limits.image_bytes} bytes.")
        with self._transaction() as db:
            _check_unlocked(db, thread)
            added = db.execute(
                "INSERT INTO posts (thread, author, time, body, images) VALUES (?, ?, ?, ?, ?)",
                (thread, author, self._tick(db), body, " ".join(map(self._keep, images))),
            )
            return str(added.lastrowid)

    def _edit(self, author: str, thread: str, post: str, body: str) -> None:
        self._check(author, body)
        with self._transaction() as db:
            _check_may_change(db, author, thread, post)
            db.execute(
                "UPDATE posts SET body = ?, edited = ? WHERE id = ?", (body, self._tick(db), post)
            )

    def _send(self, author: str, recipient: str, subject: str, body: str) -> str:
        self._check(author, body)
        with self._transaction() as db:
            if _is_closed(db, recipient):
                raise Refused(_CLOSED)
            added = db.execute(
                "INSERT INTO messages (author, recipient, time, subject, body)"
                " VALUES (?, ?, ?, ?, ?)",
                (author, recipient, self._tick(db), subject, body),
            )
            return str(added.lastrowid)

    def _check(self, author: str, body: str) -> None:
        if not author.strip():
            raise Refused("An account needs a name.")
        if not body.strip():
            raise Refused("The message is empty.")
        if len(body) > self.limits.body_characters:
            raise Refused(f"The message is over {self.limits.body_characters} characters.")

    def _keep(self, image: Image) -> str:
        """Store a picture under its own name, in a folder of its own."""
        name = re.sub(r"^\.|[^\w.-]", "_", image.name) or "image.png"
        file = self._pictures / secrets.token_hex(8) / name
        self._pictures.mkdir(mode=0o700, exist_ok=True)
        file.parent.mkdir(mode=0o700)
        file.touch(mode=0o600)
        file.write_bytes(image.png)
        return file.relative_to(self._pictures).as_posix()

    def _tick(self, db: sqlite3.Connection) -> int:
        """Now, or just after the last time given out if the clock has stood still or gone back."""
        last = db.execute("SELECT coalesce(max(time), 0) FROM clock").fetchone()[0]
        time: int = max(_ticks(self._now()), last + 1)
        db.execute("REPLACE INTO clock VALUES (1, ?)", (time,))
        return time

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._path.exists():
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
                self._has_schema = False
            with closing(sqlite3.connect(self._path, timeout=30, isolation_level=None)) as db:
                db.row_factory = sqlite3.Row
                # A rehearsal need not outlast a power cut, and waiting for the disk is slow.
                db.execute("PRAGMA synchronous = OFF")
                if not self._has_schema:
                    db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
                    self._has_schema = True
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.execute("COMMIT")
        except UnicodeEncodeError as error:
            raise Refused("The text is not valid Unicode.") from error
        except (OSError, sqlite3.DatabaseError) as error:
            raise Unreachable(f"The practice board {self._path} cannot be used: {error}") from error


def _account_of(db: sqlite3.Connection, name: str) -> str:
    row = db.execute("SELECT account FROM names WHERE name = ?", (name,)).fetchone()
    return str(row["account"]) if row else name


def _author(row: sqlite3.Row) -> Account:
    return Account(row["author"], row["name"] or row["author"])


def _has_history(db: sqlite3.Connection, account: str) -> bool:
    query = (
        "SELECT 1 FROM posts WHERE author = :id"
        " UNION SELECT 1 FROM messages WHERE :id IN (author, recipient)"
    )
    return db.execute(query, {"id": account}).fetchone() is not None


def _is_closed(db: sqlite3.Connection, account: str) -> bool:
    query = "SELECT 1 FROM closed_inboxes WHERE account = ?"
    return db.execute(query, (account,)).fetchone() is not None


def _is_locked(db: sqlite3.Connection, thread: str) -> bool:
    return db.execute("SELECT 1 FROM locks WHERE thread = ?", (thread,)).fetchone() is not None


def _check_unlocked(db: sqlite3.Connection, thread: str) -> None:
    if _is_locked(db, thread):
        raise Refused(f"Thread {thread} is locked.")


def _check_may_change(db: sqlite3.Connection, author: str, thread: str, post: str) -> None:
    _check_unlocked(db, thread)
    query = "SELECT 1 FROM posts WHERE id = ? AND thread = ? AND author = ?"
    if db.execute(query, (post, thread, author)).fetchone() is None:
        raise Refused(f"{author} has no post {post} in thread {thread}.")


def _ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def _moment(ticks: int) -> datetime:
    return _EPOCH + ticks * _TICK
