"""Fits the judge of nomen/neural/judge.py, by the likelihood that the rules' weights are fitted by."""

from collections.abc import Mapping, Sequence

import numpy as np
import safetensors.torch
import torch
from torch import nn

from bench.fitting.likelihood import type_loss
from bench.fitting.table import Array, Table, tabulate
from bench.fitting.texts import Text
from nomen.core.document import Span
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.stages.scales import Scales, open_spans
from nomen.neural import judge
from nomen.neural.convention import Convention
from nomen.neural.hearing import Hearing, brought_forward
from nomen.neural.listening import Said

_HIDDEN = 64
_DROPOUT = 0.2
_EPOCHS, _BATCHES = 3, 250
# The states are many, and would soon be learned by heart.
_RATE, _RATE_FOR_STATES = 9e-3, 5e-4
_DECAY = 0.1
_COLUMNS = [w.TYPES.index(type_) for type_ in judge.TYPES]


class Recorder(Hearing):
    """Stands where the judge will, and keeps what it would have seen of each analysis."""

    def __init__(self, convention: Convention) -> None:
        super().__init__(convention)
        self.seen: list[dict[Span, tuple[Array, Array]]] = []

    def __call__(self, analysis: Analysis, said: Mapping[Span, Said], scales: Scales) -> None:
        spans, facts, states = brought_forward(analysis, said, scales)
        self.seen.append(dict(zip(spans, zip(facts, states.astype(np.float16), strict=True), strict=True)))


class _Judge(nn.Module):
    def __init__(self, facts: int, states: int) -> None:
        super().__init__()
        self.facts, self.states = nn.Linear(facts, _HIDDEN), nn.Linear(states, _HIDDEN)
        self.hidden, self.direct = nn.Linear(_HIDDEN, len(_COLUMNS)), nn.Linear(facts, len(_COLUMNS))
        # It starts by leaving the rules' log-odds alone.
        nn.init.zeros_(self.hidden.weight)
        nn.init.zeros_(self.direct.weight)
        self.states.weight.data /= 3

    def forward(self, facts: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
        hidden = nn.functional.dropout((self.facts(facts) + self.states(states)).relu(), _DROPOUT)
        moves: torch.Tensor = self.hidden(hidden) + self.direct(facts)
        return moves


def fit_judge(heard: Sequence[tuple[Text, Analysis, Scales]], recorder: Recorder) -> None:
    texts, analyses, given = zip(*heard, strict=True)
    table = tabulate(texts, analyses, given, w.FIRST, lambda cue: False)
    cases = [
        seen.get(span) for analysis, seen in zip(analyses, recorder.seen, strict=True) for span in open_spans(analysis)
    ]
    facts, states = (torch.from_numpy(np.stack(part)) for part in zip(*filter(None, cases), strict=True))
    model = _trained(table, np.array([case is not None for case in cases]), facts, states)
    judge.FILE.write_bytes(safetensors.torch.save({name: own.half() for name, own in model.state_dict().items()}))


def _trained(table: Table, is_judged: Array, facts: torch.Tensor, states: torch.Tensor) -> _Judge:
    """`facts` and `states` have a row for each of the table's that `is_judged`. A batch has whole tangles."""
    torch.manual_seed(0)
    random, model = np.random.default_rng(0), _Judge(facts.shape[1], states.shape[1])
    batch_of = random.integers(0, _BATCHES, table.tangle.max() + 1)[table.tangle]
    batch_of[~np.isin(table.tangle, table.tangle[is_judged])] = -1
    batches = [np.flatnonzero(batch_of == number) for number in np.unique(batch_of[is_judged])]
    losses, places = [type_loss(table, rows) for rows in batches], np.cumsum(is_judged) - 1
    others = [own for name, own in model.named_parameters() if not name.startswith("states")]
    groups = [{"params": others}, {"params": list(model.states.parameters())}]
    optimiser = torch.optim.AdamW(groups, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [_RATE, _RATE_FOR_STATES], _EPOCHS * len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for number in np.concatenate([random.permutation(len(batches)) for _ in range(_EPOCHS)]):
        rows = batches[number]
        own, cells = places[rows[is_judged[rows]]], np.ix_(is_judged[rows], _COLUMNS)
        moves, moved = model(facts[own], states[own].float()), np.zeros((len(rows), len(w.TYPES)), np.float32)
        moved[cells] = moves.detach().numpy()
        optimiser.zero_grad()
        moves.backward(torch.from_numpy(losses[number](moved)[1][cells].astype(np.float32)))
        optimiser.step()
        schedule.step()
    return model
