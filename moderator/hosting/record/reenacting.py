"""Writes a closed night as a scenario file: its position, orders, dice and outcome."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from moderator.engine import amendments
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat, public
from moderator.engine.orders import HOST, VOTE, Order, OrderError, Said, standing
from moderator.engine.ruleset import Roster
from moderator.engine.scenes import due, is_closing
from moderator.engine.stage import Stage
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.record.exporting import write
from moderator.hosting.record.records import Record, record
from moderator.hosting.sentences import opening
from moderator.reading.messages import own_words
from moderator.reading.votes import casts
from state.tables import Turn

Typed = Mapping[tuple[Seat, bool], Sequence[str]]
"""Players' own words, by seat and by whether they are a vote."""

_ALWAYS_EXPECTED = ("hp", "alive")
_HEADING = """\
# {phase} of {game}, as rules version {version} played it. It shows every role.
# Its dice_key gives this turn's rolls, and no other turn's.

"""


def export(desk: Desk, night: Turn, file: Path) -> None:
    text = scenario(record(desk, night), desk.dice(night), _typed(desk, night))
    phase = opening(desk.phase_of(night.number))
    heading = _HEADING.format(phase=phase, game=desk.game.name, version=night.rules_version)
    write(file, heading + text, private=desk.game.stage != "over")


def scenario(night: Record, dice: Dice, typed: Typed) -> str:
    played = [one.key for one in due(night.ruleset.scenes(night.before), night.orders)]
    night = _from_last_amendment(night, dice)
    ruleset, roster, stage = night.ruleset, night.roster, night.ruleset.stage()
    before, after = stage.units(night.before), stage.units(night.after)
    outcome = {
        "expect": {roster.get(s, s): _news(before.get(s, {}), unit) for s, unit in after.items()},
        "after": _game_news(stage.game(night.before), stage.game(night.after)),
        "shows": [_pattern(event, stage, {*before, *after}) for event in public(night.events)],
    }
    turn: Json = {"orders": _messages(night, typed, votes=False)}
    if played != [one.key for one in ruleset.scenes(night.before)]:
        turn["scenes"] = [one.key for one in ruleset.scenes(night.before) if one.key in played]
    votes = _messages(night, typed, votes=True)
    if votes or ruleset.phase(night.number).kind == "day":  # the key is what marks a day
        turn["votes"] = votes
    turn |= {key: _as_written(value, roster) for key, value in outcome.items()}
    return tomli_w.dumps(
        {"game": ruleset.name, "scene": dice.scene, "dice_key": dice.key.hex()}
        | {"settings": {key: value for key, value in ruleset.settings.items() if value is not None}}
        | stage.tables(night.before, roster)
        | {"turns": [turn]}
    )


def _from_last_amendment(night: Record, dice: Dice) -> Record:
    """A scenario has no words for a host's changes, so it starts from what they have left."""
    done, left = amendments.folded(night.ruleset, night.before, night.orders, dice.twin())
    if any(event.kind == amendments.HALTED for event in night.events):
        raise Declined(f"a host's change ended the game, and turn {night.number} was not played")
    if any(order.seat == HOST and not is_closing(order) for order in left):
        raise Declined(f"a scenario has no words for the host's own orders in turn {night.number}")
    left = [order for order in left if order.seat != HOST]
    return replace(night, before=done.state, orders=left, events=night.events[len(done.events) :])


def _pattern(event: Event, stage: Stage[Any], seats: Collection[Seat]) -> Json:
    """Without what a scenario has no words for, which an event may hold for the templates."""

    def can_say(value: object) -> bool:
        words = value if isinstance(value, list | tuple) else [value]
        return all(w in seats or stage.meanings(w) for w in words if isinstance(w, str))

    known = stage.events[event.kind]
    return {"kind": event.kind} | {k: v for k, v in event.data.items() if k in known and can_say(v)}


def _typed(desk: Desk, night: Turn) -> Typed:
    readings = [reading for reading in desk.readings(night) if reading.entry.kind != "command"]
    typed: dict[tuple[Seat, bool], list[str]] = {}
    for seat, is_vote, entry in dict.fromkeys((r.seat, r.slot == VOTE, r.entry) for r in readings):
        if is_vote:
            votes = [cast.text for cast in casts(entry.body) if cast.kind == "vote"]
            typed[seat, True] = votes[-1:]
        else:
            typed.setdefault((seat, False), []).append(own_words(entry.body))
    return typed


def _messages(night: Record, typed: Typed, *, votes: bool) -> Json:
    """A player's own words where they still mean the same, which a renaming can undo."""
    messages = {}
    orders = [order for order in night.orders if (order.slot == VOTE) == votes]
    # A file's messages come in the order written, on which a team's kill or a crowded move turns.
    for seat in reversed(dict.fromkeys(order.seat for order in reversed(orders))):
        name, given = night.roster[seat], [order for order in orders if order.seat == seat]
        texts = typed.get((seat, votes), ())
        if _slots(_read(night, seat, texts, votes=votes)) != _slots(given):
            texts = [night.ruleset.spell(order, night.roster, "en") for order in given]
        if texts:
            messages[name] = texts[0] if len(texts) == 1 else list(texts)
    return messages


def _read(night: Record, seat: Seat, texts: Sequence[str], *, votes: bool) -> list[Order]:
    ruleset, state, roster = night.ruleset, night.before, night.roster
    try:
        if votes:
            return [ruleset.read_vote(state, seat, text, roster) for text in texts]
        heard = [ruleset.read_orders(state, seat, Said(text), roster) for text in texts]
        return standing(order for one in heard for order in one.orders)
    except OrderError:
        return []


def _slots(orders: list[Order]) -> Json:
    return {order.slot: order.data for order in orders}


def _news(before: Json, after: Json) -> Json:
    """What has changed in a unit: all that can be expected of one would run to pages."""
    news = {}
    for key, value in after.items():
        old = before.get(key)
        if isinstance(value, dict) and isinstance(old, dict) and value:
            if changed := {part: now for part, now in value.items() if now != old.get(part)}:
                news[key] = changed
        elif value != old or key in _ALWAYS_EXPECTED:
            news[key] = value
    return news


def _game_news(before: Json, after: Json) -> Json:
    """Of a table, such as a map's terrain, only what has changed."""
    plain = {key: value for key, value in after.items() if not isinstance(value, dict)}
    return plain | _news(before, after)


def _as_written(value: object, roster: Roster) -> object:
    """Scenarios give names for seats, and "none" for the null that TOML lacks."""
    match value:
        case dict():
            return {key: _as_written(item, roster) for key, item in value.items()}
        case list() | tuple():
            return [_as_written(item, roster) for item in value]
        case str():
            return roster.get(value, value)
    return "none" if value is None else value
