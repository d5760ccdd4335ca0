"""Reads a day's posts as `mod read votes` takes and reports them."""

from collections.abc import Iterator
from typing import Self

from bs4 import BeautifulSoup
from pydantic import BaseModel, model_validator

from moderator.engine.events import Json
from moderator.engine.orders import Ambiguous, Unreadable
from moderator.reading.ballots import target
from moderator.reading.names import Names
from moderator.reading.votes import casts
from scrapers.bbcode import from_bbcode
from scrapers.from_html import Dialect, from_html

UNVOTE, NO_ELIMINATION, ASK = "<unvote>", "<no-elimination>", "<ask>"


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
        return from_html(BeautifulSoup(f"<body>{self.html}", "lxml"), Dialect(), "")


class Day(BaseModel):
    players: list[Player]  # the living
    dead: list[str] = []
    votes_only: bool = False
    posts: list[Post]


def read_day(day: Day) -> Json:
    living = {player.name: [player.name, *player.aliases] for player in day.players}
    names = Names({name: [name] for name in day.dead} | living)

    def reads(post: Post) -> Iterator[str]:
        for cast in casts(post.markup(), votes_only=day.votes_only):
            if cast.kind == "unvote":
                yield UNVOTE
            elif cast.doubt == "broken_quote":
                yield ASK
            elif cast.kind == "vote":
                try:
                    meant = target(cast.text, names, names.exact(post.author)).key
                except Ambiguous:
                    yield ASK
                except Unreadable:
                    continue
                else:
                    if meant is None:
                        yield NO_ELIMINATION
                    elif meant in living:
                        yield meant

    return {"posts": [{"n": post.n, "reads": list(reads(post))} for post in day.posts]}
