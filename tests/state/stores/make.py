"""Writes the store of the schema of whichever mod is imported: `python tests/state/stores/make.py`

A game of Mythrill Hall in its second night, and the board that it is on.
For an older schema, put a checkout of its time first in PYTHONPATH.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from moderator.cli import main

NAMES = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRS"]


def mod(*words):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def dump(database, file, *trimming):
    with closing(sqlite3.connect(database)) as connection:
        for statement in trimming:
            connection.execute(statement)
        file.write_text("\n".join(connection.iterdump()) + "\n", "utf-8")


def make(home):
    os.environ["MOD_HOME"] = str(home)
    os.environ.pop("MOD_DATABASE_URL", None)
    mod("game", "new", "hall", "--rules", "mythrill", "--forum", "practice")
    for name in NAMES:
        mod("practice", "post", "hall", "--as", name, "/in")
    mod("game", "start", "hall")
    mod("night", "close", "hall", "--turn", "1")
    with closing(sqlite3.connect(home / "mod.sqlite")) as connection:
        [[schema]] = connection.execute("SELECT version_num FROM alembic_version")
    here = Path(__file__).parent
    # What has been delivered in private is most of the bulk, and nothing reads it again.
    dump(
        home / "mod.sqlite",
        here / f"{schema}.sql",
        "UPDATE outbox SET image = NULL",
        "UPDATE outbox SET body = '...' WHERE recipient_id IS NOT NULL AND status = 'sent'",
    )
    dump(
        home / "practice" / "hall.sqlite",
        here / f"{schema}-board.sql",
        "UPDATE posts SET images = ''",
        "UPDATE messages SET body = '...' WHERE author = 'mod'",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder))
