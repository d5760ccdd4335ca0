"""Writes a state as a scenario's tables, so that a real turn can be played again from a file."""

from dataclasses import asdict
from typing import Any

from moderator.engine.events import Json
from moderator.engine.ruleset import Roster
from moderator.games.mythrill.scenarios.tables import SEALED, VACANT
from moderator.games.mythrill.state import State, Unit


def tables(state: State, roster: Roster) -> Json:
    start = {
        "turn": state.turn,
        "host": SEALED if state.sealed else state.host or VACANT,
        "captured_on": state.captured_on,
        "offer": list(state.ballot),
    }
    start |= _stated(
        arriving=state.arriving,
        altar=state.altar,
        happened=list(state.happened),
        rebirths=[_record(one, roster, "seat") for one in state.rebirths],
        questions=[_record(one, roster, "seat") for one in state.questions],
        petitions=[_record(one, roster, "seat", "leader") for one in state.petitions],
        checks=[_record(one, roster, "seat", "checker") for one in state.checks],
        departed=[roster[seat] for seat in state.departed],
        fallen=[roster[seat] for seat in state.fallen],
        asked=[roster[seat] for seat in state.asked],
        retired={roster[seat]: role for seat, role in state.retired.items()},
    )
    return {"start": start} | _stated(
        players={roster[seat]: _unit(unit, roster) for seat, unit in state.units.items()},
        previous={roster[seat]: _unit(unit, roster) for seat, unit in state.previous.items()},
    )


def _unit(unit: Unit, roster: Roster) -> Json:
    always = ("seat", "role", "team", "hp", "alive", "inside", "seen", "named")
    table = {name: getattr(unit, name) for name in always} | {"gained": list(unit.gained)}
    return table | _stated(
        removed=unit.removed,
        sneaked=unit.sneaked,
        form=unit.form and asdict(unit.form),
        doubles={double.key: double.hp for double in unit.doubles},
        statuses=[_record(worn, roster, "source", "about") for worn in unit.statuses],
        delayed=[
            _record(one, roster, "source") | {"named": [roster[seat] for seat in one.named]}
            for one in unit.delayed
        ],
        lost=list(unit.lost),
        spent=unit.spent,
        gifts=unit.gifts,
        cooldowns=unit.cooldowns,
        resources=unit.resources,
        odds=unit.odds,
        knows={roster[seat]: role for seat, role in unit.knows.items()},
        met={roster[seat]: role for seat, role in unit.met.items()},
        overheard=unit.overheard,
    )


def _record(record: Any, roster: Roster, *seats: str) -> Json:
    """With players' names in the fields that hold seats. TOML has no way to write None."""
    fields = asdict(record).items()
    return {
        key: roster[value] if key in seats else value for key, value in fields if value is not None
    }


def _stated(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}
