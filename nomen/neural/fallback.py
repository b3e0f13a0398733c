"""The neural stage: sends doubtful sentences to the network, batched across documents, and brings its names back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike, fspath

from nomen.core.tags import TagSet
from nomen.engine.analysis import Analysis
from nomen.engine.decision.weights import FIRST
from nomen.engine.stages.scales import Scales
from nomen.errors import NomenError
from nomen.neural import SHIPPED
from nomen.neural.columns import with_model_labels
from nomen.neural.convention import convention_for, tells_types
from nomen.neural.handover import EVERY_SENTENCE, USUAL, USUAL_FOR_A_SCHEME, doubtful_sentences
from nomen.neural.hearing import hear
from nomen.neural.prediction import Scores, load_for_tagging, predict
from nomen.neural.sentences import sentence_spans, words_of
from nomen.neural.tasks import SUBTYPE

# Documents are held back until they have so many tokens together, which gives full batches of every length.
_TOKENS_AT_ONCE = 30_000
_SENTENCES_AT_ONCE = 4_000


class Fallback:
    def __init__(
        self, model: str | PathLike[str] | None, lang: str, scheme: str | None, handover: int | None, tags: TagSet
    ) -> None:
        if handover is not None and not 0 <= handover <= EVERY_SENTENCE:
            raise NomenError(f"the hand-over is a support from 0 to {EVERY_SENTENCE}, not {handover}")
        self.network = load_for_tagging(fspath(model) if model else SHIPPED)
        tasks = self.network.tasks
        self._convention = convention_for(tasks, lang, scheme or "", tags)
        self._further = [task for task in tasks.values() if task.name != SUBTYPE.name and not tells_types(task, tags)]
        asked = [*self._further, *([self._convention.task] if self._convention else [])]
        self._asked = [name for name, task in tasks.items() if task in asked or name == SUBTYPE.name]
        usual = USUAL_FOR_A_SCHEME if self._convention and self._convention.task.scheme == scheme else USUAL
        self.handover = usual if handover is None else handover

    def __call__(self, analyses: Iterable[Analysis], scales: Scales) -> Iterator[Analysis]:
        held: list[Analysis] = []
        tokens = 0
        for analysis in analyses:
            held.append(analysis)
            tokens += len(analysis.words)
            if tokens >= _TOKENS_AT_ONCE:
                yield from self._consult(held, scales)
                held, tokens = [], 0
        yield from self._consult(held, scales)

    def _consult(self, analyses: Sequence[Analysis], scales: Scales) -> Iterator[Analysis]:
        doubtful = [doubtful_sentences(analysis, self.handover) for analysis in analyses]
        sent = [sentence_spans(analysis) for analysis in analyses] if self._further else doubtful
        texts = (words_of(analysis, span) for analysis, spans in zip(analyses, sent, strict=True) for span in spans)
        answers = self._answers(texts)
        for analysis, spans, weighed in zip(analyses, sent, doubtful, strict=True):
            scores = dict(zip(spans, answers, strict=False))
            if self._further:
                analysis.document = with_model_labels(analysis, self._further, scores)
            if self._convention and weighed:
                hear(analysis, self._convention, {span: scores[span] for span in weighed})
                scales.weigh(analysis, FIRST)
            yield analysis

    def _answers(self, texts: Iterator[list[str]]) -> Iterator[Mapping[str, Scores]]:
        while chunk := list(map(tuple, islice(texts, _SENTENCES_AT_ONCE))):
            # Headings, bylines and formulas recur.
            distinct = list(dict.fromkeys(chunk))
            answers = dict(zip(distinct, predict(self.network, distinct, self._asked), strict=True))
            yield from map(answers.__getitem__, chunk)
