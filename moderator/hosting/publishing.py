"""What goes out when a turn is settled. Each template gets only what its reader may know."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from moderator.engine.events import Seat, private, public
from moderator.engine.ruleset import Outcome, Standing
from moderator.hosting.deadlines import opening_label
from moderator.hosting.desk import Desk
from moderator.press import maps
from scrapers.forum import Image
from state.tables import Turn


def publish_deal(desk: Desk, deal: Turn, outcome: Outcome[Any]) -> None:
    deadline = desk.turn.deadline
    _post_with_map(desk, deal, outcome, "opening", deadline=deadline)
    for seat, player in desk.seats.items():
        body = desk.render_game("role", deadline=deadline, **_known_to(desk, seat, outcome))
        desk.tell(player, "role", body)


def publish_night(
    desk: Desk, turn: Turn, outcome: Outcome[Any], before: Mapping[Seat, Standing]
) -> None:
    victory = desk.ruleset.victory(outcome.state)
    night = {"turn": turn.number, "deadline": None if victory else desk.turn.deadline}
    editorial = turn.editorial and Markup(turn.editorial)
    _post_with_map(desk, turn, outcome, "newspaper", editorial=editorial, **night)
    after = desk.ruleset.standings(outcome.state)
    if victory:
        finale = desk.render_game("finale", turn=turn.number, victory=victory, standings=after)
        desk.post("finale", f"{finale}\n\n{desk.render('key', key=desk.game.dice_key)}")
    for seat, player in desk.seats.items():
        known = _known_to(desk, seat, outcome)
        if before[seat].alive or after[seat].alive or known["events"]:
            body = desk.render_game("report", **known, **night)
            desk.tell(player, "report", body, turn=turn.number)


def _post_with_map(
    desk: Desk, turn: Turn, outcome: Outcome[Any], template: str, /, **context: Any
) -> None:
    picture = desk.ruleset.picture(outcome.state, desk.roster, desk.options.language)
    image = Image(f"map-{turn.number}.png", maps.render(picture))
    view = desk.ruleset.view(outcome.state, None)
    body = desk.render_game(
        template, view=view, events=public(outcome.events), map=image.name, **context
    )
    footer = desk.render("footer", turn=turn.number, seal=turn.seal)
    desk.post(opening_label(turn.number + 1), f"{body}\n\n{footer}", image)


def _known_to(desk: Desk, seat: Seat, outcome: Outcome[Any]) -> dict[str, Any]:
    view = desk.ruleset.view(outcome.state, seat)
    return {"seat": seat, "view": view, "events": private(outcome.events, seat)}
