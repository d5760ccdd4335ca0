"""`mod scenario`."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

import click

from moderator.cli.output import BadFile, json_option, print_json
from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenario import Report, play
from moderator.hosting.maps import map_files
from moderator.hosting.rules import house_rules


@click.group()
def scenario() -> None:
    """Play rules cases from files."""


@scenario.command(epilog="Example: mod scenario run cases/*.toml")
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@json_option
def run(files: tuple[Path, ...], as_json: bool) -> None:
    """Play each file, and check what it expects.

    With --json, print what came of one file, whatever it expects.
    """
    if as_json and len(files) > 1:
        raise click.UsageError("--json takes one file")
    failed, bad = False, []
    for file in files:
        try:
            load = house_rules.loader(file.parent)
            reports = play(read_toml(file), str(file), load, time.process_time)
        except BadSetting as error:
            bad.append(map_files.located(str(error)))
            continue
        mismatches = [mismatch for report in reports for mismatch in report.mismatches]
        failed |= any(not (as_json and mismatch.implied) for mismatch in mismatches)
        if as_json:
            print_json({"turns": [_outcome(report) for report in reports]})
        else:
            click.echo(
                "\n".join([f"{'FAILED' if mismatches else 'ok'}  {file}", *_account(reports)])
            )
    if bad:
        raise BadFile("\n".join(bad))
    click.get_current_context().exit(int(failed))


def _outcome(report: Report) -> Json:
    played = report.played
    return {
        "units": played.units,
        "refused": list(played.refusals),
        "seconds": played.seconds,
        "reasons": {name: error.reason for name, error in played.refusals.items()},
        "after": report.after,
        "events": [event.to_json() for event in played.events],
    }


def _account(reports: list[Report]) -> Iterator[str]:
    for number, report in enumerate(reports, start=1):
        for wrong in report.mismatches:
            expected, found = _shown(wrong.expected), _shown(wrong.found)
            yield f"  turn {number}: {wrong.subject}: expected {expected}, found {found}"
        if report.mismatches:
            yield f"  the events of turn {number}:"
            for event in report.played.events:
                audience = (
                    event.audience if isinstance(event.audience, str) else ", ".join(event.audience)
                )
                data = " ".join(f"{key}={_shown(value)}" for key, value in event.data.items())
                yield f"    {audience:8} {event.kind:10} {data}"


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
