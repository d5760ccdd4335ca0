"""What goes out when a turn is settled. Each template gets only what its reader may know."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from moderator.engine.events import Seat, private, public
from moderator.engine.ruleset import Outcome
from moderator.hosting.activity import confirmations
from moderator.hosting.clock.deadlines import opening_label
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import Chart
from moderator.hosting.play import circles
from moderator.hosting.record import seals
from moderator.press import maps
from scrapers.forum import Image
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
    deadline = desk.turn.deadline
    _post_with_map(desk, deal, outcome, "opening", foreword, deadline=deadline)
    hint = desk.render("desk/help_hint")
    again = desk.render("desk/redeal_role") if withdrawals.made(desk.game) else ""
    for seat, player in desk.seats.items():
        body = desk.render_game("role", deadline=deadline, **_known_to(desk, seat, outcome))
        body += circles.invitation(desk, seat) + confirmations.request(desk)
        desk.tell(player, "role", _joined(again, (notes or {}).get(seat, ""), body, hint))


def publish_turn(desk: Desk, turn: Turn, outcome: Outcome[Any], before: Any) -> None:
    """`before` is the state that the players last heard of."""
    victory = desk.ruleset.victory(outcome.state)
    night = {"turn": turn.number, "deadline": None if victory else desk.turn.deadline}
    editorial = turn.editorial and Markup(turn.editorial)
    _post_with_map(desk, turn, outcome, "newspaper", editorial=editorial, **night)
    after = desk.ruleset.standings(outcome.state)
    if victory:
        view = desk.ruleset.view(outcome.state, None)
        finale = desk.render_game(
            "finale", turn=turn.number, view=view, victory=victory, standings=after
        )
        desk.post("finale", _joined(finale, keys(desk)))
    # Everyone hears from the night, so that a report's coming says nothing of its reader's role.
    at_night = desk.ruleset.phase(turn.number).kind == "night"
    were, circles_before = desk.ruleset.standings(before), desk.ruleset.circles(before)
    for seat, player in desk.seats.items():
        known = _known_to(desk, seat, outcome)
        invitation = "" if victory else circles.invitation(desk, seat, circles_before)
        if known["events"] or invitation or (at_night and (were[seat].alive or after[seat].alive)):
            body = desk.render_game("report", **known, **night)
            desk.tell(player, "report", body + invitation, turn=turn.number)


def keys(desk: Desk) -> str:
    later = withdrawals.later_keys(withdrawals.made(desk.game))
    return desk.render("key", key=desk.game.dice_key, later=later)


def _post_with_map(
    desk: Desk,
    turn: Turn,
    outcome: Outcome[Any],
    template: str,
    foreword: str = "",
    /,
    **context: Any,
) -> None:
    picture = desk.ruleset.picture(outcome.state, desk.roster, desk.options.language)
    name = picture and f"map-{turn.number}.png"
    view = desk.ruleset.view(outcome.state, None)
    body = desk.render_game(template, view=view, events=public(outcome.events), map=name, **context)
    chart = None
    if picture and name:
        text = str(Markup("<code>{}</code>").format(maps.as_text(picture)))
        if desk.options.maps == "text":
            body = body.replace(f'<img src="{name}">', text)
        else:
            chart = Chart(Image(name, maps.render(picture)), text)
    if template == "opening":
        commitment = seals.commitment(desk.game.dice_key)
        footer = desk.render("footer", turn=0, seal=turn.seal, commitment=commitment)
    else:
        footer = desk.render("footer", turn=turn.number, seal=turn.seal)
    desk.post(opening_label(desk, turn.number + 1), _joined(foreword, body, footer), chart)


def _known_to(desk: Desk, seat: Seat, outcome: Outcome[Any]) -> dict[str, Any]:
    view = desk.ruleset.view(outcome.state, seat)
    return {"seat": seat, "view": view, "events": private(outcome.events, seat)}


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
