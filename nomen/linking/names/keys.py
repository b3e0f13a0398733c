"""A name as it would be written on one line, and the keys by which its spellings are one."""

import re
from functools import lru_cache

from nomen.engine.grouping import Name
from nomen.linking.names.customs import Customs
from nomen.text.keys import Spelling, tidy
from nomen.text.language import Language
from nomen.text.letters import PLAIN, SMALL
from nomen.text.tokens import BOUNDARY, Tokeniser

_SPACED_OUT = re.compile(rf"\b\w(?: [{SMALL}]\b){{2,}}")
_IS_PLAIN = re.compile(f"[{PLAIN}]++(?: [{PLAIN}]{{2,}}+)*+").fullmatch
_MAY_BE_BROKEN = re.compile(r"[-¬=⸗\u00ad]\s")
_WORD = re.compile(r"[^\W_]+(?:[-':/][^\W_]+)*|[&+#]")
# The number of a law, and the like.
_NUMBER_IN_BRACKETS = re.compile(r"\([\d\W]+\)(?=.*\w)")
# Among shorter names, the loose spelling would bring different places together.
_SHORTEST_LOOSE_PLACE = 5
_SHORTEST_ADJECTIVE = 3
_LONGEST_ACRONYM = 4
_MAX_WORDS = 50_000


def words_of(name: str) -> list[str]:
    """In small letters, with no stops or commas."""
    small = name.lower()
    if _IS_PLAIN(small):
        return small.split(" ")
    return _WORD.findall(_NUMBER_IN_BRACKETS.sub("", small) if "(" in small else small) or [small]


class Keys:
    def __init__(self, language: Language, customs: Customs) -> None:
        self._customs = customs
        self._tokens = Tokeniser(language).spaced_tokens
        self._fold = Spelling(language.spelling).fold
        self._fold_place = Spelling(customs.place_spelling).fold
        self._legal_forms = frozenset(customs.legal_forms)
        self._adjective = re.compile(rf"(?<=\w{{{_SHORTEST_ADJECTIVE}}})(?:{'|'.join(customs.adjective_endings)})$")
        self._of_word = lru_cache(_MAX_WORDS)(self._key)

    def on_one_line(self, text: str) -> str:
        """With single spaces, and with a word that was hyphenated at a line end or letter-spaced joined."""
        if _IS_PLAIN(text):
            return text
        text = _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), text)
        if not _MAY_BE_BROKEN.search(text):
            return " ".join(map(tidy, text.split()))
        tokens = self._tokens(text + BOUNDARY)[:-1]
        return "".join(" " * token[0].isspace() + tidy(token.strip()) for token in tokens if token.strip()).strip()

    def of_words(self, words: list[str], type_: str) -> Name:
        """A person keeps every word. Other things lose their article and legal form, and their adjectives' endings."""
        if type_ != "PRS" and len(words) > 1:
            words = words[words[0] in self._customs.articles :]
            if type_ == "ORG":
                words = [word for word in words if word not in self._legal_forms] or words
            if self._customs.adjective_endings:
                words = [*(self._adjective.sub("", word) for word in words[:-1]), words[-1]]
        return tuple([self._of_word(word, type_) for word in words])

    def of(self, name: str, type_: str) -> str:
        return joined(self.of_words(words_of(name), type_), type_)

    def _key(self, word: str, type_: str) -> str:
        usual = self._customs.same_words.get(word, word)
        # An initial has no spelling, and nor has an acronym: CTH is not KTH.
        if len(usual) > (1 if type_ in ("PRS", "LOC") else _LONGEST_ACRONYM):
            usual = self._fold(usual)
        if type_ == "LOC" and len(usual) >= _SHORTEST_LOOSE_PLACE:
            usual = self._fold_place(usual)
        return usual.replace("-", "") or word


def joined(words: Name, type_: str) -> str:
    """One key for Hong Kong and Hongkong. A person's words stay apart."""
    return " ".join(words) if type_ == "PRS" else "".join(words)
