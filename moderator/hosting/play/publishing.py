"""What goes out when a turn is settled. Each template gets only what its reader may know."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from moderator.engine.amendments import AMENDMENT, END
from moderator.engine.events import Seat, private, public
from moderator.engine.ruleset import Outcome
from moderator.hosting.activity import confirmations
from moderator.hosting.clock.deadlines import opening_label
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.play import charts, circles
from moderator.hosting.play.charts import joined
from moderator.hosting.record import seals
from moderator.hosting.scenes import posts
from state.tables import Turn


def publish_deal(
    desk: Desk,
    deal: Turn,
    outcome: Outcome[Any],
    *,
    foreword: str = "",
    notes: Mapping[Seat, str] | None = None,
) -> None:
    """`foreword` is markup to go before the opening post, and `notes` before each seat's role."""
    commitment = seals.commitment(desk.game.dice_key)
    footer = desk.render("footer", turn=0, seal=deal.seal, commitment=commitment)
    _post(desk, deal, outcome, foreword, footer)
    again = desk.render("desk/redeal_role") if withdrawals.made(desk.game) else ""
    hint = desk.render("desk/help_hint")
    for seat, player in desk.seats.items():
        body = role(desk, seat, outcome)
        desk.tell(player, "role", joined(again, (notes or {}).get(seat, ""), body, hint))


def role(desk: Desk, seat: Seat, outcome: Outcome[Any]) -> str:
    with desk.focus(desk.round_of(seat)):
        known = _known_to(desk, seat, outcome)
        body = desk.render_game("role", deadline=desk.timer.deadline, **known)
    return body + circles.invitation(desk, seat) + confirmations.request(desk)


def publish_turn(desk: Desk, turn: Turn, outcome: Outcome[Any], before: Any) -> None:
    """`before` is the state that the players last heard of."""
    victory = desk.ruleset.victory(outcome.state)
    editorial = turn.editorial and Markup(turn.editorial)
    footer = desk.render("footer", turn=turn.number, seal=turn.seal)
    if any(event.kind == AMENDMENT and event.data["change"] == END for event in outcome.events):
        body = desk.render("desk/ending", editorial=editorial)
        desk.post(opening_label(desk, turn.number + 1), joined(body, footer))
    else:
        _post(desk, turn, outcome, "", footer, turn=turn.number, editorial=editorial)
    after = desk.ruleset.standings(outcome.state)
    if victory:
        view = desk.ruleset.view(outcome.state, None)
        finale = desk.render_game(
            "finale", turn=turn.number, view=view, victory=victory, standings=after
        )
        desk.post("finale", joined(finale, keys(desk)))
    # Everyone hears from the night, so that a report's coming says nothing of its reader's role.
    at_night = desk.ruleset.phase(turn.number).kind == "night"
    were, circles_before = desk.ruleset.standings(before), desk.ruleset.circles(before)
    played = desk.played(turn.number) if desk.ruleset.scene_kinds else []
    for seat, player in desk.seats.items():
        known = _known_to(desk, seat, outcome)
        invitation = "" if victory else circles.invitation(desk, seat, circles_before)
        if known["events"] or invitation or (at_night and (were[seat].alive or after[seat].alive)):
            was_in = next((one for one in played if seat in one.seats), None)
            with desk.focus(desk.round_of(seat) or was_in or next(iter(played), None)):
                deadline = None if victory else (desk.round_of(seat) or desk.turn).deadline
                body = desk.render_game("report", turn=turn.number, deadline=deadline, **known)
            with desk.focus(was_in):
                desk.tell(player, "report", body + invitation, turn=turn.number)


def keys(desk: Desk) -> str:
    later = withdrawals.later_keys(withdrawals.made(desk.game))
    return desk.render("key", key=desk.game.dice_key, later=later)


def _post(
    desk: Desk, closed: Turn, outcome: Outcome[Any], foreword: str, footer: str, **context: Any
) -> None:
    state, events = outcome.state, public(outcome.events)
    if desk.ruleset.scene_kinds:
        posts.post_turn(desk, closed, state, events, foreword=foreword, footer=footer, **context)
        return
    body, chart = charts.with_map(
        desk,
        "opening" if closed is desk.deal else "newspaper",
        state,
        f"map-{closed.number}.png",
        events=events,
        deadline=desk.turn.deadline if desk.game.stage == "playing" else None,
        **context,
    )
    desk.post(opening_label(desk, closed.number + 1), joined(foreword, body, footer), chart)


def _known_to(desk: Desk, seat: Seat, outcome: Outcome[Any]) -> dict[str, Any]:
    view = desk.ruleset.view(outcome.state, seat)
    return {"seat": seat, "view": view, "events": private(outcome.events, seat)}
