"""Word sets with compound heads: `vd` is a whole word, `-verket` ends a longer one, and `*ministern` is both."""

NOTHING: frozenset[str] = frozenset()
# Fewer letters than this before a head are more likely chance than a word.
_SHORTEST_MODIFIER = 2


def whole_and_head(entry: str) -> tuple[str, str]:
    """The whole word and the head that an entry stands for. Either may be empty."""
    if len(entry) > 1 and entry[0] in "-*":
        return entry[1:] if entry[0] == "*" else "", entry[1:]
    return entry, ""


class Heads:
    def __init__(self) -> None:
        # Holds every ending of every head, so that a look-up stops at the first letter that fits none.
        self._features: dict[str, frozenset[str]] = {}

    def add(self, head: str, features: frozenset[str]) -> None:
        for cut in range(1, len(head)):
            self._features.setdefault(head[cut:], NOTHING)
        known = self._features.get(head)
        self._features[head] = known | features if known else features

    def features(self, key: str) -> frozenset[str]:
        found = NOTHING
        get = self._features.get
        for cut in range(len(key) - 1, _SHORTEST_MODIFIER - 1, -1):
            features = get(key[cut:])
            if features is None:
                break
            if features:
                found |= features
        return found
