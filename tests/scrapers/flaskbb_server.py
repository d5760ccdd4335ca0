"""A real FlaskBB on loopback. It is installed into .forums/ when a test first needs it."""

import hashlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from filelock import FileLock
from pydantic import SecretStr

from scrapers.login import Login

HERE = Path(__file__).parent
FORUMS = (HERE.parents[1] / ".forums").resolve()  # checkouts may share one by a link
CONSTRAINTS = HERE / "flaskbb-constraints.txt"
PASSWORD = "a-password-for-tests"
CONFIG = """
import os
_folder = os.path.dirname(os.path.abspath(__file__))
SECRET_KEY = WTF_CSRF_SECRET_KEY = "for tests only"
SQLALCHEMY_DATABASE_URI = "sqlite:///" + _folder + "/forum.sqlite"
ATTACHMENT_UPLOAD_PATH = AVATAR_UPLOAD_PATH = _folder
TRUSTED_HOSTS = ["127.0.0.1"]
CELERY_CONFIG = {
    "broker_url": "memory://", "result_backend": "cache+memory://", "task_always_eager": True
}
EMOJI_BASE_URL = None
MAIL_SUPPRESS_SEND = True
REDIS_ENABLED = USE_DEFAULT_LOGGING = False
# The limiter allows ten logins from one address, and here every player has the same.
RATELIMIT_ENABLED = False
"""


@dataclass(frozen=True)
class FlaskBBBoard:
    url: str
    folder: Path

    def login(self, name):
        return Login(name, SecretStr(PASSWORD))

    def rename(self, name, new):
        """All that the administrators' form changes."""
        self.sql("UPDATE users SET username = ? WHERE username = ?", new, name)

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.folder / "forum.sqlite")) as database, database:
            return database.execute(query, values).fetchall()

    def copy_row(self, table, number, times):
        """Far quicker than as many requests."""
        columns = [row[1] for row in self.sql(f"PRAGMA table_info({table})") if row[1] != "id"]
        names = ", ".join(columns)
        copies = "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ?)"
        insert = f"INSERT INTO {table} ({names}) SELECT {names} FROM {table}, n WHERE id = ?"
        self.sql(f"{copies} {insert}", times, number)

    async def new_thread(self, name, title):
        async with self.browser(name) as browser:
            fields = {"title": title, "content": title, "submit": "Post"}
            answer = await browser.post("1/topic/new", data=fields)
        return re.search(r"/topic/(\d+)", answer.headers["Location"])[1]

    @asynccontextmanager
    async def browser(self, name):
        """A logged-in client, for what players do and the adapter does not."""
        async with httpx.AsyncClient(
            base_url=self.url, trust_env=False, timeout=20, verify=False
        ) as browser:
            page = await browser.get("auth/login")
            browser.headers["X-CSRFToken"] = token = re.search(
                r'name="csrf-token" content="([^"]+)"', page.text
            )[1]

            async def post(path, data=(), send=browser.post):
                return await send(path, data={"csrf_token": token, **dict(data)})

            browser.post = post
            await post("auth/login", {"login": name, "password": PASSWORD, "remember_me": "y"})
            yield browser


@contextmanager
def flaskbb_board(folder, members, *, moderators=(), in_german=()):
    """A fresh board at stock settings. `in_german` names the accounts that see it in German."""
    environment = _environment()
    folder = Path(folder)
    shutil.copytree(environment / "empty", folder, dirs_exist_ok=True)
    accounts = [
        {
            "name": name,
            "password": PASSWORD,
            "role": "super_mod" if name in moderators else "member",
            "language": "de" if name in in_german else "en",
        }
        for name in dict.fromkeys([*members, *moderators])
    ]
    log = folder / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [environment / "bin/python", "-I", HERE / "flaskbb_app.py"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as server,
    ):
        try:
            print(json.dumps(accounts), file=server.stdin, flush=True)
            port = server.stdout.readline().strip()
            if not port.isdecimal():
                pytest.fail(f"FlaskBB did not start:\n{log.read_text()}")
            yield FlaskBBBoard(f"http://127.0.0.1:{port}/", folder)
        finally:
            server.kill()


def _environment():
    recipe = hashlib.sha256(CONSTRAINTS.read_bytes() + CONFIG.encode()).hexdigest()
    environment = FORUMS / "flaskbb"
    stamp = environment / "installed"
    # An environment works only where it was made, and while its Python is there.
    wanted = f"{recipe} {environment}"
    FORUMS.mkdir(exist_ok=True)
    with FileLock(FORUMS / "flaskbb.lock"):
        usable = stamp.exists() and (environment / "bin/python").exists()
        if not usable or stamp.read_text() != wanted:
            _install(environment)
            stamp.write_text(wanted)
    return environment


def _install(environment):
    _run(_python(), "-m", "venv", "--clear", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    _run(*pip, "install", "--quiet", "--no-compile", "--no-deps", "--requirement", CONSTRAINTS)
    empty = environment / "empty"
    empty.mkdir()
    (empty / "flaskbb.cfg").write_text(CONFIG)
    _run(
        *(environment / "bin/flaskbb", "--config", empty / "flaskbb.cfg", "install", "--force"),
        *("-u", "admin", "-e", "admin@example.org", "-p", PASSWORD),
        *("--enable-plugins", "conversations"),
    )


def _run(*command):
    done = subprocess.run(command, cwd=FORUMS, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"Installing FlaskBB failed at {command}:\n{done.stdout}{done.stderr}")


def _python():
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    named = os.environ.get("MOD_TEST_FLASKBB_PYTHON")
    usual = [
        *(shutil.which(name) for name in ("python3.13", "python3.12")),
        *sorted(pyenv.glob("versions/3.1[23]*/bin/python"), reverse=True),
        sys.executable,
        *(shutil.which(name) for name in ("python3.14", "python3")),
        *pyenv.glob("versions/3.1[4-9]*/bin/python"),
    ]
    # Each is tried, since a pyenv shim is on PATH even for a version that it will not run.
    probe = "import sys, ssl; sys.exit(sys.version_info < (3, 12))"
    for python in filter(None, [shutil.which(named)] if named else usual):
        if subprocess.run([python, "-c", probe], cwd=FORUMS, capture_output=True).returncode == 0:
            return python
    reason = "FlaskBB needs Python 3.12 or newer: put one on PATH or in MOD_TEST_FLASKBB_PYTHON"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
