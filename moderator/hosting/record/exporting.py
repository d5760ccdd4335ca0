"""Writes a game's archive, and an account of it that people can read."""

import json
from pathlib import Path

from moderator.engine.dice import Roll
from moderator.engine.events import Event, Json
from moderator.engine.orders import Order
from moderator.engine.ruleset import BadSetting, Phase
from moderator.engine.scenes import due
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.record import archive, interventions, seals
from moderator.hosting.record.archive_format import Archive, Play, plays
from moderator.hosting.record.explaining import orders_of, sections
from moderator.hosting.record.records import Record, desk_under
from moderator.hosting.seats import arrangements, holders
from moderator.press import pages


def export(desk: Desk, folder: Path) -> list[Path]:
    if desk.game.stage == "signups":
        raise Declined(f"{desk.game.name} has not started, so there is nothing to export")
    text = json.dumps(archive.archive(desk), ensure_ascii=False)
    account = _account(desk, Archive.model_validate(json.loads(text)))
    private = desk.game.stage != "over"
    return [
        write(folder / "archive.json", text, private=private),
        write(folder / "account.html", account, private=private),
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


def _account(desk: Desk, archived: Archive) -> str:
    game, language = desk.game, desk.options.language
    victory, made = desk.ruleset.victory(desk.state), withdrawals.made(game)
    withdrawn_by = {seal: one for one in made for seal in one.seals}
    return pages.render(
        "account",
        language,
        game=game.name,
        key=game.dice_key,
        commitment=seals.commitment(game.dice_key),
        later_keys=withdrawals.later_keys(made),
        has_votes=desk.ruleset.has_votes,
        victory=victory,
        winner=victory and victory.side and desk.ruleset.title(victory.side, language),
        aborted=archived.aborted and desk.phase_of(archived.aborted.number, language),
        arranged=arrangements.outline(game.arrangement, len(desk.seats)),
        predecessors={seat: holders.replaced(player) for seat, player in desk.seats.items()},
        zone=desk.options.zone,
        log=[
            row | {"phase": row["turn"] and desk.phase_of(row["turn"], language)}
            for row in interventions.log(desk, secrets=True)
        ],
        turns=[
            _turn(desk, play, archived) | {"withdrawal": withdrawn_by.get(play.turn.seal)}
            for play in plays(archived)
        ],
    )


def _turn(desk: Desk, play: Play, archived: Archive) -> Json:
    turn, language, is_present_deal = (
        play.turn,
        desk.options.language,
        play.heading is archived.game,
    )
    if play.settings != desk.game.rules_settings:
        desk = desk_under(desk, play.ruleset())
    ruleset = desk.ruleset
    night = Record(
        ruleset,
        desk.roster if is_present_deal else {one.seat: one.name for one in play.heading.players},
        turn.number,
        ruleset.load((play.before or turn).state),
        [Order(**order) for order in turn.orders],
        [Event.from_json(event) for event in turn.events],
        ruleset.load(turn.state),
    )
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
        if standing.alive
        or before.get(seat, standing).alive
        or seat in acted
        or play.before is None
    ]
    return {
        "number": turn.number,
        "phase": play.before and _phase(night, language),
        "seal": turn.seal,
        "roster": night.roster,
        "seats": seats,
        "rolls": [Roll(*roll) for roll in turn.rolls],
        "steps": sections(night, desk.press, language) if play.before else [],
    }


def _phase(night: Record, language: str) -> Phase:
    """From its own orders, since it may have been withdrawn."""
    ruleset = night.ruleset
    if not ruleset.scene_kinds:
        return ruleset.phase(night.number)
    played = due(ruleset.scenes(night.before), night.orders)
    titles = tuple(ruleset.title(scene.name, language) for scene in played)
    if len(played) == 1:
        return Phase("round", played[0].round, titles)
    return Phase("turn", night.number, titles)
