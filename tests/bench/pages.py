"""What reading a page of a thread costs, beside a bare BeautifulSoup parse of the same bytes.

    .venv/bin/python -m tests.bench.pages [--rounds N] [--profile ENGINE]

To read is all that the bot does with an answer: decode and parse it, see that it is the engine's
and who is logged in, and take its posts and its place in the thread. The two are timed in turn, by
CPU time, and the median of the rounds is given. FlaskBB's pages come from a real board on loopback.
"""

import argparse
import asyncio
import cProfile
import gc
import statistics
import time
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup

from scrapers.engines import ENGINES
from scrapers.web.adapter import WebForum
from scrapers.web.page import Page
from tests.scrapers.flaskbb_server import flaskbb_board

SAVED = Path(__file__).parents[3] / "shared/forums/pages"
TALK = "I have my *doubts*.\n\n> So have I, about the one who spoke last.\n\n**Vote: Bob**"


def read(adapter, html):
    page = Page.parse(html, charset="utf-8")
    assert page.has(adapter.door.layout)
    adapter.door.viewer(page)
    assert adapter.read_page(page).posts


def seconds(work):
    gc.collect()  # or one would pay for the other's tree
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(adapter, html, rounds):
    works = partial(BeautifulSoup, html, "lxml"), partial(read, adapter, html)
    times = [[seconds(work) for work in works] for _ in range(rounds + 1)][1:]
    bare, whole = (statistics.median(column) for column in zip(*times, strict=True))
    return bare, whole, statistics.median(whole / bare for bare, whole in times)


@cache
def flaskbb_pages():
    async def fetch(board):
        thread = await board.new_thread("Ann", "Game")
        async with board.browser("Ann") as browser:
            for number in range(12):
                await browser.post(f"topic/{thread}", {"content": f"{number}. {TALK}"})
            answers = [await browser.get(f"topic/{thread}?page={number}") for number in (1, 2)]
        return {f"thread_p{number}": one.content for number, one in enumerate(answers, 1)}

    with TemporaryDirectory() as folder, flaskbb_board(folder, ["Ann"]) as board:
        return asyncio.run(fetch(board))


def pages(engine):
    if engine == "flaskbb":
        return flaskbb_pages()
    return {file.stem: file.read_bytes() for file in sorted(SAVED.glob(f"{engine}/*thread*.html"))}


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--rounds", type=int, default=15)
    options.add_argument("--profile", metavar="ENGINE")
    given = options.parse_args()
    gc.freeze()
    if given.profile:
        with cProfile.Profile() as profile:
            for html in [*pages(given.profile).values()] * 5:
                read(ENGINES[given.profile], html)
        profile.print_stats("cumtime")
        return
    print(f"{'engine':8} {'page':24} {'KB':>4} {'parse ms':>9} {'read ms':>8} {'ratio':>6}")
    for engine, adapter in ENGINES.items():
        for name, html in pages(engine).items() if issubclass(adapter, WebForum) else ():
            bare, whole, ratio = compare(adapter, html, given.rounds)
            figures = f"{len(html) // 1000:4} {bare * 1e3:9.1f} {whole * 1e3:8.1f} {ratio:6.2f}"
            print(f"{engine:8} {name:24} {figures}")


if __name__ == "__main__":
    main()
