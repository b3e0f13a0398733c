"""The cues that a span gets from the network. `network.tsv` has their weights: docs/neural.md gives them in words.

The decision adds log-odds. The network's come in with a weight, and the rules' own are taken back in part.
"""

import re
from collections.abc import Iterator

from nomen.engine.decision import weights as w
from nomen.engine.decision.weights import Cue
from nomen.storage.resources import GRAMMARS, shown

FILE = GRAMMARS / "common" / "network.tsv"
# Whose voice it is: the head that follows nomen's guidelines, or one that was taught what the rules were not.
NETWORK, TAUGHT = "the network", "the taught head"
_OWN = re.compile(f"{NETWORK}(?! can tell)|{TAUGHT}")
# No weight is fitted to this cue, which puts the network's log-odds in place of the rules'.
_ALONE = "only the network can tell"
GIVEN = w.Weights(of_its_tag={_ALONE: (w.STEPS, w.STEPS, 0)})


def network_weights() -> w.Weights:
    return w.parse_weights(FILE.read_text("utf-8").splitlines(), shown(FILE)).including(GIVEN)


def is_fitted(cue: str) -> bool:
    return _OWN.search(cue) is not None


def of_a_type(voice: str, type_: str, heard: float, ruled: float, is_here: bool) -> Iterator[Cue]:
    """`heard` and `ruled` are the network's log-odds and the rules'. Unless `is_here`, it read other mentions."""
    amounts = {
        f"{voice} was asked": 1,
        f"{voice} is {'for' if heard > 0 else 'against'} it": abs(heard),
        f"the rules are {'for' if ruled > 0 else 'against'} it, beside {voice}": abs(ruled),
    }
    for name, amount in amounts.items():
        yield name, type_, amount
        if not is_here:
            yield f"{name}, at other mentions", type_, amount
        if voice == NETWORK:
            yield f"{name}, as {type_}", type_, amount


def of_its_standing(voice: str, type_: str, is_best: bool, is_proposed: bool) -> Iterator[Cue]:
    if is_best:
        yield f"{voice} would choose it", type_
    if not is_proposed:
        yield f"only {voice} has this span", type_


def alone(type_: str, difference: float) -> Iterator[Cue]:
    yield _ALONE, type_, difference


def of_a_subtype(voice: str, tag: str, amount: float) -> Iterator[Cue]:
    yield f"subtype by {voice}", tag, amount
