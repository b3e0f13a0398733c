"""Fits how the network is heard beside the rules: `python -m bench.fitting.network`."""

import gc
from collections.abc import Iterator, Sequence

import click
import numpy as np

from bench.datasets import SETS
from bench.fitting.conventions import in_own_terms
from bench.fitting.judge import Recorder, fit_judge
from bench.fitting.likelihood import type_loss
from bench.fitting.material import material
from bench.fitting.optimiser import Fitted, optimise
from bench.fitting.rounds import as_weights, lines_of
from bench.fitting.table import tabulate
from bench.fitting.texts import Text, of_corpus
from bench.labelling.gold import learned_from
from nomen.core.tags import BUILT_IN
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.stages.document_pass import learn, propose_from_document
from nomen.engine.stages.scales import Scales
from nomen.neural import SHIPPED, cues
from nomen.neural.convention import Convention
from nomen.neural.fallback import Fallback
from nomen.neural.handover import THOROUGH
from nomen.neural.tasks import NAMES, SUBTYPE
from nomen.tagger import Tagger

# The network has seen the train splits, so a taught head is weighed on dev. These three are scored with the judge and
# not with their heads, so no reported figure comes from weights that were fitted to its own text.
_CORPORA = ("webbnyheter", "talbanken", "newseye")
_HEADER = "# Fitted by `python -m bench.fitting.network heads`. See bench/fitting/README.md. Licence: CC BY-SA 4.0"
# Text in small letters is read whole, so only every so many of those copies are taken.
_IN_SMALL_LETTERS = 5

# Texts, what the network and the rules have said of them, and the rules' weights.
Heard = tuple[list[Text], list[Analysis], w.Weights]


@click.group(help=__doc__)
def main() -> None:
    gc.disable()


@main.command()
@click.option("--every", default=1, type=click.IntRange(1), help="Take only every so many texts, for a quick trial.")
def judge(every: int) -> None:
    """Fit the shipped model's judge to the Swedish model-labelled documents."""
    pairs = list(material("sv", (), every))
    analyses = [tagger.gather_evidence(text.text) for text, tagger in pairs]
    texts = [in_own_terms(text, analysis) for (text, _), analysis in zip(pairs, analyses, strict=True)]
    documents = {passage.text() for passage in learned_from("sv")}
    in_any_case = set(map(str.lower, documents))
    # The documents that one tagger's lists were made without are left out of its weights too.
    folds = [tagger if text.text.lower() in in_any_case else None for text, tagger in pairs]
    blind = dict(_blind_scales(texts, analyses, folds))
    taken = [
        (text, blind[fold].weigh(analysis, w.FIRST), blind[fold])
        for fold in blind
        for text, analysis, own in zip(texts, analyses, folds, strict=True)
        if own is fold and (text.text in documents or text.fold % _IN_SMALL_LETTERS == 0)
    ]
    fallback = Fallback(None, "sv", None, THOROUGH, BUILT_IN, ())
    fallback.hearing = recorder = Recorder(Convention(NAMES, SUBTYPE, BUILT_IN))
    for scales in blind.values():
        list(fallback.heard((analysis for _, analysis, own in taken if own is scales), scales))
    fit_judge(taken, recorder)
    click.echo(f"a judge from {sum(map(len, recorder.seen)):,} spans")


def _blind_scales(
    texts: Sequence[Text], analyses: Sequence[Analysis], folds: Sequence[Tagger | None]
) -> Iterator[tuple[Tagger, Scales]]:
    """The judge must learn how far to trust rules that have not seen the text."""
    table = tabulate(texts, analyses, [Scales(w.Weights())] * len(texts), w.FIRST, bool)
    for fold in dict.fromkeys(filter(None, folds)):
        rows = np.flatnonzero(np.array([each is not fold for each in folds])[table.text])
        yield fold, Scales(as_weights([optimise(table, rows, w.FIRST, type_loss(table, rows)), {}, {}]))


@main.command()
def heads() -> None:
    """Fit how far a taught head is trusted, in grammars/common/network.tsv."""
    heard = list(map(_heard, _CORPORA))
    first = _fit(heard, w.FIRST)
    for _, analyses, weights in heard:
        scales = Scales(weights.including(cues.GIVEN).including(as_weights([first, {}, {}])))
        for analysis in analyses:
            propose_from_document(scales.weigh(analysis, w.FIRST), learn([analysis]))
    lines = list(lines_of([first, _fit(heard, w.FINAL), {}]))
    cues.FILE.write_text("\n".join([_HEADER, *lines]) + "\n", encoding="utf-8")
    click.echo(f"{len(lines)} weighed cues from {sum(len(t.names) for texts, *_ in heard for t in texts):,} names")


def _heard(corpus: str) -> Heard:
    data_set = SETS[corpus]
    tagger = Tagger(data_set.lang, scheme=data_set.scheme, model=SHIPPED)
    assert tagger.fallback
    texts = list(of_corpus(data_set, 1.0, "dev", with_titles=True))
    weights = w.load_weights(tagger.language.weights_file())
    scales = Scales(weights)
    analyses = (scales.weigh(tagger.gather_evidence(text.text), w.FIRST) for text in texts)
    return texts, [analysis for analysis, _ in tagger.fallback.heard(analyses, scales)], weights


def _fit(heard: list[Heard], part: int) -> Fitted:
    given = [Scales(weights.including(cues.GIVEN)) for *_, weights in heard]
    scales = [each for each, (texts, *_) in zip(given, heard, strict=True) for _ in texts]
    texts = [text for own, *_ in heard for text in own]
    table = tabulate(texts, [analysis for _, own, _ in heard for analysis in own], scales, part, cues.is_fitted)
    rows = np.arange(len(table.text))
    return optimise(table, rows, part, type_loss(table, rows))


if __name__ == "__main__":
    main()
