"""`mod rules`"""

from pathlib import Path

import click

from moderator import games
from moderator.cli import choices, common, outbox
from moderator.cli.output import BadFile, Failure, json_option, print_json
from moderator.cli.progress import working
from moderator.engine.ruleset import BadSetting
from moderator.hosting.rules import copies, house_rules, rule_changes, trials
from scrapers.markup import parse, plain_text


@click.group()
def rules() -> None:
    """List, copy, check and change rules. RULES is a ruleset's name, or a folder of your own."""


@rules.command(name="list", epilog="Example: mod rules list mafia --kind role")
@click.argument("name", metavar="[RULES]", required=False)
@click.option("--kind", help="Only entries of this kind, such as role.")
@choices.language_option
@json_option
def list_(name: str | None, kind: str | None, language: str, as_json: bool) -> None:
    """List the rulesets, or the entries of one."""
    with common.explained():
        if name is None:
            rows = [copies.summary(games.load(each)) for each in games.names()]
        else:
            rows = copies.contents(house_rules.choose(name).load(), kind, language)
    if as_json:
        print_json(rows)
        return
    cells = [[str(value) for value in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


@rules.command(epilog="Example: mod rules show mafia cop --as sheriff")
@click.argument("name", metavar="RULES")
@click.argument("key", required=False)
@click.option("--as", "new_key", metavar="KEY", help="Print it under a new key, as a new entry.")
@choices.language_option
def show(name: str, key: str | None, new_key: str | None, language: str) -> None:
    """Print an entry as a file to copy, or without KEY the settings."""
    if new_key and not key:
        raise click.UsageError("--as needs the KEY of an entry to copy")
    with common.explained():
        ruleset = house_rules.choose(name).load()
        click.echo(
            copies.entry(ruleset, key, new_key, language) if key else copies.settings(ruleset),
            nl=False,
        )


@rules.command(epilog="Example: mod rules check my-rules")
@click.argument("name", metavar="[RULES]", default=".")
@choices.rules_settings_options
def check(name: str, settings_file: Path | None, assignments: tuple[str, ...]) -> None:
    """Report every mistake in a folder of rules, by default this one, and try them out."""
    with common.explained():
        choice = choices.amended(house_rules.choose(name), settings_file, assignments)
        try:
            ruleset = choice.load()
        except BadSetting as error:
            count = len(str(error).splitlines())
            raise BadFile(f"{count} {'mistake' if count == 1 else 'mistakes'}\n{error}") from None
    _warn(choice.warnings(ruleset))
    with working("Playing trial games"):
        broken = list(trials.failures(ruleset))
    if broken:
        raise BadFile("\n".join(broken))
    for fate, keys in ruleset.tables.house_rules().items():
        if keys:
            click.echo(f"{fate.replace('_', ' ').capitalize()}: {', '.join(keys)}")
    players = copies.summary(ruleset)["players"]
    click.echo(f"No mistakes: {ruleset.name}, for {players}. {trials.GAMES} trial games ran.")


@rules.command(epilog="Example: mod rules update town my-rules --dry-run")
@common.game_argument
@click.argument("folder", required=False)
@choices.rules_settings_options
@click.option("--note", default="", metavar="TEXT", help="Your words for the thread, in BBCode.")
@click.option("--void-orders", is_flag=True, help="Void orders that the new rules forbid.")
@click.option("--dry-run", is_flag=True, help="Only show what would be sent. It shows secrets.")
@common.why_option
def update(
    name: str | None,
    folder: str | None,
    settings_file: Path | None,
    assignments: tuple[str, ...],
    note: str,
    void_orders: bool,
    dry_run: bool,
    why: str,
) -> None:
    """Change a game's rules, from the open turn on, to those now in FOLDER or to other settings."""
    with common.desk(name, common.authority(why)) as desk:
        game = desk.game
        choice = house_rules.revised(game.rules, game.rules_settings, folder)
        if not (folder or settings_file or assignments):
            raise click.UsageError(
                f"say what to change: mod rules update {game.name} FOLDER, or --set KEY=VALUE"
            )
        ruleset = choices.amended(choice, settings_file, assignments).load()
        change = rule_changes.plan(desk, ruleset, note)
        _warn(choice.warnings(ruleset))
        if dry_run:
            _preview("the thread", change.post)
            for seat, body in change.messages.items():
                _preview(desk.roster[seat], body)
            return
        if change.broken and not void_orders:
            raise Failure(
                f"the new rules forbid {len(change.broken)} of the orders that stand. See which "
                "with --dry-run; then wait for the next turn, or give --void-orders, which tells "
                "their senders"
            )
        rule_changes.make(desk, change)
        since = f", from {desk.phase} on" if game.stage == "playing" else ""
    click.echo(f"{game.name} has the new rules{since}.")
    with common.explained():
        common.ask(game, "sync")
    with common.desk(game.name) as desk:
        outbox.warn_of_unsent(desk)


@rules.command(epilog="Example: mod rules export town --out my-rules")
@common.game_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
def export(name: str | None, out: Path) -> None:
    """Write the rules that a game has now into a new folder."""
    with common.desk(name) as desk:
        written = copies.write_folder(desk.ruleset, out)
    click.echo(f"Written: {', '.join(map(str, written))}")


def _warn(doubts: list[str]) -> None:
    for doubt in doubts:
        click.echo(f"Warning: {doubt}", err=True)


def _preview(reader: str, body: str) -> None:
    click.secho(f"── to {common.printable(reader)} ──", bold=True)
    click.echo(f"{common.printable(plain_text(parse(body)))}\n")
