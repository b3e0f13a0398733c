"""What the words around a person's mention say of who it is: a title, a word of kinship, or a pronoun after it."""

import re
from collections import Counter
from collections.abc import Iterable

from nomen.linking.customs import MAN, STATUSES, WOMAN, Customs
from nomen.linking.names import Mention
from nomen.text.language import Language

_BEFORE = 40
_AFTER = 100
# A pronoun that begins the next sentence more surely goes back to the name.
_AT_A_START = 2


class Clues:
    def __init__(self, language: Language, customs: Customs) -> None:
        self._usual, self._has_capitals = customs.same_words, language.capital_nouns
        self._titles, self._kin, self._pronouns = customs.titles, customs.kin, customs.pronouns
        self._pronoun = re.compile(rf"\b(?:{'|'.join(customs.pronouns) or '(?!)'})\b", re.IGNORECASE).search

    def title(self, mention: Mention, text: str) -> tuple[str, str]:
        """The title before it, and what that means. An occupation may stand between, as in "herr doktor Berg"."""
        entity, named = mention
        words = [named.title] if named.title else _words_before(entity.start, text)
        for word in words[:1] if len(words) < 2 or self._titles.get(words[0]) != "any" else words[1::-1]:
            if meaning := self._titles.get(word):
                usual = self._usual.get(word.rstrip("."), word)
                return usual.capitalize() if self._has_capitals else usual, meaning
        return "", ""

    def kinship(self, mention: Mention, text: str) -> str:
        """Whether it comes as someone's sister or brother, and so as which."""
        words = _words_before(mention[0].start, text)
        return self._kin.get(words[0].rstrip(","), "") if words else ""

    def pronouns(self, stretches: Iterable[tuple[int, int]], text: str) -> Counter[str]:
        """The genders of the first pronoun in each stretch, which reaches from a mention to the next person's."""
        votes: Counter[str] = Counter()
        for start, end in stretches:
            found = self._pronoun(text, start, min(end, start + _AFTER))
            if found and (gender := self._pronouns.get(found[0].lower())) in (MAN, WOMAN):
                votes[gender] += _AT_A_START if found[0][0].isupper() else 1
        return votes


def gender_of(meaning: str) -> str:
    return WOMAN if meaning in STATUSES else meaning if meaning in (MAN, WOMAN) else ""


def _words_before(start: int, text: str) -> list[str]:
    """The two nearest, from the name backwards."""
    return [word.lstrip('"”“„«»(–—-') for word in text[max(start - _BEFORE, 0) : start].lower().split()[:-3:-1]]
