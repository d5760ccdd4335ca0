"""Serves a FlaskBB on a free port of loopback. Run by flaskbb_server, in FlaskBB's environment."""

import gc
import json
import socket
import sys
import threading
from functools import cache
from pathlib import Path

import flask_caching.utils
from flaskbb.app import create_app
from flaskbb.extensions import db
from flaskbb.user.models import Group, GroupRole, User
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event
from werkzeug.security import generate_password_hash
from werkzeug.serving import make_server


@event.listens_for(Engine, "connect")
def never_wait_for_the_disk(connection, _):
    connection.execute("PRAGMA synchronous = OFF")


def add_accounts(accounts):
    groups = {group.role: group.id for group in db.session.scalars(db.select(Group))}
    for number, account in enumerate(accounts):
        user = User(
            username=account["name"],
            email=f"member{number}@example.org",
            primary_group_id=groups[GroupRole(account["role"])],
            language=account["language"],
            activated=True,
        )
        # The stock hash takes a fifth of a second to make, and as long to check.
        user._password = generate_password_hash(account["password"], "pbkdf2:sha256:1")
        db.session.add(user)
    db.session.commit()


def spare_repeated_work(app):
    """None of this changes a page."""
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(sys.prefix)
    flask_caching.utils.get_function_parameters = cache(flask_caching.utils.get_function_parameters)
    gc.freeze()
    gc.set_threshold(100_000, 5, 10)


def main():
    folder = Path.cwd()
    with socket.create_server(("127.0.0.1", 0), backlog=128) as listener:
        port = listener.getsockname()[1]
        app = create_app(str(folder / "flaskbb.cfg"), instance_path=str(folder))
        app.config["ALLOWED_HOSTS"] = [f"127.0.0.1:{port}"]
        with app.app_context():
            add_accounts(json.loads(sys.stdin.readline()))
        spare_repeated_work(app)
        # One request at a time: FlaskBB saves a message in several steps.
        server = make_server("127.0.0.1", port, app, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(port, flush=True)
        sys.stdin.read()  # ends when the tests do, however they end


if __name__ == "__main__":
    main()
