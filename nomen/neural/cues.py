"""The cues that a span gets from the network. `network.tsv` has their weights, and README.md gives them in words.

The decision adds log-odds. The judge moves the rules' own. A taught head's come in with a weight, and the rules'
are then taken back in part.
"""

from collections.abc import Iterator

from nomen.engine.decision import weights as w
from nomen.engine.decision.weights import Cue
from nomen.storage.resources import GRAMMARS, shown

FILE = GRAMMARS / "common" / "network.tsv"
# Whose voice it is: the head that follows nomen's guidelines, or one that was taught what the rules were not.
NETWORK, TAUGHT = "the network", "the taught head"
_ASKED, _FOR, _AGAINST = f"{NETWORK} was asked", f"{NETWORK} is for it", f"{NETWORK} is against it"
# No weight is fitted to these cues, which put the network's log-odds in place of the rules' in either round.
_ALONE_AT_FIRST, _ALONE = "only the network can tell at first", "only the network can tell"
# Nor to this one, since the public corpora have next to no subtypes.
_TAUGHT_SUBTYPE = f"subtype by {TAUGHT}"
# A scheme may part a type by subtype, as NorNE does its places. This cue picks among those that the label allows.
_LABEL = f"label by {TAUGHT}"
GIVEN = w.Weights(
    of_its_tag={
        # Chosen on the dev splits. The judge is too sure of text unlike its own, and the document pass repeats some of
        # what it has said.
        _FOR: (16, 13, 0),
        _AGAINST: (-16, -13, 0),
        _ASKED: (0, -6, 0),
        f"subtype by {NETWORK}": (0, 0, 6),
        _ALONE_AT_FIRST: (w.STEPS, 0, 0),
        _ALONE: (0, w.STEPS, 0),
        _TAUGHT_SUBTYPE: (0, 0, w.STEPS * 3 // 4),
        _LABEL: (0, 0, 15 * w.STEPS),
    }
)


def network_weights() -> w.Weights:
    return w.parse_weights(FILE.read_text("utf-8").splitlines(), shown(FILE)).including(GIVEN)


def is_fitted(cue: str) -> bool:
    return TAUGHT in cue and cue not in GIVEN.of_its_tag


def judged(type_: str, move: float) -> Iterator[Cue]:
    yield _ASKED, type_
    yield _FOR if move > 0 else _AGAINST, type_, abs(move)


def of_a_type(type_: str, heard: float, ruled: float) -> Iterator[Cue]:
    """`heard` and `ruled` are the head's log-odds and the rules'."""
    yield f"the rules are {'for' if ruled > 0 else 'against'} it, beside {TAUGHT}", type_, abs(ruled)
    yield f"{TAUGHT} was asked", type_
    yield f"{TAUGHT} is {'for' if heard > 0 else 'against'} it", type_, abs(heard)


def unproposed(type_: str, heard: float, ruled: float) -> Iterator[Cue]:
    """The rules' weights were fitted to no span like it, so they count for less."""
    yield f"only {TAUGHT} has this span", type_
    if heard > 0:
        yield f"only {TAUGHT} has this span, and is for it", type_, heard
        yield f"only {TAUGHT} has this span, and the rules are against it", type_, -ruled


def alone(type_: str, first_difference: float, final_difference: float) -> Iterator[Cue]:
    yield _ALONE_AT_FIRST, type_, first_difference
    yield _ALONE, type_, final_difference


def of_a_label(tags: tuple[str, ...]) -> Iterator[Cue]:
    return ((_LABEL, tag) for tag in tags)


def of_a_subtype(voice: str, tag: str, amount: float) -> Iterator[Cue]:
    yield f"subtype by {voice}", tag, amount
