"""python -m bench.learning"""

from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import click

from bench.labelling.gold import learned_from
from bench.learning import clusters as word_clusters
from bench.learning.doubts import ranked_doubts, settled
from bench.learning.from_labels import CREDIT, LABELLED_NAMES, write_labelled_names
from bench.learning.layers import LEARNED, with_lists
from bench.learning.raw import corpus_documents, raw_texts
from bench.learning.words import Usage, word_classes
from bench.plans import plan_of
from gazetteers.build.list_file import GAZETTEERS, write_classes, write_names
from nomen.lists.lexicon import Lexicon
from nomen.lists.loading import Lists
from nomen.tagger import Tagger
from nomen.text.language import language_codes, load_language

_LINES_A_SHEET = 600
_WORDS = "words.txt"
_CLUSTERED = ("clustered-names.txt", "clustered-words.txt")
_COUNTED = "counted in the text that gazetteers/README.md names"


@click.group()
def main() -> None:
    """Learn lists from the shared text."""


@main.command()
@click.argument("lang", type=click.Choice(language_codes()))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--most", default=24_000, show_default=True)
@click.option("--fewest", default=1, show_default=True, help="In how many documents a name must stand.")
def doubts(lang: str, folder: Path, most: int, fewest: int) -> None:
    """Write sheets of the names that nomen is unsure of. They hold text, so keep FOLDER outside the project."""
    # A document that is labelled whole has its names in the labels already.
    labelled = {(passage.source, passage.document): passage for passage in learned_from(lang)}
    texts = (
        text[: own.start] + text[own.end :] if (own := labelled.get((source, number))) else text
        for source, number, text in raw_texts(lang)
    )
    lines = islice(
        ranked_doubts(Tagger(lang), chain(texts, (each.text for each in corpus_documents(lang))), fewest), most
    )
    folder.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(iter(lambda: list(islice(lines, _LINES_A_SHEET)), []), 1):
        (folder / f"{number:02}.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")


@main.command()
@click.argument("lang", type=click.Choice(language_codes()))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def store(lang: str, folder: Path) -> None:
    """Store the answers to those sheets, NN.answers, as lists."""
    sheets = (path.read_text(encoding="utf-8").splitlines() for path in sorted(folder.glob("*.answers")))
    names, no_names = settled(chain.from_iterable(sheets))
    write_names(GAZETTEERS / lang / LEARNED / "frequent-names.txt", CREDIT, names)
    write_classes(GAZETTEERS / lang / LEARNED / "no-names.txt", CREDIT, {"no_name": set(no_names)})


@main.command()
@click.argument("lang", type=click.Choice(language_codes()))
def names(lang: str) -> None:
    """List the names of the labelled documents that may be learned from."""
    write_labelled_names(GAZETTEERS / lang / LEARNED / LABELLED_NAMES, learned_from(lang), load_language(lang))


@main.command()
@click.argument("lang", type=click.Choice(language_codes()))
def words(lang: str) -> None:
    """List the ordinary words, the abbreviations and the words that are mostly names."""
    lists = Lists(language := with_lists(lang, left_out=(_WORDS, *_CLUSTERED)))
    usage = Usage(lists.segmenter(), language.capital_nouns)
    for _, _, text in raw_texts(lang):
        usage.add(text)
    for document in corpus_documents(lang):
        usage.add(document.text, document.entities)
    classes = word_classes(usage, Lexicon(language, lists.indexes))
    write_classes(GAZETTEERS / lang / LEARNED / _WORDS, replace(CREDIT, source=_COUNTED), classes)


@main.command()
@click.argument("lang", type=click.Choice(language_codes()))
def clusters(lang: str) -> None:
    """List words by the contexts that they stand in. This needs the package spacy-lookups-data."""
    if not (kinds := plan_of(lang).clusters):
        raise click.ClickException(f"bench/plans/{lang}.toml has no [clusters]")
    language = with_lists(lang, left_out=_CLUSTERED)
    found = word_clusters.Clusters(lang, kinds, Lexicon(language, Lists(language).indexes))
    of_names, of_words = (GAZETTEERS / lang / LEARNED / name for name in _CLUSTERED)
    write_names(of_names, word_clusters.CREDIT, found.names())
    write_classes(of_words, word_clusters.CREDIT, found.classes())


main()
