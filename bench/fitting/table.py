"""The spans of many analyses as matrices: what was observed of each, and what the labels allow it to be."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from bench.fitting.texts import Text
from bench.labelling.gold import TIMES
from nomen.core.document import Span
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.decision.cues import Observation, cues_of
from nomen.engine.decision.lattice import tangles
from nomen.engine.stages.scales import Scales, observations, open_spans

Array = NDArray[Any]
_unpack = [w.unpacker(part) for part in (w.FIRST, w.FINAL, w.SUBTYPE)]
# A name that a text has 25 times counts for 5, since its mentions are right or wrong together.
_FOR_REPEATS = 0.5
_OPEN = (True,) * len(w.TYPES)
_CLOSED = (False,) * len(w.TYPES)


@dataclass
class Table:
    """A row for each span."""

    text: Array
    weight: Array
    is_example: Array
    # Its tangle, and its edges within that.
    tangle: Array
    start: Array
    end: Array
    # The log-odds of each type and tag that are not being fitted.
    types: Array
    tags: Array
    allowed: Array
    # Whether the labels have just this span. `tags` and `allowed_tags` have a row only where they do.
    is_name: Array
    allowed_tags: Array
    # Rows by observations, observations by cues, and the cues that speak of a tag as (observation, cue, tag, amount).
    observed: csr_matrix
    cues: csr_matrix
    cue_names: list[str]
    of_tags: list[tuple[int, int, str, float]]
    of_tags_names: list[str]


def tabulate(
    texts: Sequence[Text],
    analyses: Sequence[Analysis],
    given: Iterable[Scales],
    part: int,
    is_fitted: Callable[[str], object],
) -> Table:
    """Each text has its scales, and what their own weights say is taken as given."""
    numbers: dict[Observation, int] = {}
    columns: list[int] = []
    row_ends, rows, types, tags, allowed_tags, tangle = [0], [], [], [], [], 0
    for number, (text, analysis, scales) in enumerate(zip(texts, analyses, given, strict=True)):
        spans, truth = open_spans(analysis), _Truth(text, analysis)
        runs = [(first, after, _words_of(analysis, spans[first:after])) for first, after in tangles(spans)]
        repeats = Counter(words for _, _, words in runs)
        for first, after, words in runs:
            origin, weight = spans[first][0], text.weight / repeats[words] ** _FOR_REPEATS
            for span in spans[first:after]:
                observed = observations(analysis, span)
                columns += [numbers.setdefault(each, len(numbers)) for each in observed]
                row_ends.append(len(columns))
                total = scales.total(observed)
                types.append(_unpack[part](total))
                if span in truth.names:
                    tags.append(_unpack[w.SUBTYPE](total))
                    allowed_tags.append([tag in truth.names[span] for tag in w.TAGS])
                rows.append((number, weight, tangle, span[0] - origin, span[1] - origin, *truth.of(*span)))
            tangle += 1
    text_of, weights, tangle_of, start, end, allowed, is_name = map(np.array, zip(*rows, strict=True))

    plain: dict[str, int] = {}
    tied: dict[str, int] = {}
    cue_columns: list[int] = []
    cue_ends, of_tags = [0], []
    for number, observation in enumerate(numbers):
        for cue in cues_of(observation):
            if isinstance(cue, str):
                if is_fitted(cue):
                    cue_columns.append(plain.setdefault(cue, len(plain)))
            elif is_fitted(cue[0]) and cue[0] not in (w.BY_A_USER, w.INTRODUCED):
                of_tags.append((number, tied.setdefault(cue[0], len(tied)), cue[1], cue[2] if len(cue) > 2 else 1))
        cue_ends.append(len(cue_columns))
    return Table(
        *(text_of, weights, np.array([text.is_example for text in texts])[text_of], tangle_of, start, end),
        _log_odds(types),
        _log_odds(tags),
        *(allowed, is_name, np.array(allowed_tags)),
        _matrix(columns, row_ends, len(numbers)),
        _matrix(cue_columns, cue_ends, len(plain)),
        *(list(plain), of_tags, list(tied)),
    )


def _words_of(analysis: Analysis, spans: Sequence[Span]) -> tuple[str, ...]:
    """A tangle goes by its first span, which most often is a name's first word."""
    return tuple(word.stem for word in analysis.words[spans[0][0] : spans[0][1]])


class _Truth:
    def __init__(self, text: Text, analysis: Analysis) -> None:
        self.names = {analysis.tokens(*span): tags for span, tags in text.names.items()}
        # A corpus with no measures marks the Euro of "5 Euro", which must not speak against the measure.
        in_numbers = {
            token
            for span, proposals in analysis.proposals.by_span.items()
            if any(each.type in TIMES and each.type in text.unmarked for each in proposals)
            for token in range(*span)
        }
        self.names = {span: tags for span, tags in self.names.items() if not in_numbers.issuperset(range(*span))}
        self._in_names = {token for span in self.names for token in range(*span)}
        self._doubtful = {token for span in text.doubtful for token in range(*analysis.tokens(*span))}
        self._unmarked = tuple(type_ in text.unmarked for type_ in w.TYPES)

    def of(self, start: int, end: int) -> tuple[tuple[bool, ...], bool]:
        if tags := self.names.get((start, end)):
            types = {tag.partition("/")[0] for tag in tags}
            return tuple(type_ in types for type_ in w.TYPES), True
        tokens = range(start, end)
        if not self._in_names.isdisjoint(tokens):
            return _CLOSED, False
        return self._unmarked if self._doubtful.isdisjoint(tokens) else _OPEN, False


def _log_odds(fields: list[tuple[int, ...]]) -> Array:
    return (np.array(fields, np.float32) - w.MIDDLE) / w.STEPS


def _matrix(columns: list[int], row_ends: list[int], width: int) -> csr_matrix:
    return csr_matrix((np.ones(len(columns), np.float32), columns, row_ends), (len(row_ends) - 1, width))
