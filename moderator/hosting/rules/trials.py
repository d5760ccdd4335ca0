"""Tries a ruleset out before any player depends on it: a few short games, printed unseen."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from moderator.engine.events import private, public
from moderator.engine.ruleset import Ruleset
from moderator.engine.scenes import SCENE
from moderator.press.press import Press, shown
from moderator.simulation import playing

GAMES = 3
_TURNS = 6
_DEADLINE = datetime(2030, 1, 1, tzinfo=UTC)


def failures(ruleset: Ruleset[Any]) -> Iterator[str]:
    """How games between random players break down, if they do."""
    press, players = Press(ruleset, "en"), ruleset.usual_seats
    for seed in range(1, GAMES + 1):
        number = 0
        try:
            for turn in islice(playing.turns(ruleset, players, seed), _TURNS + 1):
                if turn.number or seed == 1:  # one deal reads much like another
                    _print(ruleset, press, turn)
                number += 1
        except Exception as error:  # a host's rules can be wrong in ways that no check foresees
            when = f"in {ruleset.phase(number)}" if number else "at the deal"
            yield f"a trial game of {players} players broke down {when}: {error}"
            return


def _print(ruleset: Ruleset[Any], press: Press, turn: playing.Turn) -> None:
    state, events = turn.outcome.state, turn.outcome.events
    roster = {seat: f"Player {seat}" for seat in ruleset.standings(state)}
    post, message = ("newspaper", "report") if turn.number else ("opening", "role")
    deadline = None if ruleset.victory(state) else _DEADLINE

    def render(template: str, **context: Any) -> None:
        press.render_game(template, "trial", roster, turn=turn.number, deadline=deadline, **context)

    played = [shown(ruleset, one, "en") for one in ruleset.scenes(turn.before or state)]
    view = ruleset.view(state, None)
    for scene in played or [{}]:
        key = scene.get("key")
        own = [event for event in public(events) if not key or event.data.get(SCENE, key) == key]
        render(post, view=view, events=own, map=None, editorial=None, scene=scene)
    where = {seat: shown(ruleset, one, "en") for one in ruleset.scenes(state) for seat in one.seats}
    for seat in roster:
        if (told := private(events, seat)) or not turn.number:
            scene = where.get(seat) or next(iter(played), {})
            render(message, seat=seat, view=ruleset.view(state, seat), events=told, scene=scene)
