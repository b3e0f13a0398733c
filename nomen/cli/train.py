"""`nomen train`"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import PATH, F, encoding_option, from_option, new_tag_option
from nomen.core.tags import tag_set
from nomen.neural import require_extra
from nomen.training.recipe import CASINGS, Corpus, Recipe, read_recipe

_USUAL = Recipe()


def _setting(name: str, text: str, kind: Any = None) -> Callable[[F], F]:
    """An option that overrides the recipe's key of the same name."""
    usual = getattr(_USUAL, name)
    flag = "--" + name.replace("_", "-")
    if isinstance(usual, bool):
        return click.option(flag, is_flag=True, default=None, help=text)
    return click.option(flag, type=kind or type(usual), help=f"{text}  [default: {usual}]" if usual else text)


def _named(sources: tuple[str, ...]) -> dict[str, str]:
    """A task with no name of its own gets that of its column or field."""
    return {source.partition("=")[0]: source.rpartition("=")[2] for source in sources}


@click.command("train")
@click.argument("files", nargs=-1, type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help="A new folder for the model.")
@click.option("--dev", multiple=True, type=PATH, help="A file to score on. Without one, a tenth is held out.")
@click.option("--test", multiple=True, type=PATH, help="A file to score the finished model on.")
@click.option("--recipe", "recipe_file", type=PATH, help="A TOML file of corpora and settings.")
@from_option
@encoding_option
@click.option("--lang", default="", metavar="CODE", help="The language of the files.")
@click.option("--scheme", default="", metavar="NAME_OR_FILE", help="The scheme of their labels, if those do not tell.")
@new_tag_option
@click.option("--column", "columns", multiple=True, metavar="[TASK=]COLUMN", help="Learn a column, by name or number.")
@click.option("--word-column", default="", metavar="COLUMN", help="Take the words from this column.")
@click.option("--sentence-label", default="", metavar="FIELD", help="Learn a label for each sentence.")
@click.option("--spans", multiple=True, metavar="TASK[=COLUMN]", help="Learn spans with labels of your own.")
@click.option("--cues", multiple=True, metavar="[TASK=]FIELD", help="Learn cues and scopes, from a field or column.")
@_setting("model", "The folder or hub model to start from. The default is the shipped model.")
@_setting("teacher", "A model's folder, whose answers are learned as well.")
@_setting("sequential", "Train on one corpus after another, and not on all at once.")
@_setting("epochs", "At most this many passes over the corpora.")
@_setting("patience", "Stop after this many epochs with no better score. 0 keeps the last epoch.")
@_setting("batch_size", "Sentences in a step.")
@_setting("learning_rate", "The highest rate.")
@_setting("weight_decay", "AdamW's weight decay.")
@_setting("warmup", "The share of the steps in which the rate rises.")
@_setting("casing", "Train on the text as it is, in lower case, or some of each.", click.Choice(CASINGS))
@_setting("lower_share", "The share in lower case, if the casing is mixed.")
@_setting("swaps", "The share of sentences whose names are swapped for others.")
@_setting("ocr", "The share of sentences that get misread letters.")
@_setting("seed", "The same seed gives the same model.")
@_setting("compact", "Store and run the model in 8-bit integers.")
@_setting("workers", "Processes that prepare batches, to keep a GPU busy.")
@click.option(
    "--search", "trials", type=click.IntRange(1), metavar="TRIALS", help="Search for the best settings first."
)
@click.option("--stop-trials", is_flag=True, help="Stop the trials that lag behind.")
@click.option("--resume", is_flag=True, help="Go on with an interrupted run.")
def command(
    files: tuple[Path, ...],
    output: Path,
    dev: tuple[Path, ...],
    test: tuple[Path, ...],
    recipe_file: Path | None,
    from_: str | None,
    encoding: str,
    lang: str,
    scheme: str,
    new_tags: tuple[str, ...],
    columns: tuple[str, ...],
    word_column: str,
    sentence_label: str,
    spans: tuple[str, ...],
    cues: tuple[str, ...],
    trials: int | None,
    stop_trials: bool,
    resume: bool,
    **settings: Any,
) -> None:
    """Fine-tune a network on annotated files or folders. Each is a corpus, with its own labels."""
    recipe = read_recipe(recipe_file) if recipe_file else _USUAL
    alike: dict[str, Any] = {"format": from_ or "", "lang": lang, "scheme": scheme, "columns": _named(columns)}
    alike |= {"encoding": encoding, "word_column": word_column, "sentence_label": sentence_label}
    alike |= {"cues": _named(cues), "spans": dict(each.partition("=")[::2] for each in spans)}
    corpora = [replace(corpus, encoding=corpus.encoding or encoding) for corpus in recipe.corpora]
    corpora += [Corpus([str(file)], **alike) for file in files]
    corpora = [replace(corpus, new_tags=list(tag_set([*corpus.new_tags, *new_tags]).new)) for corpus in corpora]
    if not corpora:
        raise click.UsageError("give annotated files to train on, or --recipe")
    if stop_trials and not trials:
        raise click.UsageError("--stop-trials belongs to --search")
    last = corpora[-1]
    corpora[-1] = replace(last, dev=[*last.dev, *map(str, dev)], test=[*last.test, *map(str, test)])
    recipe = replace(recipe, corpora=corpora, **{name: value for name, value in settings.items() if value is not None})

    require_extra("neural", *["optuna"] if trials else [])
    from nomen.training.run import check_output, say, train

    check_output(output, resume=resume)
    if trials:
        from nomen.training.search import search

        recipe = search(recipe, trials, stop_early=stop_trials)
    train(recipe, output, resume=resume)
    say(f"the model is written; use it with: nomen tag --model {output}")
