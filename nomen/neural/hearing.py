"""Makes evidence of what the network has said of a document's sentences."""

from collections.abc import Mapping
from functools import lru_cache

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.engine.analysis import Analysis
from nomen.neural.convention import Convention
from nomen.neural.decoding import confidence, decode
from nomen.neural.prediction import Scores
from nomen.neural.tasks import SUBTYPE


def hear(analysis: Analysis, convention: Convention, answers: Mapping[Span, Mapping[str, Scores]]) -> None:
    found = []
    for (first, _), answer in answers.items():
        scores, subtypes = answer[convention.task.name], answer.get(SUBTYPE.name)
        for name in decode(scores):
            start, end, label = name
            span = (start + first, end + first)
            if not any(letter.isalnum() for word in analysis.words[span[0] : span[1]] for letter in word.text):
                continue
            proposed = analysis.proposals.by_span.get(span, ())
            if sense := convention.sense(label, proposed, None if subtypes is None else subtypes[start:end]):
                strength = min(round(100 * confidence(scores, name)), 99)
                found.append((span, _evidence(sense.tag, sense.role, convention.task.name, strength)))
                analysis.hopeless.discard(span)
    analysis.proposals.add(found)


@lru_cache(maxsize=20_000)
def _evidence(tag: str, role: str, task: str, strength: int) -> Evidence:
    return Evidence(tag, strength, "neural", f"network.{task}", role=role, ground="network")
