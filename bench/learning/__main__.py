"""python -m bench.learning"""

from itertools import islice
from pathlib import Path

import click

from bench.labelling.gold import passages_of
from bench.learning.doubts import ranked_doubts
from bench.learning.raw import raw_texts
from nomen.tagger import Tagger

_LINES_A_SHEET = 600


@click.group()
def main() -> None:
    """Learn lists from the shared text."""


@main.command()
@click.argument("lang")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--most", default=24_000, show_default=True)
def doubts(lang: str, folder: Path, most: int) -> None:
    """Write sheets of the names that nomen is unsure of. They hold text, so keep FOLDER outside the project."""
    # A document that is labelled whole has its names in the labels already.
    passages = [passage for split in ("train", "more") for passage in passages_of(split, lang)]
    labelled = {(passage.source, passage.document): passage for passage in passages}
    texts = (
        text[: own.start] + text[own.end :] if (own := labelled.get((source, number))) else text
        for source, number, text in raw_texts(lang)
    )
    lines = islice(ranked_doubts(Tagger(lang), texts), most)
    folder.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(iter(lambda: list(islice(lines, _LINES_A_SHEET)), []), 1):
        (folder / f"{number:02}.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")


main()
