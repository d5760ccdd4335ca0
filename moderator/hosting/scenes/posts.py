"""A post for each scene that has been played or has opened, with its own map and deadline."""

from collections.abc import Sequence
from typing import Any

from moderator.engine.events import Event
from moderator.engine.scenes import SCENE
from moderator.hosting.clock.deadlines import opening_label
from moderator.hosting.desk import Desk
from moderator.hosting.play import charts
from moderator.hosting.scenes import rounds
from state.tables import Round, Turn


def keep_up(desk: Desk) -> None:
    """After something has acted at once, which may have opened a scene or moved a seat."""
    if desk.rounds:
        state = desk.state_at()
        for one in rounds.follow(desk, state):
            _post_opened(desk, one, state, [])


def post_turn(
    desk: Desk,
    turn: Turn,
    state: Any,
    events: Sequence[Event],
    /,
    *,
    foreword: str = "",
    footer: str,
    **context: Any,
) -> None:
    """The first post carries the seal, the editorial and whatever is no other post's."""
    is_deal, new = turn is desk.deal, [one for one in desk.rounds if not one.heralded_by]
    played = new[:1] if is_deal else _as_told(desk.played(turn.number), events)
    opened = [one for one in new if one.scene not in {old.scene for old in played}]
    others = {one.scene for one in [*played[1:], *opened]}
    for place, one in enumerate(played):
        label = opening_label(desk, turn.number + 1) + f".{place + 1}" * bool(place)
        following = next((later for later in new if later.scene == one.scene), None)
        if following:
            following.heralded_by = label
        own = _of(one, events) if place else [e for e in events if e.data.get(SCENE) not in others]
        with desk.focus(one):
            body, chart = charts.with_map(
                desk,
                "opening" if is_deal else "newspaper",
                state,
                f"map-{turn.number}-{one.scene}.png",
                events=own,
                deadline=following and following.deadline,
                **context | ({"editorial": None} if place else {}),
            )
        desk.post(label, body if place else charts.joined(foreword, body, footer), chart)
    for one in opened:
        _post_opened(desk, one, state, _of(one, events))


def _as_told(played: Sequence[Round], events: Sequence[Event]) -> list[Round]:
    """No post may show what follows from a later one. A scene with nothing to tell goes last."""
    ends = {event.data.get(SCENE): place for place, event in enumerate(events)}
    return sorted(played, key=lambda one: ends.get(one.scene, len(events)))


def _post_opened(desk: Desk, one: Round, state: Any, events: Sequence[Event]) -> None:
    one.heralded_by = f"scene {one.id}"
    name, turn = f"map-{one.first_turn}-{one.scene}-opens.png", one.first_turn
    with desk.focus(one):
        body, chart = charts.with_map(
            desk, "scene", state, name, events=events, deadline=one.deadline, turn=turn
        )
    desk.post(one.heralded_by, body, chart)


def _of(one: Round, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.data.get(SCENE) == one.scene]
