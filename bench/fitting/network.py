"""Fits how far the network is trusted beside the rules: `python -m bench.fitting.network`."""

import gc
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import click
import numpy as np

from bench.datasets import SETS
from bench.fitting.likelihood import subtype_loss, type_loss
from bench.fitting.optimiser import Fitted, optimise
from bench.fitting.rounds import as_weights, lines_of
from bench.fitting.table import tabulate
from bench.fitting.texts import Text, of_corpus, of_passage
from bench.labelling.gold import passages_of
from bench.learning.from_labels import LABELLED_NAMES, write_labelled_names
from bench.learning.layers import with_lists
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.stages.document_pass import learn, propose_from_document
from nomen.engine.stages.scales import Scales
from nomen.neural import SHIPPED, cues
from nomen.tagger import Tagger
from nomen.text.language import load_language

# The network has seen their train splits, so the heads of the schemes are weighed on dev.
CORPORA = ("suc", "webbnyheter", "newseye", "norne-nb-all", "norne-nn-all", "germeval-all")
_SCRATCH = Path(__file__).resolve().parents[2] / "build" / "fitting"
_HEADER = "# Fitted by `python -m bench.fitting.network`. docs/neural.md has the data. Licence: CC BY-SA 4.0"
# Every so many texts are seen in small letters too.
_IN_SMALL_LETTERS = 20

# Texts, what the network and the rules have said of them, and the rules' weights.
Heard = tuple[list[Text], list[Analysis], w.Weights]


def answers_file(tagger: Tagger) -> Path:
    """Where the shipped network's answers are kept from run to run."""
    digest = sha256((SHIPPED / "model.safetensors").read_bytes()).hexdigest()[:12]
    _SCRATCH.mkdir(parents=True, exist_ok=True)
    return _SCRATCH / f"answers-{digest}-{tagger.language.code}-{tagger.scheme and tagger.scheme.name}"


def _heard(tagger: Tagger, texts: list[Text]) -> Heard:
    assert tagger.fallback
    texts += [text.in_small_letters() for text in texts[::_IN_SMALL_LETTERS]]
    weights = w.load_weights(tagger.language.weights_file())
    scales = Scales(weights)
    analyses = (scales.weigh(tagger.gather_evidence(text.text), w.FIRST) for text in texts)
    with tagger.fallback.remembering(answers_file(tagger)):
        return texts, [analysis for analysis, _ in tagger.fallback.heard(analyses, scales)], weights


def _material(every: int) -> Iterator[Heard]:
    """The list that was learned from the labels would know every name of `train`, so it is made without those."""
    path = _SCRATCH / "network" / LABELLED_NAMES
    write_labelled_names(path, passages_of("more"), load_language("sv"))
    tagger = Tagger(with_lists("sv", left_out=(LABELLED_NAMES,), added=(path,)), neural=True)
    yield _heard(tagger, list(map(of_passage, passages_of("train")))[::every])
    for data_set in map(SETS.__getitem__, CORPORA):
        tagger = Tagger(data_set.lang, scheme=data_set.scheme, neural=True)
        yield _heard(tagger, list(of_corpus(data_set, 1.0, "dev", with_titles=True))[::every])


def _fit(material: list[Heard], part: int) -> Fitted:
    def is_fitted(cue: str) -> bool:
        return cues.is_fitted(cue) and cue.startswith("subtype") == (part == w.SUBTYPE)

    given = [Scales(weights.including(cues.GIVEN)) for *_, weights in material]
    scales = [each for each, (texts, *_) in zip(given, material, strict=True) for _ in texts]
    texts = [text for own, *_ in material for text in own]
    analyses = [analysis for _, own, _ in material for analysis in own]
    table = tabulate(texts, analyses, scales, min(part, w.FINAL), is_fitted)
    if part == w.SUBTYPE:
        return optimise(table, np.flatnonzero(table.is_name), part, subtype_loss(table))
    rows = np.arange(len(table.text))
    return optimise(table, rows, part, type_loss(table, rows))


@click.command()
@click.option("--every", default=1, help="Take only every so many texts, for a quick trial.")
def main(every: int) -> None:
    """Fit grammars/common/network.tsv. Fit the Swedish weights `--without train` first."""
    gc.disable()
    material = list(_material(every))
    first = _fit(material, w.FIRST)
    for _, analyses, weights in material:
        scales = Scales(weights.including(cues.GIVEN).including(as_weights([first, {}, {}])))
        for analysis in analyses:
            propose_from_document(scales.weigh(analysis, w.FIRST), learn([analysis]))
    lines = list(lines_of([first, _fit(material, w.FINAL), _fit(material, w.SUBTYPE)]))
    cues.FILE.write_text("\n".join([_HEADER, *lines]) + "\n", encoding="utf-8")
    click.echo(f"{len(lines)} weighed cues from {sum(len(t.names) for texts, *_ in material for t in texts):,} names")


if __name__ == "__main__":
    main()
