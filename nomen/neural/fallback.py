"""The neural stage: asks the network about doubtful text, batched across documents, and weighs that again."""

import shelve
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping, Sequence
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
from nomen.neural.convention import convention_for, tells_types
from nomen.neural.handover import EVERY_SENTENCE, USUAL, USUAL_FOR_A_SCHEME, Questions, questions_for
from nomen.neural.hearing import Hearing
from nomen.neural.prediction import Scores, load_for_tagging, predict
from nomen.neural.sentences import sentence_spans, words_of
from nomen.neural.tasks import SUBTYPE

# Documents are held back until they have so many tokens together, which gives full batches of every length.
_TOKENS_AT_ONCE = 30_000
_SENTENCES_AT_ONCE = 4_000

Answer = Mapping[str, Scores]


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
        convention = convention_for(tasks, lang, scheme or "", tags)
        self._further = [task for task in tasks.values() if task.name != SUBTYPE.name and not tells_types(task, tags)]
        asked = [*self._further, *([convention.task] if convention else [])]
        self._asked = [name for name, task in tasks.items() if task in asked or name == SUBTYPE.name]
        follows_scheme = convention is not None and convention.task.scheme == scheme
        self.handover = (USUAL_FOR_A_SCHEME if follows_scheme else USUAL) if handover is None else handover
        # Such a head may know names that the rules have no inkling of, so it reads more and is trusted more.
        self._is_taught = follows_scheme or Path(model or SHIPPED).resolve() != SHIPPED.resolve()
        voice = cues.TAUGHT if self._is_taught else cues.NETWORK
        self._hear = Hearing(convention, voice, "grammar" in skip) if convention else None
        self._memory: MutableMapping[str, Answer] | None = None

    def __call__(self, analyses: Iterable[Analysis], scales: Scales) -> Iterator[Analysis]:
        return (scales.weigh(each, FIRST) if is_heard else each for each, is_heard in self.heard(analyses, scales))

    def heard(self, analyses: Iterable[Analysis], scales: Scales) -> Iterator[tuple[Analysis, bool]]:
        """Each with the network's evidence and cues, not yet weighed, and whether there was anything to ask."""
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
    def remembering(self, file: Path | None = None) -> Iterator[None]:
        """Meanwhile nothing is asked twice. The answers lie on disk, in a temporary file unless one is given."""
        with TemporaryDirectory() as folder, shelve.open(str(file or Path(folder, "answers"))) as memory:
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
            if self._hear:
                self._hear(analysis, own, scores, scales)
            yield analysis, bool(own.excerpts)

    def _questions(self, analysis: Analysis) -> Questions:
        return questions_for(analysis, self.handover, whole_sentences=self._is_taught) if self._hear else Questions([])

    def _answers(self, texts: Iterator[list[str]]) -> Iterator[Answer]:
        while chunk := list(islice(texts, _SENTENCES_AT_ONCE)):
            # Headings, bylines and formulas recur.
            known = {} if self._memory is None else self._memory
            keys = [sha256(ascii(words).encode()).hexdigest() for words in chunk]
            new = {key: words for key, words in zip(keys, chunk, strict=True) if key not in known}
            known.update(zip(new, predict(self.network, list(new.values()), self._asked), strict=True))
            yield from map(known.__getitem__, keys)
