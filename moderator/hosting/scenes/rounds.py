"""Keeps a round, with a deadline of its own, for each scene that the ruleset reports."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import delete, select

from moderator.engine.amendments import is_amendment
from moderator.engine.datafiles import suggestion
from moderator.engine.orders import Order
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenes import Scene
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from state.tables import Round, Turn

ALL = "all"
WHICH = f"In a game with scenes: which one, or {ALL}."
NEXT_BY_DEFAULT = f"{WHICH} Default: the next to end."


def check_kinds(desk: Desk) -> None:
    kinds = desk.ruleset.scene_kinds
    for kind in desk.options.scene_deadline:
        if kind not in kinds:
            hint = suggestion(kind, kinds) if kinds else "these rules have no scenes"
            raise BadSetting(f"scene-deadline: {kind!r} is no kind of scene; {hint}")


def named(desk: Desk, name: str | None) -> list[Round]:
    """By a scene's key, its title or, if no other is open, its kind. With no name, none."""
    if not name:
        return []
    if not (desk.turn and desk.rounds):
        raise Declined(f"{desk.game.name} has no scenes, so leave --scene out")
    wanted = name.casefold()
    if wanted == ALL:
        return list(desk.rounds)
    found = [one for one in desk.rounds if one.scene.casefold() == wanted]
    found = found or [one for one in desk.rounds if wanted in _other_names(desk, one)]
    if len(found) != 1:
        fault = "could be several scenes" if found else "is not an open scene"
        raise Declined(f"{name!r} {fault}; {_choices(desk)}")
    return found


def meant(desk: Desk, name: str | None) -> Sequence[Round | None]:
    """For a command that would be a guess among several scenes."""
    if len(desk.rounds) > 1 and not name:
        raise Declined(f"say which scene, with --scene; {_choices(desk)}")
    return named(desk, name) or [None]


def flag(desk: Desk) -> str:
    """The scene in focus, as a command would name it."""
    return f" --scene {desk.round.scene}" if desk.round else ""


def choose(desk: Desk, chosen: Iterable[Round] = ()) -> list[Round]:
    """Settle which the open turn plays: by default, those that are due."""
    chosen = list(chosen) or desk.due
    for one in desk.rounds:
        one.is_due = one in chosen
    return chosen


def of(desk: Desk, state: Any, order: Order) -> Round | None:
    """The round that is to play an order."""
    if not desk.rounds:
        return None
    key = desk.ruleset.scene_of(state, order)
    return next((one for one in desk.rounds if one.scene == key), desk.round)


def belonging(desk: Desk, orders: Sequence[Order]) -> list[Order]:
    """Those of the round in focus."""
    if not desk.rounds:
        return list(orders)
    state = desk.state_at()
    return [one for one in orders if not is_amendment(one) and of(desk, state, one) is desk.round]


def follow(desk: Desk, state: Any, closed: Turn | None = None) -> list[Round]:
    """Bring the rounds into line with a state: one that a turn has `closed` with, or in mid-turn.

    Returns those that open. The caller posts them, and says in each by which post.
    """
    if not desk.ruleset.scene_kinds:
        return []
    is_over = desk.game.stage != "playing"
    if not is_over and desk.ruleset.victory(state):
        return []  # the turn is about to close
    scenes = {} if is_over else {scene.key: scene for scene in desk.ruleset.scenes(state)}
    was_chosen = any(one.is_due for one in desk.rounds)
    for one in list(desk.rounds):
        scene = scenes.get(one.scene)
        if scene is None or scene.round != one.number or (closed and one.is_due):
            one.last_turn, one.is_due = (closed or desk.turn).number, bool(closed and one.is_due)
            desk.rounds.remove(one)
        else:
            one.seats = list(scenes.pop(one.scene).seats)
    if was_chosen and not closed and not any(one.is_due for one in desk.rounds):
        _free(desk.turn)
    opened = [_open(desk, scene, closed) for scene in scenes.values()]
    if not is_over:
        desk.turn.deadline = min(one.deadline for one in desk.rounds)
    return opened


def reopen(desk: Desk, turn: Turn) -> None:
    """As they were just before this turn closed. It is open again, and the last."""
    if not desk.ruleset.scene_kinds:
        return
    later = delete(Round).filter_by(game_id=desk.game.id).where(Round.first_turn > turn.number)
    desk.session.execute(later)
    query = select(Round).filter_by(game_id=desk.game.id)
    query = query.where(Round.last_turn.is_(None) | (Round.last_turn >= turn.number))
    for one in desk.session.scalars(query).all():
        was_played = one.is_due and one.last_turn == turn.number
        has_ended_since = (one.last_turn or 0) > turn.number
        one.last_turn, one.is_due = None, was_played and turn.reopened_to == "hosts"
        if was_played or has_ended_since:
            one.reopened_at, one.reminded_at = turn.reopened_at, None
    desk.refresh()
    follow(desk, desk.state_at())


def _free(turn: Turn) -> None:
    """What waited for a host has ended unplayed, and no other scene must wait in its stead."""
    turn.held_until = None
    turn.reopened_to = turn.reopened_to and "all"


def _open(desk: Desk, scene: Scene, closed: Turn | None) -> Round:
    one = Round(
        game_id=desk.game.id,
        scene=scene.key,
        kind=scene.kind,
        name=scene.name,
        number=scene.round,
        seats=list(scene.seats),
        first_turn=desk.turn.number,
        heralded_by="",
        opened_at=desk.now,
    )
    with desk.focus(one):
        if closed:
            one.deadline = deadlines.after(desk, closed)
        else:
            one.deadline = deadlines.timed_from(desk, desk.turn.number, desk.now)
    desk.rounds.append(one)
    desk.session.add(one)
    desk.session.flush()
    return one


def _other_names(desk: Desk, one: Round) -> set[str]:
    titles = (desk.ruleset.title(one.name, language) for language in ("en", desk.options.language))
    return {name.casefold() for name in (one.kind, *titles)}


def _choices(desk: Desk) -> str:
    return f"choose from: {', '.join(one.scene for one in desk.rounds)}, or {ALL}"
