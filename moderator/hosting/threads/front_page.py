"""Keeps the bot's first post current: the deadline, the living and the dead, and the newspapers."""

import hashlib
import logging
from datetime import datetime
from typing import Any

from markupsafe import Markup
from sqlalchemy import Select, select
from sqlalchemy.orm import defer

from moderator.engine.events import Json
from moderator.hosting import outgoing
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.home import Home
from moderator.hosting.outgoing import FRONT_PAGE, INCIDENTAL, NEW_THREAD, UNSETTLED
from moderator.hosting.record import seals
from moderator.hosting.seats import arrangements, holders
from moderator.press.times import timeless
from state.tables import Game, Message, Round

log = logging.getLogger(__name__)

_HEADS = ("sign-ups", NEW_THREAD)


def keep_up(desk: Desk) -> None:
    """After each read. Unless something has changed, it costs one digest."""
    game, digest = desk.game, _digest(desk)
    if game.front_page == digest or is_behind(desk):
        return
    game.front_page = digest
    updates = _posts(desk).filter_by(label=FRONT_PAGE).where(outgoing.is_in(game))
    last = desk.session.scalars(updates.order_by(Message.id.desc()).limit(2)).all()
    head = first_post(desk)
    if head is None or not (desk.turns or last or head.label == NEW_THREAD):
        return
    if last and _is_refused(last[0]) and not any(map(_is_refused, last[1:])):
        _tell_of_refusal(desk, last[0])
    # What was promised there stays there, whatever has become of the dice since.
    text = body(desk, seals.COMMITMENT.findall(head.body))
    shown = last[0] if last else head
    is_void = shown.status == "dropped" and not _is_refused(shown)
    if is_void or timeless(shown.body) != timeless(text):
        outgoing.edit_front_page(desk.session, game, head, text, desk.now)


def catch_up(home: Home, station_id: int, now: datetime) -> None:
    """Between messages, so that a page follows its newspaper at once."""
    with home.store.transaction() as session:
        games = session.scalars(select(Game).filter_by(station_id=station_id, front_page="")).all()
        for game in games:
            desk = Desk(home, session, game, now)
            try:
                with desk.all_or_nothing():
                    keep_up(desk)
            except Exception:  # a fault in one game must not stop the others
                log.debug("The fault in %s, which may hold secrets:", game.name, exc_info=True)


def first_post(desk: Desk) -> Message | None:
    """Of the present thread, once the forum shows it."""
    query = _posts(desk).where(Message.label.in_(_HEADS), outgoing.is_in(desk.game))
    return desk.session.scalars(query.filter_by(status="sent").order_by(Message.id.desc())).first()


def is_behind(desk: Desk) -> bool:
    """Whether the thread has yet to hear of something, which this page must not tell it first."""
    unsent = select(Message.id).filter_by(
        station_id=desk.game.station_id, game_id=desk.game.id, recipient_id=None, revises=False
    )
    unsent = unsent.where(Message.status.in_(UNSETTLED), Message.label.not_in(INCIDENTAL))
    return desk.session.scalar(unsent.limit(1)) is not None


def body(desk: Desk, commitments: list[str], *, bare: bool = False) -> str:
    """A `bare` page leaves out how the game stands."""
    return desk.render(
        "desk/front_page",
        intro=Markup(desk.render_game("intro")),
        stage=desk.game.stage,
        moved=bool(desk.game.former_threads),
        former=_former_link(desk),
        standing=None if bare or not desk.turns else _standing(desk),
        commitments=commitments,
    )


def announcement(desk: Desk, label: str) -> Message | None:
    """The post that opened a turn or a round, once the forum shows it."""
    query = _posts(desk).filter_by(label=label, status="sent")
    return desk.session.scalars(query.order_by(Message.id.desc())).first()


def _digest(desk: Desk) -> str:
    """Of all that can change with no new post. A post that goes out clears `Game.front_page`."""
    game = desk.game
    facts: list[object] = [game.stage, game.thread, game.paused_at, game.resumes_at, game.options]
    if desk.turns:
        turn = desk.turns[-1]
        facts += [turn.number, turn.deadline, turn.held_until, turn.reopened_to]
        facts += [(one.scene, one.deadline, one.seats) for one in desk.rounds]
        facts += [player.name for player in game.players]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _standing(desk: Desk) -> Json:
    game, turn, ruleset = desk.game, desk.turns[-1], desk.ruleset
    state = _public_state(desk)
    view, victory = ruleset.view(state, None), game.stage == "over" and ruleset.victory(state)
    standings = ruleset.standings(state)
    # Where the rules have a public list, a seat's standing may be ahead of it or behind.
    living = view.get("living", [seat for seat, one in standings.items() if one.alive])
    flips = {one["seat"]: one for one in view.get("dead", ())}
    seats = [
        {
            "name": player.name,
            "alive": seat in living,
            "removed": standings[seat].removed,
            "role": flips.get(seat, {}).get("role"),
            "side": flips.get(seat, {}).get("side"),
            "replaced": [one["name"] for one in holders.replaced(player)],
        }
        for seat, player in desk.seats.items()
        if seat in standings
    ]
    return {
        "turn": turn.number,
        "deadline": turn.deadline,
        "is_paused": game.paused_at is not None,
        "resumes_at": game.resumes_at,
        "has_ended": bool(turn.held_until) or turn.reopened_to == "hosts",
        "scenes": [_scene(desk, one) for one in desk.rounds],
        "winner": victory.side if victory else None,
        "seats": seats,
        "papers": _papers(desk),
        "arrangement": arrangements.outline(game.arrangement, len(seats)),
    }


def _scene(desk: Desk, one: Round) -> Json:
    with desk.focus(one):
        return {
            "moment": desk.phase_of(desk.turns[-1].number, desk.options.language),
            "deadline": one.deadline,
            "names": [desk.roster[seat] for seat in one.seats],
        }


def _public_state(desk: Desk) -> Any:
    """With only those of the open turn's shots and amendments that have been announced."""
    if desk.game.stage != "playing":
        return desk.state
    sitting = desk.sitting()
    sitting.take(order_of(reading) for reading in desk.readings() if reading.announced)
    return sitting.state


def _papers(desk: Desk) -> list[Json]:
    turns = {deadlines.opening_label(desk, turn.number + 1): turn for turn in desk.closed_turns}
    query = _posts(desk).filter_by(status="sent").where(Message.label.in_(turns))
    posts = {post.label: post for post in desk.session.scalars(query.order_by(Message.id))}
    return [
        {"turn": None if turn is desk.deal else turn.number, "url": post.url, "post": post.post_id}
        for label, turn in turns.items()
        if (post := posts.get(label))
    ]


def _former_link(desk: Desk) -> str | None:
    if not desk.game.former_threads:
        return None
    query = _posts(desk).filter_by(thread=desk.game.former_threads[-1]["thread"], status="sent")
    last = desk.session.scalars(query.where(Message.label.in_(_HEADS)).order_by(Message.id)).first()
    return last.url if last else None


def _posts(desk: Desk) -> Select[Message]:
    return select(Message).filter_by(game_id=desk.game.id).options(defer(Message.image))


def _is_refused(update: Message) -> bool:
    return update.status == "dropped" and update.error is not None


def _tell_of_refusal(desk: Desk, update: Message) -> None:
    text = (
        f"The forum will not let the bot edit its opening post ({update.error}), so that is out of "
        "date. The game goes on. To mend it, ask the forum to lift the bot's time limit on edits."
    )
    concerns.flag(desk, f"front page {update.id}", text, passing=True)
