"""The neural stage: asks the network about doubtful text, batched across documents, and weighs that again."""

import shelve
from collections.abc import Collection, Iterable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory

from nomen.core.document import Span
from nomen.core.tags import TagSet
from nomen.engine.analysis import Analysis
from nomen.engine.decision.weights import FIRST
from nomen.engine.stages.scales import Scales
from nomen.errors import NomenError
from nomen.neural import SHIPPED, cues
from nomen.neural.columns import with_model_labels
from nomen.neural.convention import Convention, convention_for, tells_types
from nomen.neural.handover import EVERY_SENTENCE, THOROUGH, USUAL, USUAL_FOR_A_SCHEME, Questions, questions_for
from nomen.neural.hearing import Hearing, JudgedHearing
from nomen.neural.judge import JUDGED_SCHEMES, Judge
from nomen.neural.listening import Answer, what_is_said
from nomen.neural.prediction import load_for_tagging, predict
from nomen.neural.sentences import sentence_spans, words_of
from nomen.neural.tasks import NAMES, SUBTYPE
from nomen.neural.windows import STATES

# Documents are held back until they have so many tokens together, which gives full batches of every length.
_TOKENS_AT_ONCE = 30_000
_SENTENCES_AT_ONCE = 4_000


class Fallback:
    def __init__(
        self,
        model: str | PathLike[str] | None,
        lang: str,
        scheme: str | None,
        handover: int | None,
        tags: TagSet,
        skip: Collection[str],
    ) -> None:
        if handover is not None and not 0 <= handover <= EVERY_SENTENCE:
            raise NomenError(f"the hand-over is a support from 0 to {EVERY_SENTENCE}, not {handover}")
        self.network = load_for_tagging(fspath(model) if model else SHIPPED)
        self.weights = cues.network_weights()
        tasks = self.network.tasks
        self._further = [task for task in tasks.values() if task.name != SUBTYPE.name and not tells_types(task, tags)]
        convention = convention_for(tasks, lang, scheme or "", tags)
        follows_scheme = convention is not None and convention.task.scheme == scheme
        # The judge has learned the shipped encoder's states, and the evidence that the grammars give.
        is_judged = not model and "grammar" not in skip and (not follows_scheme or scheme in JUDGED_SCHEMES)
        self.hearing: Hearing | None = None
        if is_judged:
            self.hearing = JudgedHearing(Convention(NAMES, SUBTYPE, tags), Judge())
        elif convention:
            self.hearing = Hearing(convention, "grammar" in skip)
        # A taught head may know names that the rules have no inkling of, so it reads more.
        self._reads_sentences = not is_judged
        usual = USUAL_FOR_A_SCHEME if follows_scheme and not is_judged else THOROUGH if scheme or model else USUAL
        self.handover = usual if handover is None else handover
        asked = [*self._further, *([self.hearing.convention.task] if self.hearing else [])]
        self._asked = [name for name, task in tasks.items() if task in asked or name == SUBTYPE.name]
        self._asked += [STATES] * is_judged
        self._memory: MutableMapping[str, Answer] | None = None

    def __call__(self, analyses: Iterable[Analysis], scales: Scales) -> Iterator[Analysis]:
        return (scales.weigh(each, FIRST) if is_heard else each for each, is_heard in self.heard(analyses, scales))

    def heard(self, analyses: Iterable[Analysis], scales: Scales) -> Iterator[tuple[Analysis, bool]]:
        """Each with the network's evidence and cues, not yet weighed, and whether anything has changed."""
        held: list[Analysis] = []
        tokens = 0
        for analysis in analyses:
            held.append(analysis)
            tokens += len(analysis.words)
            if tokens >= _TOKENS_AT_ONCE:
                yield from self._consult(held, scales)
                held, tokens = [], 0
        yield from self._consult(held, scales)

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """Meanwhile nothing is asked twice. The answers lie in a temporary file."""
        with TemporaryDirectory() as folder, shelve.open(str(Path(folder, "answers"))) as memory:
            earlier, self._memory = self._memory, memory
            try:
                yield
            finally:
                self._memory = earlier

    def _consult(self, analyses: Sequence[Analysis], scales: Scales) -> Iterator[tuple[Analysis, bool]]:
        questions = list(map(self._questions, analyses))
        sent = list(map(sentence_spans, analyses)) if self._further else [each.excerpts for each in questions]
        texts = (words_of(analysis, span) for analysis, spans in zip(analyses, sent, strict=True) for span in spans)
        answers = self._answers(texts)
        for analysis, spans, own in zip(analyses, sent, questions, strict=True):
            scores: dict[Span, Answer] = dict(zip(spans, answers, strict=False))
            if self._further:
                analysis.document = with_model_labels(analysis, self._further, scores)
            if self.hearing:
                self.hearing(analysis, what_is_said(analysis, own, scores, self.hearing.convention.task), scales)
            yield analysis, bool(own.excerpts)

    def _questions(self, analysis: Analysis) -> Questions:
        return (
            questions_for(analysis, self.handover, whole_sentences=self._reads_sentences)
            if self.hearing
            else Questions([])
        )

    def _answers(self, texts: Iterator[list[str]]) -> Iterator[Answer]:
        while chunk := list(islice(texts, _SENTENCES_AT_ONCE)):
            # Headings, bylines and formulas recur.
            known = {} if self._memory is None else self._memory
            keys = [sha256(ascii(words).encode()).hexdigest() for words in chunk]
            new = {key: words for key, words in zip(keys, chunk, strict=True) if key not in known}
            known.update(zip(new, predict(self.network, list(new.values()), self._asked), strict=True))
            yield from map(known.__getitem__, keys)
