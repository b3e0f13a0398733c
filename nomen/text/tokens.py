"""Cuts text into tokens. Sentence boundaries are marked in it beforehand, and become tokens of their own."""

import re
from collections.abc import Callable

from nomen.text import letters
from nomen.text.language import Language

BOUNDARY = "\x1e"
# Stands for the spaces inside a letter-spaced word.
JOINER = "\u2060"
# White space, and marks of no width that belong to no token.
SPACES = (
    " \n\r\t\f\v\x1c\x1d\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff\u200b\u200d\ufe0f"
)
DASHES = ("-", "–")
RAISED_DIGITS = "⁰¹²³⁴-⁹"
# A footnote's number, raised or in square brackets.
FOOTNOTE = rf"⁽?[{RAISED_DIGITS}]++(?:[,˒][{RAISED_DIGITS}]++)*+[⁾]?|\[\d{{1,3}}\]"
_AT = r"(?:@|\(at\)|\[at\])"
# What makes a stretch without spaces a web or e-mail address.
ADDRESS = rf"\w{_AT}\w|://|\b(?i:www)\."

_LETTERS = rf"(?:[^\W{RAISED_DIGITS}]++|[\u0300-\u036f\u00ad\u200c{JOINER}])++"
_SMALL = f"[{letters.SMALL}]"
_LARGE = f"[{letters.LARGE}]"
_SPACE = rf"[^\S{BOUNDARY}]"
_LINE_END = r"[ \t]*\r?\n[ \t]*"
_PATH = r"""[^\s<>"|]* [\w/]"""


class Tokeniser:
    def __init__(self, language: Language) -> None:
        hanging = "|".join(map(re.escape, language.after_hanging_hyphen)) or "(?!)"
        clitics = "".join(rf"(?i:{re.escape(clitic[:-1])})['’´`](?=[\w ]) |" for clitic in language.clitics)
        # Each token comes with the space before it, so that lengths add up to offsets. The usual ones come first.
        self.spaced_tokens: Callable[[str], list[str]] = re.compile(
            rf"""[ ][{letters.PLAIN}]++(?=[ ](?!\.[ ])|,[ ]|\.{BOUNDARY}) | , | \.(?={BOUNDARY}) | {BOUNDARY}
            | [{SPACES}]*+ (?:
            {clitics}
            {_LETTERS}
            (?: (?=[-‐‑¬=⸗'’‘´`:&.,/+@(\[²³\r\n]) (?:        # spares most words the tests below
                (?: [-‐‑⸗'’‘´`]                             # Upplands-Bro, O'Brien
                  | (?: (?:[-¬=⸗]|(?<=\u00ad)) {_LINE_END} | (?<={_SMALL})[-¬=⸗][ ](?={_SMALL}) )
                    (?!(?:{hanging})\b)                     # a word split at a line end, or at what was one
                  | (?<={_SMALL})[=¬](?=[^\W\d])             # the hyphen of Fraktur type, and what was a line end
                  | ⸗[ ](?={_LARGE})                         # Neu⸗ Guinea
                  | :(?={_SMALL}{{1,5}}\b|S\b)              # SVT:s, S:t
                  | (?<=\d)[.,:/](?=\d)                     # 3,5 and 2019/20:1
                  | (?<={_LARGE})&(?={_LARGE})              # H&M
                  | (?<=\b{_LARGE})(?:\.-?|/)(?={_LARGE}\b) # K.-G., M/S
                  | \.(?={_SMALL}) | [.+](?=[\w.+-]{{1,64}}{_AT}\w)   # bl.a., and addresses
                  | (?<={_LARGE}{{2}})\.(?={_LARGE}{{2,3}}\b)     # ASP.NET
                ) {_LETTERS}
              | (?: {_AT} | (?<=\b(?i:www))\. ) \w++ (?:[-.]\w++)*+
              | :// {_PATH} | (?:(?<=\.[a-zA-Z]{{2}})|(?<=\.[a-zA-Z]{{3}}))/ {_PATH}
              | (?: (?<![^\W\d]m)(?<=m) | (?<![^\W\d][a-z]m)(?<=[a-z]m) ) [²³]   # the units m² and km²
            ) )*+
            (?: \.(?={_SPACE}|[,:;]|{_LARGE})               # a stop that ends no sentence is the word's,
              | [ ]\.(?=[ ])                                # also in text with spaces around its stops
              | [-⸗](?={_SPACE}|,) | ´ )?                   # "Frihets- och ...", and Anders´
            | {BOUNDARY} | \.{{2,}} | {FOOTNOTE} | \S
            )""",
            re.VERBOSE,
        ).findall

    def tokens(self, marked: str) -> list[str]:
        return [token.lstrip(SPACES) for token in self.spaced_tokens(marked + BOUNDARY)[:-1]]
