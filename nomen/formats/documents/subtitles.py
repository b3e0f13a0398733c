"""SubRip (SRT) and WebVTT: the speech of a film as one document, with the time of each cue."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from nomen.core.document import Document
from nomen.core.places import Stretch
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.notes import note
from nomen.storage.files import Input

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[,.](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*-+>\s*{_TIME}(?!\d)")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_MARKUP = re.compile(
    r"<rt[ .>][^<]*|</?(?i:[biusc]|v|font|lang|ruby|rt|span|em|strong)(?:[ .\t][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}"
    r"|\{/?[biu]\}|[\u200e\u200f\u202a-\u202e\ufeff]"
)
_LINE_BREAK = re.compile(r"(?i:<br ?/?>)|\\N")
_REFERENCE = re.compile(r"&#?\w+;")
_DASHES = "-–—"
_NEW_SPEAKER = (*_DASHES, ">>")
# In milliseconds. After a longer one, a sentence does not go on.
_PAUSE = 3000
# A shorter cue only keeps its text on the screen.
_FLICKER = 100


@dataclass(slots=True)
class _Cue:
    start: int
    end: int
    lines: list[str]


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    cues = [cue for cue in _without_repeats(_cues(source)) if cue.lines]
    parts: list[str] = []
    layout, start = [], 0
    for cue, following in pairwise([*cues, None]):
        assert cue
        gap = _joint(cue, following) if following else ""
        text = "".join(cue.lines).lstrip()
        parts += text, gap
        layout.append(Stretch(start, start + len(text), time=_shown(cue.start), end_time=_shown(cue.end)))
        start += len(text) + len(gap)
    yield Document("".join(parts), source.plain_name, layout=layout)


def _cues(source: Input) -> Iterator[_Cue]:
    """Files that people have edited lack numbers and blank lines, or have too many."""
    lines = [line.lstrip("\ufeff").strip() for line in source.lines()]
    is_vtt = next(filter(None, lines), "").startswith("WEBVTT")
    cue, is_aside, strays = None, False, 0
    for number, (before, line, after) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False), 1):
        if timing := _TIMING.match(line):
            yield from [cue] if cue else ()
            cue, is_aside = _Cue(_milliseconds(*timing.groups()[:4]), _milliseconds(*timing.groups()[4:]), []), False
        elif "-->" in line and line[0].isdigit():
            raise NomenError("expected two times, such as 00:01:02,500 --> 00:01:04,000", source.name, number)
        elif not line or (is_vtt and not before and _NO_CUE.match(line)):
            is_aside = bool(line)
        elif is_aside or ((line.isdecimal() or (is_vtt and not before)) and _TIMING.match(after)):
            continue
        elif cue:
            cue.lines += _spoken(line)
        else:
            strays += 1
    if strays and not cue:
        raise NomenError("has no subtitle with a time; --from text reads it as it stands", source.name)
    note("left out {count} line{s} before the first subtitle", source.name, strays)
    yield from [cue] if cue else ()


def _spoken(line: str) -> Iterator[str]:
    """Each line with what parts it from the one before."""
    for number, part in enumerate(_LINE_BREAK.split(line.replace("<v ", "<br><v "))):
        text = " ".join(_REFERENCE.sub(lambda found: html.unescape(found[0]), _MARKUP.sub("", part)).split())
        if text:
            is_new_voice = number and part.startswith("<v ")
            yield ("\n" if is_new_voice or text.startswith(_NEW_SPEAKER) else " ") + text


def _without_repeats(cues: Iterator[_Cue]) -> Iterator[_Cue]:
    """Live and automatic captions roll: a cue begins with the last line of the one that it replaces."""
    shown: list[str] = []
    until = -1
    for cue in cues:
        is_rolled = cue.start == until and cue.lines[:1] == shown[-1:] and max(len(shown), len(cue.lines)) > 1
        is_held = cue.start == until and cue.lines == shown and cue.end - cue.start < _FLICKER
        shown, until = cue.lines, cue.end
        yield _Cue(cue.start, cue.end, [] if is_held else _joined_words(cue.lines[is_rolled:]))


def _joined_words(lines: list[str]) -> list[str]:
    """A line end is a space, except after a hyphen, where the tokeniser decides."""
    return [
        f"\n{line[1:]}" if before.endswith("-") and before[-2:-1].isalnum() else line
        for before, line in zip(["", *lines], lines, strict=False)
    ]


def _joint(cue: _Cue, following: _Cue) -> str:
    """Dashes on both sides say that the sentence goes on, and are then taken away."""
    last, first = cue.lines[-1], following.lines[0].lstrip()
    if last[-1] in _DASHES and first[0] in _DASHES and last[1:].strip(_DASHES) and first.strip(_DASHES):
        cue.lines[-1], following.lines[0] = last.rstrip(f"{_DASHES} "), first.lstrip(f"{_DASHES} ")
        return " "
    return "\n\n" if following.start - cue.end > _PAUSE else "\n"


def _milliseconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int((fraction or "").ljust(3, "0"))


def _shown(time: int) -> str:
    return f"{time // 3_600_000:02}:{time // 60_000 % 60:02}:{time // 1000 % 60:02}.{time % 1000:03}"
