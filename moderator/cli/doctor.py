"""`mod doctor`"""

import asyncio
from dataclasses import asdict

import click

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.hosting.forums import checkup
from scrapers.forum import Finding

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command(epilog="Example: mod doctor myboard")
@click.argument("forum", required=False)
@click.option("--thread", metavar="URL", help="Check its rights here, not in the settings' thread.")
@click.option(
    "--players",
    type=click.IntRange(1, 1000),
    help="Time the roles and reports for this many, not for the open games.",
)
@json_option
def doctor(forum: str | None, thread: str | None, players: int | None, as_json: bool) -> None:
    """Check the bot's account and the hosts on FORUM, or on all, and your own templates.

    It also says how long the roles and the reports will take to send. Nothing is posted.
    """
    with common.explained():
        findings = asyncio.run(checkup.examine(common.home(), forum, thread, players))
    if as_json:
        print_json([{"where": where} | asdict(finding) for where, finding in findings])
    else:
        for where, finding in findings:
            show(finding, f"{where}, ")
    if any(finding.verdict == "problem" for _, finding in findings):
        raise click.exceptions.Exit(1)


def show(finding: Finding, where: str = "") -> None:
    click.secho(f"{finding.verdict:8}", fg=_COLOURS[finding.verdict], nl=False)
    click.echo(common.printable(f"{where}{finding.check}: {finding.detail}"))
    if finding.fix:
        click.echo(common.printable(f"{'':8}Fix: {finding.fix}"))
