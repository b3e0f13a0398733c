"""A colour for each label in the report. Labels of one type, such as SUC's person and myth, must differ too."""

from collections.abc import Iterable

from nomen.core.labels import meaning_of
from nomen.core.tags import TagSet
from nomen.formats.rendering import escaped, hues

# Few hues can be told apart, so a label that has no type's colour also gets a line under it.
_LINES = ("solid", "dotted", "double", "dashed")


class LabelColours:
    def __init__(self, labels: Iterable[str], tags: TagSet) -> None:
        usual = {label: hues(tags).get(meaning_of(label, tags)[0]) for label in labels}
        # The first label of each type keeps the colour that the type has on nomen's other pages.
        firsts = {hue: label for label, hue in reversed(usual.items()) if hue is not None}
        self._hues = {label: hue for hue, label in firsts.items()}
        self._lines = ["none"] * len(firsts) + list(_LINES) * len(usual)
        room = [min((_apart(hue, taken) for taken in firsts), default=360) for hue in range(360)]
        for label in usual:
            if label not in self._hues:
                self._hues[label] = farthest = room.index(max(room))
                room = [min(free, _apart(hue, farthest)) for hue, free in enumerate(room)]
        self._numbers = {label: number for number, label in enumerate(self._hues)}

    def style(self) -> str:
        return "".join(
            f"mark.c{number} {{ --hue: {hue}; --line: {self._lines[number]}; }}\n"
            for number, hue in enumerate(self._hues.values())
        )

    def mark(self, label: str, text: str | None = None) -> str:
        """The text in the label's colour and with the label after it, or else the label itself."""
        if label not in self._numbers:
            return escaped(text or label)
        tag = "" if text is None else f' data-tag="{escaped(label)}"'
        return f'<mark class="c{self._numbers[label]}"{tag}>{escaped(text or label)}</mark>'


def _apart(one: int, other: int) -> int:
    return min((one - other) % 360, (other - one) % 360)
