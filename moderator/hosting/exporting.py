"""Writes a game's archive, and an account of it that people can read."""

import json
from pathlib import Path

from moderator.engine.dice import Roll
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting import archive, seals
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.explaining import orders_of, sections
from moderator.hosting.records import desk_at, record
from moderator.press import pages
from state.tables import Turn


def export(desk: Desk, folder: Path) -> list[Path]:
    if desk.game.stage == "signups":
        raise Declined(f"{desk.game.name} has not started, so there is nothing to export")
    text = json.dumps(archive.archive(desk), ensure_ascii=False)
    private = desk.game.stage != "over"
    return [
        write(folder / "archive.json", text, private=private),
        write(folder / "account.html", _account(desk), private=private),
    ]


def write(file: Path, text: str, *, private: bool = False) -> Path:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if private:
            file.touch(mode=0o600)
            file.chmod(0o600)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadSetting(f"{error.filename}: {error.strerror}; choose another place") from error
    return file


def _account(desk: Desk) -> str:
    victory = desk.ruleset.victory(desk.state)
    language = desk.options.language
    return pages.render(
        "account",
        language,
        game=desk.game.name,
        key=desk.game.dice_key,
        commitment=seals.commitment(desk.game.dice_key),
        roster=desk.roster,
        has_votes=desk.ruleset.has_votes,
        victory=victory,
        winner=victory and victory.side and desk.ruleset.title(victory.side, language),
        turns=[_turn(desk_at(desk, turn), turn) for turn in desk.closed_turns],
    )


def _turn(desk: Desk, turn: Turn) -> Json:
    ruleset, language, night = desk.ruleset, desk.options.language, record(desk, turn)
    before, after = ruleset.standings(night.before), ruleset.standings(night.after)
    acted = {order.seat for order in night.orders}
    seats = [
        {
            "seat": seat,
            "role": ruleset.title(standing.secrets["role_key"], language),
            "standing": standing,
            **orders_of(night, seat, language),
        }
        for seat, standing in after.items()
        if standing.alive or before[seat].alive or seat in acted
    ]
    rolls = [Roll(*roll) for roll in turn.rolls or []]
    steps = sections(night, desk.press, language) if turn.number else []
    return {
        "number": turn.number,
        "phase": ruleset.phase(turn.number),
        "seal": turn.seal,
        "seats": seats,
        "rolls": rolls,
        "steps": steps,
    }
