"""Hosts the demo just as the daemon hosts a real game, on a clock that skips the waiting."""

import gc
import hashlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup

from moderator import games
from moderator.daemon.rounds import Round
from moderator.demo.cast import Cast, Line
from moderator.engine.events import Json
from moderator.engine.ruleset import Phase
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import desk_for
from moderator.hosting.errors import Declined
from moderator.hosting.forums import stations
from moderator.hosting.forums.settings import PRACTICE
from moderator.hosting.home import Home
from moderator.hosting.options import Options
from moderator.hosting.record import exporting, seals
from moderator.hosting.seats import dealing, signups
from moderator.press import pages
from scrapers.forum import Post, PrivateMessage
from scrapers.to_html import to_html

_GAME = "demo"
_THREAD = "1"
# The times of the sign-ups go into the dice, and a seed must give the same game on any day.
_OPENING = datetime(2027, 1, 4, 5, 0, tzinfo=UTC)
_BETWEEN_POSTS = timedelta(minutes=47)
_SCENE_LENGTH = timedelta(hours=12)  # or a daily scene would have two rounds to each of a map's


async def play(
    rules: str,
    settings: Json,
    language: str,
    seed: int,
    out: Path,
    on_turn: Callable[[Phase, int], None],
) -> list[Path]:
    """`on_turn` gets each turn and how many survive it. The thread's page comes last."""
    gc.set_threshold(100_000)  # at its usual pace the collector would take a sixth of the time
    with TemporaryDirectory() as folder:
        demo = _Demo(Home(Path(folder)), language, seed)
        try:
            await demo.open(rules, settings)
            while await demo.turn(on_turn):
                pass
            return demo.write(out)
        finally:
            await demo.close()


class _Demo:
    def __init__(self, home: Home, language: str, seed: int) -> None:
        self._home, self._language, self._seed = home, language, seed
        self._now = _OPENING
        self._station = stations.station_name(PRACTICE, _GAME)
        self._board = stations.practice_board(home, self._station, self._clock)
        self._cast = Cast(language, seed)

    async def open(self, rules: str, settings: Json) -> None:
        ruleset = games.load(rules, settings)
        pace = {"deadline": _SCENE_LENGTH} if ruleset.scene_kinds else {}
        signups.open_game(
            self._home,
            _GAME,
            rules=rules,
            station=self._station,
            thread=_THREAD,
            now=self._now,
            rules_settings={**ruleset.finite_settings, **settings},
            options=Options.model_validate({"language": self._language, **pace}),
            dice_key=hashlib.sha256(f"demo {self._seed}".encode()).hexdigest(),
        )
        await self._round()
        with desk_for(self._home, _GAME, self._now) as desk:
            seats = desk.ruleset.usual_seats
        self._say(self._cast.sign_up(seats))
        await self._round()
        self._now = self._now.replace(minute=0) + timedelta(hours=1)
        with desk_for(self._home, _GAME, self._now) as desk:
            dealing.start(desk)
        await self._round()

    async def turn(self, on_turn: Callable[[Phase, int], None]) -> bool:
        """Returns whether the game goes on."""
        with desk_for(self._home, _GAME, self._now) as desk:
            turn, lines = desk.turn, self._cast.play(desk)
        self._say(lines)
        await self._round()
        with desk_for(self._home, _GAME, self._now) as desk:
            ended_early = desk.last_closed.number == turn.number
        if not ended_early:
            self._now = turn.deadline + deadlines.GRACE
            await self._round()
        with desk_for(self._home, _GAME, self._now) as desk:
            living = sum(one.alive for one in desk.ruleset.standings(desk.state).values())
            on_turn(desk.phase_of(turn.number), living)
            return desk.game.stage != "over"

    def write(self, out: Path) -> list[Path]:
        with desk_for(self._home, _GAME, self._now) as desk:
            files = exporting.export(desk, out)
            names = list(desk.roster.values())
        reader = max(names, key=lambda name: len(self._board.inbox_of(name)))
        inbox = self._page("inbox", self._board.inbox_of(reader), reader)
        thread = self._page("thread", self._board.posts(_THREAD), reader)
        return [
            *files,
            exporting.write(out / "inbox.html", inbox),
            exporting.write(out / "thread.html", thread),
        ]

    async def close(self) -> None:
        await self._board.close()
        self._home.store.close()

    def _clock(self) -> datetime:
        return self._now

    def _say(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._now += _BETWEEN_POSTS
            if line.where == "thread":
                self._board.post_as(line.name, _THREAD, line.bbcode)
            else:
                self._board.pm_as(line.name, line.bbcode)

    async def _round(self) -> None:
        with desk_for(self._home, _GAME, self._now) as desk:
            station_id = desk.game.station_id
        await Round(self._home, station_id, self._board, self._clock).make()
        with desk_for(self._home, _GAME, self._now) as desk:
            if desk.game.station.trouble:
                raise Declined(desk.game.station.trouble)

    def _page(self, showing: str, items: Sequence[Post | PrivateMessage], reader: str) -> str:
        with desk_for(self._home, _GAME, self._now) as desk:
            bot, phase = desk.game.station.account_id, desk.ruleset.phase
        posts = [_shown(item) for item in items]
        return pages.render(
            "thread",
            self._language,
            showing=showing,
            posts=posts,
            bot=bot,
            phase=phase,
            reader=reader,
        )


def _shown(item: Post | PrivateMessage) -> Json:
    files = [Path(image) for image in item.images] if isinstance(item, Post) else []
    inline = {
        source: f"data:image/png;base64,{b64encode(file.read_bytes()).decode()}"
        for file in files
        for source in (file.name, str(file))
    }
    seal = seals.SEAL.search(item.body)
    return {
        "key": item.key if isinstance(item, Post) else item.id,
        "author": item.author,
        "time": item.time,
        "subject": item.subject if isinstance(item, PrivateMessage) else "",
        "html": Markup(to_html(item.body, inline)),
        "closes": int(seal[1]) if seal else None,
        "is_signup": item.body.startswith(("/in", "<b>/in")),
    }
