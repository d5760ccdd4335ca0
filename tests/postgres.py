"""A real PostgreSQL server in a temporary folder, reached by a socket there."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import pytest

PASSWORD = "hush-hush"
_OWNER = "nobody" if os.geteuid() == 0 else None  # the server will not run as root


def programs():
    """Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = Path(on_path).resolve() if on_path else next(reversed(debian), None)
    return found and found.parent


class Server:
    def __init__(self):
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="mod-pg-"))
        self.socket = self.folder / ".s.PGSQL.5432"
        self._numbers = count()
        if _OWNER:
            shutil.chown(self.folder, _OWNER)
        # It sorts text as most servers do, which is not as SQLite does.
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en", "--encoding=UTF8"]
        made = self._begin("initdb", "--no-sync", "--username=admin", "--auth=trust", *locale)
        assert made.wait() == 0, self._log()
        (self.folder / "data/pg_hba.conf").write_text(
            "local all admin trust\nlocal all all scram-sha-256\n"
        )
        self.start()
        self.execute(f"CREATE ROLE host LOGIN PASSWORD '{PASSWORD}'")

    def start(self):
        import psycopg

        quick = ["-F", "-c", "shared_buffers=32MB", "-c", "autovacuum=off"]
        self._process = self._begin("postgres", "-h", "", "-k", self.folder, "-p", "5432", *quick)
        while self._process.poll() is None:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise AssertionError(self._log())

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def execute(self, statement):
        import psycopg

        place = {"host": str(self.folder), "port": 5432, "dbname": "postgres"}
        with psycopg.connect(**place, user="admin", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, how=""):
        """Its URL. The user owns it, and has no other rights."""
        name = f"games{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} OWNER host {how}")
        return f"postgresql://host:{PASSWORD}@/{name}?host={self.folder}&port=5432"

    def disconnect(self, url):
        self.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
            f"WHERE datname = '{name_in(url)}'"
        )

    def drop(self, url):
        self.execute(f"DROP DATABASE {name_in(url)} WITH (FORCE)")

    def _begin(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [programs() / program, "-D", self.folder / "data", *arguments]
            return subprocess.Popen(command, user=_OWNER, cwd="/", stdout=log, stderr=log)

    def _log(self):
        return (self.folder / "log").read_text()


def name_in(url):
    return url.partition("@/")[2].partition("?")[0]


@pytest.fixture(scope="session")
def postgres_server():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL's server")
    server = Server()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture
def postgres_url(postgres_server):
    """Of an empty database."""
    url = postgres_server.new_database()
    yield url
    postgres_server.drop(url)
