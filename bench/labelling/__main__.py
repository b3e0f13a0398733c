"""python -m bench.labelling: see bench/labels/README.md."""

import tomllib
from pathlib import Path

import click

from bench.labelling.answers import apply_answers, left_unlabelled
from bench.labelling.choosing import SHARES, sheets
from bench.labelling.gold import passages_of
from bench.labelling.passages import LABELS, Passage, read_passages, write_passages

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Label whole documents. FOLDER holds their text, so keep it outside the project."""


@main.command()
@click.argument("lang")
@click.argument("folder", type=FOLDER)
@click.option("--more", is_flag=True, help="Draw further text to learn from, which the three splits do not have.")
def deal(lang: str, folder: Path, more: bool) -> None:
    """Write the sheets that are to be labelled."""
    plan = tomllib.loads((LABELS / lang / "plan.toml").read_text(encoding="utf-8"))
    drawn_before = [passage for split in SHARES if more for passage in passages_of(split, lang)]
    for number, passages in enumerate(sheets(plan, drawn_before), 1):
        write_passages(folder / f"{number:02}.jsonl", passages)
        heading = "Label names, times and measures." if passages[0].has_times else "Label names only."
        texts = [f"== {place} ({passage.genre})\n{passage.text()}" for place, passage in enumerate(passages, 1)]
        (folder / f"{number:02}.txt").write_text("\n\n".join([heading, *texts]) + "\n", encoding="utf-8")


@main.command()
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(answers: Path) -> None:
    """Show the faulty lines of an answer sheet, and the capitalised words that it leaves."""
    passages, faults = _answered(answers)
    for fault in faults:
        click.echo(f"FAULT {fault}")
    for number, passage in enumerate(passages, 1):
        if left := list(left_unlabelled(passage)):
            click.echo(f"== {number} leaves: {', '.join(left)}")
    click.echo(f"{sum(len(passage.mentions) for passage in passages)} mentions, {len(faults)} faults")


@main.command()
@click.argument("lang")
@click.argument("folder", type=FOLDER)
def store(lang: str, folder: Path) -> None:
    """Store NN.answers as offsets, and NN.second, where a sheet was labelled twice."""
    first, second = _all_answered(folder, "*.answers"), _all_answered(folder, "*.second")
    for split in {passage.split for passage in first}:
        write_passages(LABELS / lang / f"{split}.jsonl", (passage for passage in first if passage.split == split))
    if second:
        write_passages(LABELS / lang / "second.jsonl", second)


def _answered(answers: Path) -> tuple[list[Passage], list[str]]:
    passages = read_passages(answers.with_suffix(".jsonl"))
    return passages, apply_answers(answers.read_text(encoding="utf-8"), passages)


def _all_answered(folder: Path, pattern: str) -> list[Passage]:
    answered = []
    for answers in sorted(folder.glob(pattern)):
        passages, faults = _answered(answers)
        if faults:
            raise click.ClickException(f"{answers}: {faults[0]}")
        answered += passages
    return sorted(answered, key=lambda passage: (passage.genre, passage.source, passage.document))


main()
