"""Puts a backup in the place of the database. The next round of each station catches up."""

from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, or_, select
from sqlalchemy.exc import DBAPIError

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.outgoing import UNSETTLED
from moderator.hosting.recovery import backups
from state import postgres, snapshots
from state.errors import StoreError
from state.snapshots import BadBackup, Snapshot
from state.store import Store, revisions, sqlite_engine, upgrade
from state.tables import LIVE, Errand, Game, Message, Turn

_LAST_WORD = timedelta(days=1)  # in which a host can still undo a game's end by private message
_SIDE_FILES = ("-wal", "-shm", "-journal")


@dataclass(frozen=True)
class Restored:
    games: list[str]  # that must catch up
    files: list[str]
    replaced: Path | None  # where the former database is kept


def examine(file: Path) -> Snapshot:
    try:
        snapshot = snapshots.check(file)
    except BadBackup as error:
        raise BadSetting(str(error)) from None
    except OSError as error:
        raise BadSetting(f"{file}: {error.strerror}") from None
    if snapshot.schema not in revisions():
        raise BadSetting(
            f"{file} was made by a newer release of mod (schema {snapshot.schema}); "
            "upgrade mod to use it"
        )
    return snapshot


def restore(home: Home, snapshot: Snapshot, *, complete: bool = False) -> Restored:
    """The caller keeps all others from working the forums. If it fails, the database is as it was.

    With `complete`, the host vouches that mod has not run since the backup was made.
    """
    try:
        with TemporaryDirectory(dir=home.folder(), prefix="restoring-") as folder:
            draft = Path(folder) / backups.SQLITE
            _unpack(snapshot, draft)
            with closing(Store(draft)) as store:
                games = _mark(store, snapshot.taken_at, complete)
                files = backups.put_back_files(home, snapshot)
                if home.database_url:
                    return Restored(games, files, _copy_to_server(home, store, Path(folder)))
            return Restored(games, files, _swap(home, draft))
    except BadBackup as error:
        raise BadSetting(str(error)) from None
    except OSError as error:
        where = error.filename or home.path
        raise Declined(f"nothing was restored: {where}: {error.strerror}") from error
    except DBAPIError as error:
        raise Declined(f"nothing was restored: {postgres.cause(error.orig)}") from error


def _unpack(snapshot: Snapshot, file: Path) -> None:
    engine = sqlite_engine(file)
    try:
        with engine.connect() as connection:
            upgrade(connection, snapshot.schema)
            with connection.begin():
                snapshots.load(snapshot, connection)
    finally:
        engine.dispose()


def _mark(store: Store, taken_at: datetime, complete: bool) -> list[str]:
    concerned = or_(
        Game.stage.in_(LIVE),
        Game.id.in_(select(Message.game_id).where(Message.status.in_(UNSETTLED))),
        Game.id.in_(select(Turn.game_id).where(Turn.closed_at > taken_at - _LAST_WORD)),
    )
    with store.transaction() as session:
        session.execute(delete(Errand))
        games = session.scalars(select(Game).where(concerned).order_by(Game.name)).all()
        for game in games:
            # A backup may itself have been made before an earlier restore had caught up.
            game.recovery = {"complete": complete and not game.recovery}
        return [game.name for game in games if game.stage in LIVE]


def _copy_to_server(home: Home, draft: Store, folder: Path) -> Path | None:
    with draft.still() as connection:
        migrated = snapshots.write(connection, folder / "migrated.zip")
    with home.store.transaction() as session:
        has_games = session.scalar(select(Game.id).limit(1)) is not None
    kept = backups.back_up(home, name="replaced").file if has_games else None
    with home.store.transaction() as session:
        snapshots.replace_all(migrated, session.connection())
    return kept


def _swap(home: Home, draft: Path) -> Path | None:
    """A sound database is kept as a backup, and any other as the files that it is."""
    file, kept = home.path / backups.SQLITE, None
    if file.exists():
        with suppress(StoreError):
            kept = backups.back_up(home, name="replaced").file
    home.close()
    parts = [file.with_name(file.name + ending) for ending in ("", *_SIDE_FILES)]
    if kept is None and (present := [part for part in parts if part.exists()]):
        kept = snapshots.dated(home.folder(backups.FOLDER), "replaced")
        kept.mkdir(mode=0o700)
        for part in present:
            part.replace(kept / part.name)
    # SQLite would play the old database's log into the new one.
    for part in parts[1:]:
        part.unlink(missing_ok=True)
    snapshots.flush(draft)
    draft.replace(file)
    snapshots.flush(home.path)
    return kept
