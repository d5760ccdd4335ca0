"""Ends a game without a winner."""

from dataclasses import asdict

from sqlalchemy import select

from moderator.engine.events import Json
from moderator.engine.sitting import Sitting
from moderator.hosting import journal
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import pauses
from moderator.hosting.corrections import recalls
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.errors import Declined
from moderator.hosting.play import letters, publishing, turns
from moderator.hosting.seats import signups
from state.tables import Message

_REVEALED = "abort, with roles"


def abort(desk: Desk, *, reveal: bool, note: str) -> str:
    """Returns what to tell the host."""
    game, name = desk.game, desk.game.name
    if game.stage == "signups":
        desk.by.confirm(f"Cancel the sign-ups of {name}?")
        signups.cancel(desk)
        return f"{name} had not started, so its sign-ups are cancelled."
    if game.stage == "aborted":
        return _reveal_later(desk, reveal, note)
    turn = desk.turn
    roles = "Every role and the dice key will be posted." if reveal else "No role will be posted."
    desk.by.confirm(f"End {name} for good in {desk.phase}, with no winner? {roles}")
    journal.record_command(desk, "game abort" + " --reveal" * reveal)
    recalls.cancel_summons(desk)
    pauses.lift(desk)
    turn.deadline, turn.held_until = desk.now, None
    turn.orders = [asdict(order) for order in desk.orders()]
    turns.seal(desk, turn)
    game.stage = "aborted"
    for letter in letters.waiting(desk):
        letter.status = "spent"
    concerns.settle_all(desk, "")
    _post(desk, reveal=reveal, note=note, later=False)
    hint = (
        "" if reveal else " To post the roles and the dice key after all: mod game abort --reveal"
    )
    return f"{name} is aborted, and can be exported.{hint}"


def _reveal_later(desk: Desk, reveal: bool, note: str) -> str:
    game = desk.game
    shown = select(Message.id).filter_by(game_id=game.id, label=_REVEALED)
    if not reveal or desk.session.scalar(shown.where(Message.status != "dropped")):
        raise Declined(f"{game.name} is aborted already")
    desk.by.confirm(f"Post every role in {game.name}, and its dice key?")
    journal.record_command(desk, "game abort --reveal")
    _post(desk, reveal=True, note=note, later=True)
    return "The roles and the dice key are on their way to the thread."


def _post(desk: Desk, *, reveal: bool, note: str, later: bool) -> None:
    turn = desk.turns[-1]
    body = desk.render(
        "desk/abort",
        turn=turn.number,
        later=later,
        note=note.strip(),
        roles=_roles(desk) if reveal else [],
        seal=turn.seal,
    )
    if reveal:
        body += f"\n\n{publishing.keys(desk)}"
    desk.post(_REVEALED if reveal else "abort", body)


def _roles(desk: Desk) -> list[Json]:
    turn = desk.turns[-1]
    sitting = Sitting(desk.ruleset, desk.state, desk.dice(turn))
    sitting.take(map(order_of, desk.readings(turn)))
    return [
        {"name": desk.roster[seat], "alive": standing.alive, **standing.secrets}
        for seat, standing in desk.ruleset.standings(sitting.state).items()
        if seat in desk.roster
    ]
