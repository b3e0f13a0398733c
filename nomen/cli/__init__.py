"""The command line. Each command is `command` in the module of its name, imported when called."""

import atexit
import gc
import importlib
import os
import sys

import click

from nomen import notes
from nomen.errors import NomenError
from nomen.version import __version__

COMMANDS = ("tag", "eval", "agree", "explain", "validate", "convert", "train", "serve", "check")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="nomen")
def commands() -> None:
    """Find and classify names, times and measures in text."""


def run(command: click.Command, name: str) -> None:
    """Run a command so that a user's mistake ends in one line and a non-zero exit."""
    # Tagging makes next to no cycles, and looking for them every 700 objects takes a tenth of its time.
    gc.set_threshold(200_000)
    # Python's last look for cycles, among all the words and states, would take a tenth of a run's time.
    atexit.register(gc.freeze)
    try:
        with notes.collecting() as noted:
            code = command.main(prog_name=name, standalone_mode=False)
        sys.stdout.flush()
        for line in notes.summary(noted):
            click.echo(f"{name}: {line}", err=True)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        code = error.exit_code
    except click.ClickException as error:
        click.echo(f"{name}: {error.format_message()}", err=True)
        code = error.exit_code
    except NomenError as error:
        click.echo(f"{name}: {error}", err=True)
        code = 1
    except MemoryError:
        click.echo(f"{name}: out of memory", err=True)
        code = 1
    except click.Abort:
        code = 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            click.echo(f"{name}: {NomenError(error.strerror or str(error), error.filename)}", err=True)
        # Python would try the broken output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 1
    sys.exit(code)


def main() -> None:
    run(commands, "nomen")
