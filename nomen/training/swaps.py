"""Swaps the names in a sentence for others of their kind, so that the network learns from context and shape."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

from nomen.core.tags import USUAL_TAGS
from nomen.lists.entries import parse_list
from nomen.neural.senses import Sense
from nomen.storage.resources import GAZETTEERS
from nomen.text.language import language_codes, load_language
from nomen.training.examples import Example, Mention

_FROM_CORPORA = 0.4
_KEEPING_SUBTYPE = 0.8
# From this strength on, a list tells a name's subtype.
_TELLING = 60
_PERSON = USUAL_TAGS["PRS"]
_GIVEN, _SURNAME = "given", "surname"
_SIMPLE = re.compile(r"[\w' -]+")


class Pool:
    """A language's listed names by tag. Strong entries are drawn more often, and a long list does not drown a short."""

    def __init__(self, lang: str) -> None:
        layers = load_language(lang).layers if lang in language_codes() else {"common": 0, lang or "common": 0}
        self.names: dict[str, list[str]] = defaultdict(list)
        self.tags: dict[str, set[str]] = defaultdict(set)
        weights: dict[str, list[float]] = defaultdict(list)
        for path in (path for layer in layers for path in sorted((GAZETTEERS / layer).rglob("*.txt"))):
            for key, entries in _listed(path).items():
                self.names[key] += (name for name, _ in entries)
                weights[key] += (strength / len(entries) ** 0.5 for _, strength in entries)
                for name in (name for name, strength in entries if strength >= _TELLING):
                    self.tags[name].add(_PERSON if key in (_GIVEN, _SURNAME) else key)
        self._weights = {key: list(accumulate(values)) for key, values in weights.items()}

    def weight(self, tag: str) -> float:
        return sum(self._weights[key][-1] for key in _keys(tag) if key in self._weights)

    def draw(self, tag: str, length: int, random: Random) -> list[str]:
        keys = [tag]
        if tag == _PERSON:
            givens = 1 + (random.random() < 0.1 * (length - 1))
            keys = [*[_GIVEN] * givens, _SURNAME] if length > 1 else [random.choice([_GIVEN, _SURNAME])]
        return " ".join(random.choices(self.names[key], cum_weights=self._weights[key])[0] for key in keys).split()


class Swapper:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._pools = {lang: Pool(lang) for lang in sorted({example.corpus.lang for example in examples})}
        endings = {ending for code in language_codes() for ending in load_language(code).genitive}
        self._endings = sorted(endings, key=lambda ending: (-len(ending), ending))
        self._last_words = {e.words[mention.end - 1] for e in examples for mention in e.mentions}
        # The corpora's own names, by their label's senses and by whether they have several words.
        met: dict[tuple[frozenset[str], bool], dict[str, None]] = defaultdict(dict)
        for example in examples:
            if example.corpus.names and example.corpus.shared >= 1 and not example.corpus.titles_inside:
                for mention in example.mentions:
                    name, _ = self._stem(example, mention)
                    met[_types(mention.senses), " " in name][name] = None
        self._met = {key: list(names) for key, names in met.items()}

    def names(self) -> Iterator[str]:
        return (name for pool in self._pools.values() for names in pool.names.values() for name in names)

    def with_subtypes(self, example: Example) -> Example:
        """Narrows each mention's senses to those that the lists know its name by."""
        mentions = []
        for mention in example.mentions:
            tags = self._pools[example.corpus.lang].tags.get(self._stem(example, mention)[0], ())
            listed = tuple(sense for sense in mention.senses if sense.tag in tags)
            types = {sense.type for sense in listed}
            # The lists tell the subtype, but only the corpus can rule out a type.
            others = tuple(sense for sense in mention.senses if sense.type not in types)
            mentions.append(mention._replace(senses=listed + others))
        return replace(example, mentions=mentions)

    def swap(self, example: Example, random: Random) -> Example:
        words: list[str] = []
        mentions, done = [], 0
        for mention in example.mentions:
            words += example.words[done : mention.start]
            name, senses = self._other(example, mention, random)
            mentions.append(Mention(len(words), len(words) + len(name), mention.label, senses))
            words += name
            done = mention.end
        return replace(example, words=words + example.words[done:], mentions=mentions)

    def _other(self, example: Example, mention: Mention, random: Random) -> tuple[list[str], tuple[Sense, ...]]:
        words, pool = example.words[mention.start : mention.end], self._pools[example.corpus.lang]
        old, ending = self._stem(example, mention)
        senses = [sense for sense in mention.senses if sense.own_label and pool.weight(sense.tag)]
        may_have_title = example.corpus.titles_inside and len(words) > 1 and "PRS" in _types(senses)
        if not senses or may_have_title or random.random() < 0.2:
            return words, mention.senses
        listed = [sense for sense in senses if sense.tag in pool.tags.get(old, ())]
        listed = listed if random.random() < _KEEPING_SUBTYPE or any(sense.role for sense in listed) else []
        met = self._met.get((_types(mention.senses), len(words) > 1))
        if met and random.random() < _FROM_CORPORA and (not listed or listed[0].tag == _PERSON):
            name, kept = random.choice(met).split(), mention.senses
        else:
            choices = listed or [sense for sense in senses if not sense.role] or senses
            tag = random.choices(choices, [pool.weight(sense.tag) for sense in choices])[0].tag
            name, kept = pool.draw(tag, len(words), random), tuple(sense for sense in senses if sense.tag == tag)
        if ending and not name[-1].endswith(ending[-1]):
            name[-1] += ending if name[-1].isupper() == old.isupper() else ending[-1]
        if mention.start == 0:
            name[0] = name[0][0].upper() + name[0][1:]
        return name, kept

    def _stem(self, example: Example, mention: Mention) -> tuple[str, str]:
        """The name without its genitive ending, and that ending."""
        name, last = " ".join(example.words[mention.start : mention.end]), example.words[mention.end - 1]
        for ending in self._endings:
            stem = last.removesuffix(ending)
            if stem != last and (stem in self._last_words or stem in self._pools[example.corpus.lang].tags):
                return name.removesuffix(ending), ending
        return name, ""


def _types(senses: Iterable[Sense]) -> frozenset[str]:
    return frozenset(sense.own_label for sense in senses)


def _keys(tag: str) -> tuple[str, ...]:
    return (_GIVEN, _SURNAME) if tag == _PERSON else (tag,)


@cache
def _listed(path: Path) -> dict[str, list[tuple[str, int]]]:
    text = path.read_text("utf-8")
    found: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for name, section, _ in parse_list(text.splitlines() if "# tag:" in text else (), str(path)):
        if section.tag == _PERSON and " " not in name and _SIMPLE.fullmatch(name):
            for key in [key for key in (_GIVEN, _SURNAME) if key in section.classes] or (_GIVEN, _SURNAME):
                found[key].append((name, section.strength))
        elif section.tag and _SIMPLE.fullmatch(name):
            found[section.tag].append((name, section.strength))
    return found
