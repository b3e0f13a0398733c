"""`nomen validate`"""

from pathlib import Path

import click

from nomen.cli.options import inputs_argument, sources

_MAX_SHOWN = 50


@click.command("validate")
@inputs_argument
def command(inputs: tuple[Path, ...]) -> int:
    """Check files in nomen's XML, and name the line of each fault."""
    from nomen.formats.xml.validation import faults

    all_valid = True
    for source in sources(inputs):
        count = 0
        for count, fault in enumerate(faults(source), 1):
            if count <= _MAX_SHOWN:
                click.echo(str(fault), err=True)
        if count > _MAX_SHOWN:
            click.echo(f"{source.name}: and {count - _MAX_SHOWN} more", err=True)
        if not count:
            click.echo(f"{source.name}: valid")
        all_valid = all_valid and not count
    return 0 if all_valid else 1
