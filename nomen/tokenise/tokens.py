"""Cuts text into tokens. Sentence boundaries are marked in it beforehand, and become tokens of their own."""

import re
from itertools import accumulate

from nomen.language import Language

BOUNDARY = "\x1e"

_LETTER = r"[\w\u0300-\u036f\u00ad\u200c\u2060]"
_SMALL = "[a-zß-öø-ÿſ]"
_LARGE = "[A-ZÀ-ÖØ-Þ]"
_SPACE = rf"[^\S{BOUNDARY}]"
_LINE_END = r"[ \t]*\r?\n[ \t]*"


class Tokeniser:
    def __init__(self, language: Language) -> None:
        hanging = "|".join(map(re.escape, language.after_hanging_hyphen)) or "(?!)"
        clitics = "".join(rf"(?i:{re.escape(clitic[:-1])})['’´`](?=\w) |" for clitic in language.clitics)
        self._split = re.compile(
            rf"""(
            {clitics}
            {_LETTER}++
            (?: (?=[-‐‑¬='’:&.,/@\r\n]) (?:                  # spares most words the tests below
                (?: [-‐‑'’]                                 # Upplands-Bro, O'Brien
                  | (?: (?:[-¬=]|(?<=\u00ad)) {_LINE_END} | (?<={_SMALL})[-¬=][ ](?={_SMALL}) )
                    (?!(?:{hanging})\b)                     # a word split at a line end, or at what was one
                  | (?<={_SMALL})=(?=[^\W\d])                # the hyphen of Fraktur type
                  | :(?={_SMALL}{{1,5}}\b|S\b)              # SVT:s, S:t
                  | (?<=\d)[.,:/](?=\d)                     # 3,5 and 2019/20:1
                  | (?<={_LARGE})&(?={_LARGE})              # H&M
                  | (?<=\b{_LARGE})(?:\.-?|/)(?={_LARGE}\b) # K.-G., M/S
                  | \.(?={_SMALL}) | @                      # bl.a., addresses
                ) {_LETTER}++
              | :// [^\s<>"]* [\w/] | (?<=\.com|\.org|\.net)/ [^\s<>"]* [\w/]
            ) )*+
            (?: \.(?={_SPACE}|[,:;]) | (?<=\b{_LARGE})\.(?={_LARGE})   # a stop that ends no sentence is the word's
              | -(?={_SPACE}|,) )?                          # the first half of "Frihets- och ..."
            | {BOUNDARY} | \.{{2,}} | [^\s\ufeff\u200b\u200d\ufe0f]
            )""",
            re.VERBOSE,
        ).split

    def tokens(self, marked: str) -> list[str]:
        return self._split(marked)[1::2]

    def tokens_and_edges(self, marked: str, offset: int = 0) -> tuple[list[str], list[int]]:
        """The tokens, and their offsets: token i runs from `edges[2 * i]` to `edges[2 * i + 1]`."""
        pieces = self._split(marked)
        edges = list(accumulate(map(len, pieces), initial=offset))
        return pieces[1::2], edges[1:-1]
