"""Cuts a time or a measure into pieces, and says what each may mean. The words are in grammars/LANG/values/."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nomen.errors import NomenError
from nomen.linking.data_files import grammar_files, read_toml
from nomen.storage.cache import cached
from nomen.storage.resources import shown
from nomen.text.keys import Spelling, key_of
from nomen.text.language import Language

# A word's meanings by kind, such as {"month": "5"}. Digits have the kind `digits`, and an unknown word has none.
Piece = dict[str, str]

_TOKEN = re.compile(
    r"""(?P<date>\d{4}([-./])\d\d?\2\d\d?(?!\d)|\d\d?([-./])\d\d?\3(?:\d{4}|\d\d)(?![\d:.])
            |\d\d?\.\ ?\d\d?\.\ ?\d{4}|\d\d?/\d\d?(?:\ ?-|\ )(?:\d{4}|\d\d(?![\d:./])))
        |(?P<ratio>\d\d?(?:/|\ /\ )\d\d?(?!\d))
        |(?P<digits>(?:\d{1,3}(?:\ \d{3})+(?!\d)|\d+)(?:[.,:']\d+)*)(?:(?P<dot>\.)|,[-–]+(?!\d))?
        |(?P<word>[^\W\d_]+(?:(?<=m)[23](?!\d))?|[^\s.,()])""",
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑", "-") | {"’": "'", "⁄": "/", "\u00ad": ""} | {fraction: f" {fraction}" for fraction in "½¼¾⅓⅔"}
)
_BROKEN_AT_LINE_END = re.compile(r"(?<=[^\W\d])[-¬]\r?\n\s*(?=[^\W\d])")
_ENDINGS = re.compile(r"(.*)\((.*)\)")
_LONGEST_PHRASE = 4  # tokens
_LONGEST_WORD = 80
_NUMERIC = {"digits", "number", "scale"}
_MAY_END_A_RANGE = {*_NUMERIC, "month", "weekday", "ordinal"}


class Words:
    """A language's words for times and measures, on top of those of the languages that it builds on."""

    def __init__(self, language: Language, files: list[Path]) -> None:
        self.settings: dict[str, Any] = {}
        self._meanings: dict[str, Piece] = {}
        # The entries of several tokens, which match with or without their spaces and full stops.
        self._phrases: set[str] = set()
        self._phrase_starts: set[str] = set()
        for path in files:
            self._read(path)
        self._fold = Spelling(language.spelling).fold
        self._folded = {self._fold(key): piece for key, piece in self._meanings.items()} | self._meanings
        self._joints = sorted({joint.strip(":'-") for joint in language.genitive + language.compound_links} - {""})
        self._has_ordinal_dot = language.ordinal_dot

    def _read(self, path: Path) -> None:
        tables = read_toml(path)
        try:
            self.settings |= tables.pop("settings", {})
            for kind, table in tables.items():
                for meaning, words in table.items() if isinstance(table, dict) else [(kind, table)]:
                    for entry in _entries(words):
                        key = entry.replace(" ", "")
                        self._meanings.setdefault(key, {})[kind] = meaning
                        if not entry.isalnum():
                            self._phrases.add(key)
                            self._phrase_starts.add(next(_TOKEN.finditer(entry.lower()))[0])
        except (AttributeError, StopIteration) as error:
            raise NomenError(f"not a table of words: {error}", shown(path)) from None

    def meanings(self, word: str) -> Piece:
        return self._meanings.get(word.lower(), {})

    def pieces(self, text: str) -> list[Piece]:
        if text.isascii() and text.isdecimal():
            return [{"digits": text}]
        plain = unicodedata.normalize("NFKC", _BROKEN_AT_LINE_END.sub("", text).translate(_PLAIN)).translate(_PLAIN)
        tokens, pieces = list(_TOKEN.finditer(" ".join(plain.split()))), list[Piece]()
        at = 0
        while at < len(tokens):
            token, length = tokens[at], 1
            if token["word"]:
                found, length = self._phrase(tokens[at : at + _LONGEST_PHRASE])
                if _is_joined_to_number(pieces, tokens[:at], token) and _MAY_END_A_RANGE.isdisjoint(found[0]):
                    pieces.pop()
                pieces += found
            elif token["digits"]:
                pieces.append({"digits": token["digits"]})
                pieces += [{"ordinal_ending": "."}] if token["dot"] and self._has_ordinal_dot else []
            else:
                pieces.append({str(token.lastgroup): token[0]})
            at += length
        return pieces

    def _phrase(self, tokens: list[re.Match[str]]) -> tuple[list[Piece], int]:
        """The pieces of the longest phrase that the tokens begin with, and its number of tokens."""
        written = [token[0] for token in tokens]
        for length in range(len(tokens), 1, -1) if written[0].lower() in self._phrase_starts else ():
            phrase = "".join(written[:length])
            stems = (phrase.lower().removesuffix(joint) for joint in self._joints if written[length - 1] != joint)
            # Mb/s is not MB/s, so an entry with a capital matches only so.
            for key in (phrase, phrase.lower(), *stems):
                if key in self._phrases:
                    return [self._meanings[key]], length
        key = key_of(written[0])[:_LONGEST_WORD]
        if key in self._meanings:
            return [self._meanings[key]], 1
        return self._parts(key, self._meanings) or self._parts(self._fold(key), self._folded) or [{}], 1

    def _parts(self, word: str, meanings: dict[str, Piece]) -> list[Piece] | None:
        """A compound in the fewest known parts: tjugo|två|åriga, måndag|s|kvällen."""
        from_here: dict[int, list[Piece]] = {len(word): []}
        for start in reversed(range(len(word))):
            ways = [
                [meanings[word[start:end]], *rest]
                for end, rest in from_here.items()
                if end - start > 1 and word[start:end] in meanings
            ]
            for joint in self._joints:
                if start and word.startswith(joint, start) and start + len(joint) in from_here:
                    ways.append([_JOINT, *from_here[start + len(joint)]])
            if ways:
                from_here[start] = min(ways, key=len)
        return [piece for piece in from_here[0] if piece is not _JOINT] if 0 in from_here else None


_JOINT: Piece = {}


def load_words(language: Language) -> Words:
    files = grammar_files(language, "values/*.toml")
    return cached("value-words", [Path(__file__), *files], language, lambda: Words(language, files))


def _is_joined_to_number(pieces: list[Piece], before: list[re.Match[str]], word: re.Match[str]) -> bool:
    """As in 1960-talet and 8:e, where the sign means nothing."""
    is_joined = len(pieces) > 1 and before[-1][0] in "-:" and before[-1].end() == word.start()
    return is_joined and not _NUMERIC.isdisjoint(pieces[-2])


def _entries(words: str) -> Iterator[str]:
    """`f.Kr., dag(en|ar)` gives f Kr, dag, dagen and dagar."""
    for entry in words.split(","):
        entry = unicodedata.normalize("NFKC", " ".join(entry.replace(".", " ").split()))
        if inflected := _ENDINGS.fullmatch(entry):
            yield from (inflected[1] + ending for ending in ("", *inflected[2].split("|")))
        elif entry:
            yield entry
