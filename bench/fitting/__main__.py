"""python -m bench.fitting LAYER"""

import gc
import re
from collections.abc import Iterator
from pathlib import Path

import click

from bench.datasets import SETS
from bench.fitting.rounds import as_weights, fit_rounds, lines_of, reliability
from bench.fitting.texts import Text, of_corpus, of_examples, of_passage
from bench.labelling.gold import passages_of
from bench.labelling.passages import LABELS
from nomen.engine.decision.weights import RELIABILITY
from nomen.storage.resources import GRAMMARS
from nomen.tagger import Tagger

# For each language, the public train sets, and how much one of their names counts beside a model-labelled one.
CORPORA = {
    "sv": {"webbnyheter": 0.5, "suc": 0.3, "talbanken": 0.5, "newseye-spaced": 0.3},
    "nb": {"norne-nb-all": 1.0},
    "nn": {"norne-nn-all": 1.0},
    "de": {"germeval-all": 1.0},
    "bar": {"bar-wiki-fine": 1.0},
}
LANGUAGES = {"sv": ["sv"], "nb": ["nb", "nn"], "de": ["de"], "bar": ["bar"], "common": ["sv", "nb", "de"]}
# Every so many texts are seen in small letters too.
_IN_SMALL_LETTERS = 10
# What the common layer keeps: cues that name no word, rule, list or word class, and so hold in any language.
_OF_ANY_LANGUAGE = re.compile(
    r"always|listed |ground |support |like |\d words|(only|first|last|before|after) is [A-Z]|(repeat|part|acronym):"
    r"|(first |last )?word (alone|also)|the document has many such|a \w+ name (near|\w+, with \d)"
)
_HEADER = "# Fitted by `python -m bench.fitting {}`. docs/fitting.md has the format and the data. Licence: CC BY-SA 4.0"


@click.command()
@click.argument("layer", type=click.Choice(list(LANGUAGES)))
@click.option("--without", multiple=True, metavar="SET", help="Leave a split or a corpus out, to study errors on it.")
def main(layer: str, without: tuple[str, ...]) -> None:
    """Fit a layer's weights.tsv to the labelled text in ../shared/data."""
    gc.disable()
    taggers = {lang: Tagger(lang) for lang in LANGUAGES[layer]}
    pairs = [(text, taggers[lang]) for lang in taggers for text in _texts(lang, without, layer != "common")]
    texts = [text for text, _ in pairs]
    analyses = [tagger.gather_evidence(text.text) for text, tagger in pairs]
    parts = fit_rounds(texts, analyses, _OF_ANY_LANGUAGE.match if layer == "common" else bool)
    lines = [_HEADER.format(layer), *lines_of(parts)]
    if layer != "common":
        for tagger in taggers.values():
            tagger.use_weights(as_weights(parts))
        rules = reliability(texts, (tagger.analyse(text.text) for text, tagger in pairs))
        lines += (f"{RELIABILITY}{rule}\t{percent}" for rule, percent in rules.items())
    Path(GRAMMARS, layer, "weights.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    click.echo(f"{len(lines):,} weighed cues from {sum(len(text.names) for text in texts):,} names")


def _texts(lang: str, without: tuple[str, ...], is_own: bool) -> Iterator[Text]:
    splits = [split for split in ("train", "more") if (LABELS / lang / f"{split}.jsonl").exists()]
    texts = [of_passage(passage) for split in splits if split not in without for passage in passages_of(split, lang)]
    for name, weight in CORPORA[lang].items():
        texts += () if name in without else of_corpus(SETS[name], weight)
    texts = texts if is_own else texts[:: 2 if splits else 3]
    yield from texts
    yield from (text.in_small_letters() for text in texts[::_IN_SMALL_LETTERS])
    yield from of_examples(lang)


main()
