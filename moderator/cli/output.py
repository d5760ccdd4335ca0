"""How commands answer: JSON, and failure with an exit status."""

import json

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Failure(click.ClickException):
    """Refused or failed."""

    exit_code = 1


class BadFile(click.ClickException):
    """A wrong setting or file."""

    exit_code = 2


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))
