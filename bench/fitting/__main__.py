"""python -m bench.fitting LAYER"""

import gc
import re
from collections.abc import Iterator
from pathlib import Path

import click

from bench.datasets import SETS
from bench.fitting.rounds import as_weights, fit_rounds, lines_of, reliability
from bench.fitting.texts import Text, of_corpus, of_examples, of_passage, unfolded
from bench.labelling.gold import TIMES, learned_from
from bench.labelling.passages import Passage
from bench.learning.from_labels import LABELLED_NAMES, write_labelled_names
from bench.learning.layers import LEARNED, with_lists
from nomen.engine.decision.weights import AS_WRITTEN, RELIABILITY, SUBTYPE
from nomen.storage.resources import GAZETTEERS, GRAMMARS
from nomen.tagger import Tagger
from nomen.text.language import load_language

# For each language, the public train sets, and how much one of their names counts beside a model-labelled one.
CORPORA = {
    "sv": {"webbnyheter": 0.5, "suc": 0.3, "talbanken": 0.5, "newseye-spaced": 0.3, "works": 0.3},
    "nb": {"norne-nb-all": 1.0},
    "nn": {"norne-nn-all": 1.0},
    "de": {"germeval-all": 1.0},
    "bar": {"bar-wiki-fine": 1.0},
}
LANGUAGES = {"sv": ["sv"], "nb": ["nb", "nn"], "de": ["de"], "bar": ["bar"], "common": ["sv", "nb", "de"]}
# Every so many texts are seen in small letters too.
_IN_SMALL_LETTERS = 10
_LIST_FOLDS = 3
# Where most labels follow another corpus's conventions, weights cost more, so that nomen's own guidelines hold.
_COSTS = {"nb": 5.0}
# There, the labels say too little of the subtypes, which keep their written strengths.
_NO_SUBTYPES = ("nb", "de")
# In characters. With less labelled text than this, times and measures keep their written strengths.
_FEWEST_WITH_TIMES = 500_000
_SCRATCH = Path(__file__).resolve().parents[2] / "build" / "fitting"
# What the common layer keeps: cues that name no word, rule, list or word class, and so hold in any language.
_OF_ANY_LANGUAGE = re.compile(
    r"always|listed |ground |support |like |\d words|(only|first|last|before|after) is [A-Z]|(repeat|part|acronym):"
    r"|(first |last )?word (alone|also)|the document has many such|a \w+ name (near|\w+, with \d)"
)
_HEADER = "# Fitted by `python -m bench.fitting {}`. docs/fitting.md has the format and the data. Licence: CC BY-SA 4.0"


@click.command()
@click.argument("layer", type=click.Choice(list(LANGUAGES)))
@click.option("--without", multiple=True, metavar="SET", help="Leave out a split, a corpus, or all `public` corpora.")
def main(layer: str, without: tuple[str, ...]) -> None:
    """Fit a layer's weights.tsv to the labelled text in ../shared/data."""
    gc.disable()
    pairs = [pair for lang in LANGUAGES[layer] for pair in _texts(lang, without, layer != "common")]
    analyses = [tagger.gather_evidence(text.text) for text, tagger in pairs]
    texts = [unfolded(text, analysis) for (text, _), analysis in zip(pairs, analyses, strict=True)]
    parts = fit_rounds(texts, analyses, _OF_ANY_LANGUAGE.match if layer == "common" else bool, _COSTS.get(layer, 1.0))
    if layer in _NO_SUBTYPES:
        parts[SUBTYPE] = {}
    lines = [_HEADER.format(layer), *lines_of(parts)]
    if (
        sum(len(text.text) for text in texts if text.unmarked.isdisjoint(TIMES)) < _FEWEST_WITH_TIMES
        or layer == "common"
    ):
        lines.append(f"{AS_WRITTEN}\t{' '.join(TIMES)}")
    if layer != "common":
        for tagger in {tagger for _, tagger in pairs}:
            tagger.use_weights(as_weights(parts))
        rules = reliability(texts, (tagger.analyse(text.text) for text, tagger in pairs))
        lines += (f"{RELIABILITY}{rule}\t{percent}" for rule, percent in rules.items())
    Path(GRAMMARS, layer, "weights.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    click.echo(f"{len(lines):,} weighed cues from {sum(len(text.names) for text in texts):,} names")


def _texts(lang: str, without: tuple[str, ...], is_own: bool) -> Iterator[tuple[Text, Tagger]]:
    passages = [passage for passage in learned_from(lang) if passage.split not in without]
    taggers = (
        list(_blind_taggers(lang, passages))
        if (GAZETTEERS / lang / LEARNED / LABELLED_NAMES).exists()
        else [Tagger(lang)]
    )
    pairs = [(of_passage(passage), taggers[number % len(taggers)]) for number, passage in enumerate(passages)]
    for name, weight in CORPORA[lang].items():
        pairs += (
            ()
            if {name, "public"}.intersection(without)
            else ((text, taggers[0]) for text in of_corpus(SETS[name], weight))
        )
    pairs = pairs if is_own else pairs[::4]
    yield from pairs
    yield from ((text.in_small_letters(), tagger) for text, tagger in pairs[::_IN_SMALL_LETTERS])
    yield from ((text, taggers[0]) for text in of_examples(lang))


def _blind_taggers(lang: str, passages: list[Passage]) -> Iterator[Tagger]:
    """A list that was made from a passage would seem to know all of its names, so each fold gets that of the others."""
    for fold in range(_LIST_FOLDS):
        path = _SCRATCH / str(fold) / LABELLED_NAMES
        others = (passage for number, passage in enumerate(passages) if number % _LIST_FOLDS != fold)
        write_labelled_names(path, others, load_language(lang))
        yield Tagger(with_lists(lang, left_out=(LABELLED_NAMES,), added=(path,)))


main()
