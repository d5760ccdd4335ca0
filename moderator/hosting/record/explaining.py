"""Tells a closed night step by step, from the trace that was stored with it. It shows secrets."""

from dataclasses import dataclass

from moderator.engine import scenes
from moderator.engine.amendments import AMENDMENT, played
from moderator.engine.datafiles import suggestion
from moderator.engine.events import Json, Seat
from moderator.engine.orders import QUESTION, VOTE, Ambiguous, Unreadable
from moderator.engine.ruleset import Standing
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.record.records import Record, desk_at, record
from moderator.press.press import Press
from moderator.reading.names import Names
from scrapers.markup import Element, parse, plain_text
from state.tables import Turn


@dataclass(frozen=True)
class Section:
    """In plain text."""

    heading: str
    lines: list[str]


def explain(desk: Desk, night: Turn, seat: Seat | None = None) -> list[Section]:
    """With a seat, only what concerns it."""
    desk = desk_at(desk, night)
    return sections(record(desk, night), desk.press, desk.options.language, seat)


def sections(night: Record, press: Press, language: str, seat: Seat | None = None) -> list[Section]:
    standings = night.ruleset.standings(night.before)
    corrections = [event.data for event in night.events if event.kind == AMENDMENT]
    for correction in corrections:
        for changed, secrets in correction["secrets"].items():
            standings[changed] = Standing(True, secrets)
    acted = {order.seat for order in night.orders}
    everywhere = night.ruleset.scenes(night.before)
    played_now = scenes.due(everywhere, night.orders)
    elsewhere = {one for scene in everywhere if scene not in played_now for one in scene.seats}
    expected = {s for s, one in standings.items() if one.alive} - elsewhere
    listed = [seat] if seat else [s for s in standings if s in expected | acted]
    paragraphs = [
        paragraph
        for paragraph in night.ruleset.explain(played(night.events))
        if seat is None or paragraph["seats"] is None or seat in paragraph["seats"]
    ]
    markup = press.render_game(
        "explanation",
        "",
        night.roster,
        turn=night.number,
        standings=standings,
        orders={one: orders_of(night, one, language) for one in listed},
        paragraphs=paragraphs,
    )
    if shown := [one for one in corrections if seat in (None, one["seat"], *one["secrets"])]:
        markup = press.render("corrections/list", roster=night.roster, changes=shown) + markup
    found: list[Section] = []
    for node in parse(markup):
        if isinstance(node, Element) and node.tag == "h":
            found.append(Section(plain_text([node]), []))
        elif isinstance(node, Element) and node.tag == "li" and found:
            found[-1].lines.append(plain_text([node]))
    return found


def seat_named(desk: Desk, name: str) -> Seat:
    """The nearest, since a wrong guess changes nothing."""
    try:
        return Names({seat: [known] for seat, known in desk.roster.items()}).likely(name)
    except Ambiguous as error:
        raise Declined(f"{name!r} could be {' or '.join(error.details['candidates'])}") from None
    except Unreadable:
        hint = suggestion(name, desk.roster.values())
        raise Declined(f"{desk.game.name} has no player {name!r}; {hint}") from None


def orders_of(night: Record, seat: Seat, language: str) -> Json:
    spelled = {
        order.slot: night.ruleset.spell(order, night.roster, language)
        for order in night.orders
        if order.seat == seat and order.slot != QUESTION
    }
    return {"vote": spelled.pop(VOTE, None), "orders": list(spelled.values())}
