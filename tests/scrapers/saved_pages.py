"""Pages saved from real boards, with what their databases held. They are not in the repo."""

import json
from functools import cache
from pathlib import Path

import httpx
import pytest

FOLDER = Path(__file__).parents[3] / "shared/forums/pages"
URL = "http://127.0.0.1:8101/"


@cache
def saved(name, engine="phpbb"):
    if not (FOLDER / engine).is_dir():
        pytest.skip(f"needs the saved pages in {FOLDER / engine}")
    return (FOLDER / engine / name).read_text(encoding="utf-8")


def expected(engine="phpbb"):
    return json.loads(saved("expected.json", engine))


def answer(name, *replacements, engine="phpbb"):
    """The response that a page came in. Each replacement is a pair: old text, new text."""
    record = json.loads(saved("index.json", engine))[f"{name}.html"]
    html = saved(f"{name}.html", engine)
    for old, new in replacements:
        assert old in html
        html = html.replace(old, new)
    return httpx.Response(record["status"], html=html, headers={"Date": record["date"]})


def redirect(address):
    return httpx.Response(302, headers={"Location": URL + address})
