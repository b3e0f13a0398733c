"""What users' registers do to accuracy, and what long lists cost: `python -m bench.user_lists`."""

import random
import tempfile
from functools import partial
from pathlib import Path

import click

from bench.datasets import DATA, SETS
from bench.processes import NOMEN, measure
from nomen.cli import run
from nomen.scoring.tables import Table, percent
from nomen.tagger import Tagger

_GIVEN = ["fornamn-kvinnor.csv.gz=PRS", "fornamn-man.csv.gz=PRS"]
_REGISTERS = {
    "none": [],
    "given names": _GIVEN,
    "given names, weigh=no": [f"{source},weigh=no" for source in _GIVEN],
    "surnames": ["efternamn-2019.csv"],
    "postal towns": ["geonames-postal-SE.txt.gz=LOC"],
}
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiouyåäö"]


@click.command()
def command() -> None:
    """Score Webbnyheter dev with each published register, then time lists of made-up names."""
    with tempfile.TemporaryDirectory() as folder:
        click.echo(Table(["list", "first run, CPU s", "MB", "later runs, CPU s", "MB"], _costs(Path(folder))))
    if not SETS["webbnyheter"].paths("dev"):
        raise click.ClickException(f"no Webbnyheter under {DATA}")
    rows = []
    for name, sources in _REGISTERS.items():
        load = partial(Tagger, gazetteers=[f"{DATA}/sv/lists/{source}" for source in sources])
        rows.append([name, percent(SETS["webbnyheter"].score("dev", load).strict.f1)])
    click.echo(Table(["register", "F1"], rows))


def _costs(folder: Path) -> list[list[str]]:
    # The first run compiles the built-in lists into the empty cache.
    _run(folder)
    rows = [["none", "", "", *_run(folder)]]
    choices = random.Random(1).choices
    for count, words in ((100_000, 1), (1_000_000, 1), (1_000_000, 2)):
        with (folder / "names.txt").open("w", encoding="utf-8") as out:
            for _ in range(count):
                print(*("".join(choices(_SYLLABLES, k=4)).title() for _ in range(words)), file=out)
        option = f"--gazetteer={folder / 'names.txt'}=PRS"
        rows.append([f"{count:,} names of {words} words", *_run(folder, option), *_run(folder, option)])
    return rows


def _run(folder: Path, *options: str) -> list[str]:
    """CPU seconds and peak megabytes of `nomen tag` on an empty text."""
    cost = measure([*NOMEN, "tag", *options], environment={"NOMEN_CACHE": str(folder)})
    return [f"{cost.cpu_seconds:.1f}", f"{cost.megabytes:.0f}"]


if __name__ == "__main__":
    run(command, "bench.user_lists")
