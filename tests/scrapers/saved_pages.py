"""Pages saved from a real phpBB 3.3.15, with what its database held. They are not in the repo."""

import json
from functools import cache
from pathlib import Path

import httpx
import pytest

FOLDER = Path(__file__).parents[3] / "shared/forums/pages/phpbb"
URL = "http://127.0.0.1:8101/"


@cache
def saved(name):
    if not FOLDER.is_dir():
        pytest.skip(f"needs the saved phpBB pages in {FOLDER}")
    return (FOLDER / name).read_text(encoding="utf-8")


def expected():
    return json.loads(saved("expected.json"))


def answer(name, *replacements):
    """The response that a page came in. Each replacement is a pair: old text, new text."""
    record = json.loads(saved("index.json"))[f"{name}.html"]
    html = saved(f"{name}.html")
    for old, new in replacements:
        assert old in html
        html = html.replace(old, new)
    return httpx.Response(record["status"], html=html, headers={"Date": record["date"]})


def redirect(address):
    return httpx.Response(302, headers={"Location": URL + address})
