"""A name without its ending. Whether a last s is a genitive's is weighed from the lists, the text and the letters."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nomen.core import features as f
from nomen.core.document import Entity
from nomen.linking.names.agreement import in_nominative
from nomen.linking.names.customs import WOMAN, Customs
from nomen.linking.names.keys import Keys
from nomen.linking.names.listed import USERS_STRENGTH, Listed
from nomen.text.language import Language

# The weights are log-odds for a genitive.
_CERTAIN = 20.0
_BY_TYPE = {"PRS": 0.0, "LOC": -0.5, "ORG": -0.5, "EVN": -1.0}
_OF_OTHER_TYPES = -2.0
_STRENGTH_A_STEP = 15
_WELL_KNOWN = 65
_BARE_IN_TEXT = 4.0
_IRREGULAR = 2.0
_BY_LETTERS = -2.5
# At these odds or lower, its twin in the same text is someone else.
_A_NAME_ITSELF = -2.75
_BEFORE_A_NOUN, _BEFORE_NO_NOUN = 1.5, -2.5
_NEXT = re.compile(r"\s*[\"”“„«»]?([^\W_]+|\S)")
_WORDS = re.compile(r"[\W_](?=[^\W_])")
_MAX_REMEMBERED = 30_000


class Ending(NamedTuple):
    """What can be told from a mention's letters alone."""

    whole: str
    # The same less what may be an ending, and the odds that it is one.
    bare: str = ""
    odds: float = 0.0


class BaseForms:
    def __init__(self, language: Language, customs: Customs, keys: Keys, listed: Listed) -> None:
        self._customs, self._keys, self._listed = customs, keys, listed
        self._marked = tuple(ending for ending in language.genitive if not ending.isalpha())
        self._plain = tuple(ending for ending in language.genitive if ending.isalpha())
        self._last_letters = {word[-1] for word in (*language.genitive, *customs.further_genitives, *customs.irregular)}
        self._own_endings = tuple(customs.own_endings)
        self._genitive_endings = tuple(customs.genitive_endings)
        self._endings = lru_cache(_MAX_REMEMBERED)(self._ending)
        self._of_next = lru_cache(_MAX_REMEMBERED)(self._by_next_word)

    def __call__(self, entities: Sequence[Entity], text: str) -> list[str]:
        endings = [self._endings(entity.text, entity.type) for entity in entities]
        bases = [ending.whole for ending in endings]
        doubtful: dict[Ending, list[int]] = defaultdict(list)
        for number, ending in enumerate(endings):
            if ending.bare:
                doubtful[ending].append(number)
        if doubtful:
            # Whole names, and their words, that the text has with no ending.
            seen = {ending.whole.lower() for ending in endings if not ending.bare}
            seen.update([word for name in seen if " " in name for word in name.split()])
            for ending, numbers in doubtful.items():
                contexts = [self._by_context(entities[number], text) for number in numbers]
                if ending.odds + _by_document(ending, contexts, seen) > 0:
                    for number in numbers:
                        bases[number] = ending.bare
        return self._without_old_cases(entities, bases) if self._customs.old_cases else bases

    def _without_old_cases(self, entities: Sequence[Entity], bases: list[str]) -> list[str]:
        """Lydiens and Lydien are Lydia, in a document that has a woman of that name."""
        women = [entity.text for entity in entities if self._customs.genders.get(entity.text.lower()) == WOMAN]
        plain = {
            name.removesuffix(own) + ending: name
            for name in dict.fromkeys(women)
            for ending, own in self._customs.old_cases
            if name.endswith(own)
        }
        return [plain.get(e.text, base) if e.type == "PRS" else base for e, base in zip(entities, bases, strict=True)]

    def _ending(self, text: str, type_: str) -> Ending:
        whole = self._keys.on_one_line(text) or text
        if not self._customs.nominative and whole[-1].lower() not in self._last_letters:
            return Ending(whole)
        irregular, last = self._customs.irregular, whole.rpartition(" ")[2]
        if last in irregular:
            # Kristi is a woman's name too, so the context has a say.
            return Ending(whole, " ".join(irregular.get(word, word) for word in whole.split(" ")), _IRREGULAR)
        small = whole.lower()
        if small.endswith(self._marked):
            cut = next(len(ending) for ending in self._marked if small.endswith(ending))
            bare = whole[:-cut].rstrip()
            is_own = self._listed.strength(small, type_) > self._listed.strength(bare.lower(), type_)
            return Ending(self._agreeing(whole if is_own or not bare else bare, type_))
        cuts = [len(ending) for ending in (*self._plain, *self._customs.further_genitives) if small.endswith(ending)]
        weighed = [(self._odds(whole, cut, type_), -cut) for cut in cuts if len(last) > cut + 1]
        if not weighed:
            return Ending(self._agreeing(whole, type_))
        odds, cut = max(weighed)
        return Ending(self._agreeing(whole, type_), self._agreeing(whole[:cut], type_), odds)

    def _odds(self, whole: str, cut: int, type_: str) -> float:
        listed, small = self._listed, whole.lower()
        own, bare = listed.strength(small, type_), listed.strength(small[:-cut], type_)
        last = _WORDS.split(whole)[-1]
        key = last.lower()
        if small[-cut:] not in self._plain:
            # The lists have such a form beside its name, and it is otherwise told by its noun.
            is_noun = type_ != "PRS" and not own and all("@noun" in listed.classes(w) for w in (key, key[:-cut]))
            is_listed = bare >= max(own + _STRENGTH_A_STEP * (type_ == "PRS"), _WELL_KNOWN)
            return bare / _STRENGTH_A_STEP if is_listed else -2 * _BY_LETTERS if is_noun else -_CERTAIN
        odds = _BY_TYPE.get(type_, _OF_OTHER_TYPES)
        if whole[-cut - 1].isupper() and whole[-1].islower():
            odds -= _BY_LETTERS
        elif whole[-1].isupper() and not bare:
            odds += _BY_LETTERS
        if max(own, bare) >= _WELL_KNOWN:
            # A well-known name keeps its s, though it has a twin without: Andreas. Peters is more often Peter's.
            is_preferred = own > bare or own == USERS_STRENGTH or (type_ == "PRS" and listed.is_given_name(small))
            if own >= _WELL_KNOWN and is_preferred:
                return min(odds + (bare - own) / _STRENGTH_A_STEP + _BY_LETTERS, _A_NAME_ITSELF)
            return odds + (bare - own) / _STRENGTH_A_STEP - _BY_LETTERS * (type_ != "PRS")
        odds += (bare - own) / _STRENGTH_A_STEP / 2
        if last != whole and last[0].isupper():
            own = listed.strength(key, type_)
            bare = listed.strength(key[:-cut], type_, unless=f.GIVEN * (type_ == "PRS"))
            odds += (bare - own) / _STRENGTH_A_STEP / 1.5 + _BY_LETTERS / 2 * (own >= _WELL_KNOWN)
        by_letters = self._by_letters(key, cut) if bare < _WELL_KNOWN else 0
        return odds + (by_letters / 2 if by_letters < 0 and bare > own else by_letters)

    def _by_letters(self, word: str, cut: int) -> float:
        own, bare = self._listed.classes(word), self._listed.classes(word[:-cut])
        if word.endswith(self._own_endings) and not word.endswith(self._genitive_endings):
            return _BY_LETTERS
        if f.COMMON in bare or (not own and self._listed.is_compound(word[:-cut])):
            return -_BY_LETTERS * ("@english" not in own)
        if word.endswith(self._genitive_endings):
            return -_BY_LETTERS / 2
        return _BY_LETTERS * (not own.isdisjoint((f.COMMON, "@english")))

    def _by_context(self, entity: Entity, text: str) -> float:
        if before := self._customs.before_genitives:
            words = text[max(entity.start - 12, 0) : entity.start].lower().split()
            if words and words[-1] in before:
                return 2 * _BEFORE_A_NOUN
        following = _NEXT.match(text, entity.end)
        odds = self._of_next(following[1] if following else "")
        return odds / 3 if odds < 0 and self._customs.genitive_follows_noun else odds

    def _by_next_word(self, word: str) -> float:
        if not word.isalnum():
            return _BEFORE_NO_NOUN
        key = word.lower()
        if key in self._customs.after_genitives:
            return 0
        classes = self._listed.classes(key)
        if "@adjective" not in classes and not classes.isdisjoint((f.FUNCTION_WORD, "@finite_verb")):
            return _BEFORE_NO_NOUN
        return _BEFORE_A_NOUN if word.islower() or f.COMMON in classes else _BEFORE_A_NOUN / 2

    def _agreeing(self, name: str, type_: str) -> str:
        return in_nominative(name, type_, self._customs, self._listed)


def _by_document(ending: Ending, contexts: list[float], seen: set[str]) -> float:
    """A name that ends in s stands before nouns too, so the mentions that do not are those that tell."""
    bare = ending.bare.lower()
    is_seen = bare in seen or bare.rpartition(" ")[2] in seen
    against = sum(context < 0 for context in contexts)
    by_contexts = min(contexts) * min(against, 3) ** 0.5 if 4 * against >= len(contexts) else max(contexts)
    return by_contexts + _BARE_IN_TEXT * (is_seen and ending.odds > _A_NAME_ITSELF)
