"""What the words around a person's mention say of who it is: a title, a word of kinship, or a pronoun after it."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from nomen.linking.names.customs import ANY, FATHER, MAN, STATUSES, WOMAN, Customs
from nomen.linking.names.names import Mention
from nomen.text.language import Language

# In characters.
_BEFORE, _AFTER = 40, 100
# A pronoun that begins the next sentence more surely goes back to the name.
_AT_A_START = 2
_OPENERS = '"”“„«»‹›‚‘’(–—-'
_GENDERS = {MAN: MAN, FATHER: MAN, WOMAN: WOMAN} | dict.fromkeys(STATUSES, WOMAN)


class Passage(NamedTuple):
    """A document's text, and where each mention of a person starts in it."""

    text: str
    starts: list[int]


class Clues:
    def __init__(self, language: Language, customs: Customs) -> None:
        self._customs, self._has_capitals = customs, language.capital_nouns
        self._pronoun = re.compile(rf"\b(?:{'|'.join(customs.pronouns) or '(?!)'})\b", re.IGNORECASE).search

    def title(self, mention: Mention, text: str) -> tuple[str, str]:
        """The title before it, and what that means. In "herr doktor Berg" the first says more."""
        entity, named = mention
        titles, words = self._customs.titles, _words_before(entity.start, text)
        word, earlier, *_ = *([named.title] if named.title else []), *words, "", ""
        if word not in titles:
            return "", ""
        if titles[word] == ANY and earlier in titles:
            word = earlier
        usual = self._customs.same_words.get(word.rstrip("."), word)
        return usual.capitalize() if self._has_capitals else usual, titles[word]

    def kinship(self, mention: Mention, text: str) -> str:
        """The meaning of the word by which it comes as someone's sister or brother, if it does."""
        words = _words_before(mention[0].start, text)
        return self._customs.kin.get(words[0].rstrip(","), "") if words else ""

    def pronouns(self, mentions: list[Mention], passage: Passage) -> Counter[str]:
        """Votes by gender, from the first pronoun after each mention and before the next person's."""
        (text, starts), votes = passage, Counter[str]()
        for entity, named in mentions:
            following = bisect_right(starts, entity.start)
            end = min([*starts[following : following + 1], entity.end + _AFTER])
            # A genitive is no subject, so a pronoun seldom goes back to one.
            found = len(entity.text) <= len(named.base) and self._pronoun(text, entity.end, end)
            if found and (gender := self._customs.pronouns.get(found[0].lower())) in (MAN, WOMAN):
                votes[gender] += _AT_A_START if found[0][0].isupper() else 1
        return votes


def gender_of(meaning: str) -> str:
    return _GENDERS.get(meaning, "")


def _words_before(start: int, text: str) -> list[str]:
    """The two nearest, from the name backwards."""
    return [word.lstrip(_OPENERS) for word in text[max(start - _BEFORE, 0) : start].lower().split()[:-3:-1]]
