"""Reads a day's posts as `mod read votes` takes and reports them."""

from collections.abc import Iterator
from typing import Self

from bs4 import BeautifulSoup
from pydantic import BaseModel, model_validator

from moderator.engine.events import Json
from moderator.reading.table import Read, Table
from scrapers.bbcode import from_bbcode
from scrapers.from_html import Dialect, from_html

UNVOTE, NO_ELIMINATION, ASK = "<unvote>", "<no-elimination>", "<ask>"

_ANY_BOARD = Dialect(drop=f"{Dialect.drop}, .signature, .message-signature")


class Player(BaseModel):
    name: str
    aliases: list[str] = []


class Post(BaseModel):
    n: int | str
    author: str
    html: str | None = None
    bbcode: str | None = None

    @model_validator(mode="after")
    def _has_a_body(self) -> Self:
        if self.html is None and self.bbcode is None:
            raise ValueError('a post needs "html" or "bbcode"')
        return self

    def markup(self) -> str:
        if self.html is None:
            return from_bbcode(self.bbcode or "")
        return from_html(BeautifulSoup(f"<body>{self.html}", "lxml"), _ANY_BOARD, "")


class Day(BaseModel):
    players: list[Player]  # the living
    dead: list[str] = []
    votes_only: bool = False
    posts: list[Post]


def read_day(day: Day) -> Json:
    living = {player.name: player.aliases for player in day.players}
    table = Table(living, dict.fromkeys(day.dead, ()), votes_only=day.votes_only)
    return {
        "posts": [
            {"n": post.n, "reads": list(_reported(table.read(post.markup(), post.author)))}
            for post in day.posts
        ]
    }


def _reported(reads: list[Read]) -> Iterator[str]:
    for read in reads:
        if read.kind == "unvote":
            yield UNVOTE
        elif read.kind == "vote":
            yield NO_ELIMINATION if read.target is None else read.target
        elif read.doubt in ("toss_up", "broken_quote", "unclear"):
            yield ASK
