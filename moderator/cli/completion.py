"""`mod completion`"""

import click
from click.shell_completion import get_completion_class


@click.command(epilog="Example: mod completion bash >> ~/.bashrc")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script with which Tab completes commands, options, games and players."""
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "mod", "_MOD_COMPLETE").source())
