"""Gathers a language's labelled text by its plan, and gives each text the tagger that is to read it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from bench.datasets import DataSet
from bench.fitting.texts import Text, of_corpus, of_examples, of_passage, of_written
from bench.labelling.gold import learned_from
from bench.labelling.passages import Passage
from bench.learning.from_labels import LABELLED_NAMES, write_labelled_names
from bench.learning.layers import LEARNED, with_lists
from bench.plans import Corpus, plan_of
from nomen.core.document import Document
from nomen.corpora.remix import sentences_of
from nomen.storage.resources import GAZETTEERS
from nomen.tagger import Tagger
from nomen.text.language import load_language

# Every so many texts are seen in small letters too.
_IN_SMALL_LETTERS = 10
_LIST_FOLDS = 3
_SCRATCH = Path(__file__).resolve().parents[2] / "build" / "fitting"


def material(lang: str, without: Collection[str], every: int) -> Iterator[tuple[Text, Tagger]]:
    passages = [passage for passage in learned_from(lang) if passage.split not in without]
    has_list = (GAZETTEERS / lang / LEARNED / LABELLED_NAMES).exists()
    taggers = list(_blind_taggers(lang, passages)) if has_list else [Tagger(lang)]
    pairs = [(of_passage(passage), taggers[number % len(taggers)]) for number, passage in enumerate(passages)]
    for corpus in plan_of(lang).corpora:
        if corpus.name not in without and "public" not in without:
            texts = of_corpus(_partly_in_sentences(corpus), corpus.weight, narrower=corpus.tags)
            pairs += ((replace(text, corpus=corpus), taggers[0]) for text in texts)
    pairs += ((text, taggers[0]) for text in (() if "written" in without else of_written(lang)))
    pairs = pairs[::every]
    yield from pairs
    yield from ((text.in_small_letters(), tagger) for text, tagger in pairs[::_IN_SMALL_LETTERS])
    yield from ((text, taggers[0]) for text in of_examples(lang))


def _partly_in_sentences(corpus: Corpus) -> DataSet:
    def read(path: Path) -> Iterator[Document]:
        for number, document in enumerate(corpus.data_set.read(path)):
            is_cut = corpus.in_sentences and number % corpus.in_sentences == 0
            yield from sentences_of([document]) if is_cut else [document]

    return replace(corpus.data_set, read=read)


def _blind_taggers(lang: str, passages: list[Passage]) -> Iterator[Tagger]:
    """A list that was made from a passage would seem to know all of its names, so each fold gets that of the others."""
    for fold in range(_LIST_FOLDS):
        path = _SCRATCH / lang / str(fold) / LABELLED_NAMES
        others = (passage for number, passage in enumerate(passages) if number % _LIST_FOLDS != fold)
        write_labelled_names(path, others, load_language(lang))
        yield Tagger(with_lists(lang, left_out=(LABELLED_NAMES,), added=(path,)))
