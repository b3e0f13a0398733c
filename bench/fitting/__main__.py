"""python -m bench.fitting LAYER"""

import gc
import re

import click

from bench.fitting.conventions import in_own_terms
from bench.fitting.material import material
from bench.fitting.rounds import as_weights, fit_rounds, lines_of, parts_of, reliability
from bench.labelling.gold import TIMES
from bench.plans import plan_of
from nomen.engine.decision.weights import AS_WRITTEN, RELIABILITY
from nomen.storage.resources import GRAMMARS
from nomen.text.language import language_codes

_COMMON = "common"
_EVERY_FOR_COMMON = 4
# In characters. With less labelled text than this, times and measures keep their written strengths.
_FEWEST_WITH_TIMES = 500_000
# What the common layer keeps: cues that name no word, rule, list or word class, and so hold in any language.
_OF_ANY_LANGUAGE = re.compile(
    r"always|listed |ground |support |like |\d words|(only|first|last|before|after) is [A-Z]|(repeat|part|acronym):"
    r"|(first |last )?word (alone|also)|the document has many such|a \w+ name (near|\w+, with \d)"
)
_HEADER = "# Fitted by `python -m bench.fitting {}`. See bench/fitting/README.md. Licence: CC BY-SA 4.0"


@click.command()
@click.argument("layer", type=click.Choice([*language_codes(), _COMMON]))
@click.option("--without", multiple=True, metavar="SET", help="Leave out a split, a corpus, or all `public` corpora.")
@click.option("--every", default=1, type=click.IntRange(1), help="Take only every so many texts, for a quick trial.")
def main(layer: str, without: tuple[str, ...], every: int) -> None:
    """Fit a layer's weights.tsv to the labelled text that bench/plans/LAYER.toml names."""
    gc.disable()
    plan, is_common = plan_of(layer), layer == _COMMON
    every *= _EVERY_FOR_COMMON if is_common else 1
    pairs = [pair for lang in plan.languages for pair in material(lang, without, every)]
    if all(text.is_example for text, _ in pairs):
        raise click.ClickException(f"{layer} has no labelled text to fit to, so it keeps the weights that it has")
    analyses = [tagger.gather_evidence(text.text) for text, tagger in pairs]
    texts = [in_own_terms(text, analysis) for (text, _), analysis in zip(pairs, analyses, strict=True)]
    start = (GRAMMARS / plan.starts_from / "weights.tsv").read_text("utf-8").splitlines() if plan.starts_from else []
    is_fitted = _OF_ANY_LANGUAGE.match if is_common else bool
    parts = fit_rounds(texts, analyses, is_fitted, plan.cost, plan.subtype_cost, parts_of(start))
    lines = [_HEADER.format(layer), *lines_of(parts)]
    if is_common or sum(len(text.text) for text in texts if text.unmarked.isdisjoint(TIMES)) < _FEWEST_WITH_TIMES:
        lines.append(f"{AS_WRITTEN}\t{' '.join(TIMES)}")
    if not is_common:
        for tagger in {tagger for _, tagger in pairs}:
            tagger.use_weights(as_weights(parts))
        rules = reliability(texts, (tagger.analyse(text.text) for text, tagger in pairs))
        lines += (f"{RELIABILITY}{rule}\t{percent}" for rule, percent in rules.items())
    (GRAMMARS / layer / "weights.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    click.echo(f"{len(lines):,} weighed cues from {sum(len(text.names) for text in texts):,} names")


if __name__ == "__main__":
    main()
