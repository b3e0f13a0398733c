"""Turns a labeller's answer sheet into offsets. bench/labels/README.md describes the sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bench.labelling.passages import Passage
from nomen.core.tags import TAGS

DOUBTFUL, NO_NAME = "?", "-"
_GENITIVE = r"(?:[:'’]?[sS])?"
# A hyphen between letters joins a compound, and an address is one word.
_OPENS = r"(?<![^\W_¹²³])(?<![^\W\d_]-)(?<!\w[.@])"
_CLOSES = r"(?![^\W_¹²³])(?!-[^\W\d_])(?!@\w|\.[a-z]{2,3}\b)"


@dataclass(frozen=True)
class _Claim:
    start: int
    end: int
    tag: str
    role: str
    referent: str
    # A line with context overrules the lines without, a longer name a shorter, and a whole name a genitive.
    rank: tuple[bool, int, bool]


def apply_answers(answers: str, passages: list[Passage]) -> list[str]:
    """Fill in the passages' mentions, and return what is wrong with the answers."""
    _, *parts = re.split(r"(?m)^== *(\d+).*$", answers)
    lines: dict[int, list[str]] = {}
    for number, part in zip(parts[::2], parts[1::2], strict=True):
        lines.setdefault(int(number), []).extend(filter(str.strip, part.splitlines()))
    faults = []
    for number, passage in enumerate(passages, 1):
        if number not in lines:
            faults.append(f"== {number} is missing")
        text, claims = passage.text(), []
        for line in lines.get(number, ()):
            try:
                claims += _claims(line, text)
            except ValueError as fault:
                faults.append(f"== {number}: {fault}: {line}")
        _settle(claims, passage)
    return faults


def left_unlabelled(passage: Passage) -> Iterator[str]:
    """Capitalised words that the answers do not cover and that the passage never has in small letters."""
    text = passage.text()
    spans = [*(mention[:2] for mention in passage.mentions), *passage.doubtful]
    covered = {place for start, end in spans for place in range(start, end)}
    seen = set(re.findall(r"\w+", text))
    for word in re.finditer(r"(?<=[\w,(”\"&/] )\w[\w-]*|(?<=\()\w[\w-]*", text):
        if word[0][0].isupper() and word.start() not in covered and word[0].lower() not in seen:
            seen.add(word[0].lower())
            yield word[0]


def _claims(line: str, text: str) -> list[_Claim]:
    words, tag_and_role, referent, *_ = (*map(str.strip, line.split(" | ")), "", "")
    tag, _, role = tag_and_role.partition(" ")
    if tag not in {*TAGS, DOUBTFUL, NO_NAME} or role not in ("", "ORG"):
        raise ValueError("unknown tag")
    if context := re.fullmatch(r"(.*?)\[(.+?)\](.*)", words):
        before, name, after = context.groups()
        opens, closes = "" if before else _OPENS, "" if after else _CLOSES
        pattern = f"{opens}{_spaced(before)}({_spaced(name)}){_spaced(after)}{closes}"
    else:
        name, pattern = words, f"{_OPENS}({_spaced(words)}{_GENITIVE}){_CLOSES}"
    claims = [
        _Claim(*found.span(1), tag, role, referent or name, (bool(context), len(found[1]), found[1] == name))
        for found in re.finditer(pattern, text)
    ]
    if not claims:
        raise ValueError("not in the text as whole words")
    return claims


def _spaced(words: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", words)))


def _settle(claims: list[_Claim], passage: Passage) -> None:
    taken: set[int] = set()
    kept = []
    # Of two lines for the same words, the later stands.
    for claim in sorted(claims, key=lambda claim: claim.rank)[::-1]:
        if taken.isdisjoint(range(claim.start, claim.end)):
            taken.update(range(claim.start, claim.end))
            kept.append(claim)
    kept.sort(key=lambda claim: claim.start)
    referents: dict[str, int] = {}
    passage.doubtful = [(claim.start, claim.end) for claim in kept if claim.tag == DOUBTFUL]
    passage.mentions = [
        (claim.start, claim.end, claim.tag, claim.role, referents.setdefault(claim.referent, len(referents)))
        for claim in kept
        if claim.tag in TAGS
    ]
