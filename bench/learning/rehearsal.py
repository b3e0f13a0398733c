"""Writes a language's rehearsal: common words, strung together so that they take the rules' most common steps.

`python -m bench.learning.rehearsal LANG` makes it.
It is no text. Each word is drawn by itself, from those that the rules cannot tell apart.
"""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from operator import getitem

import click

from bench.learning.raw import corpus_documents, raw_texts
from bench.varied_text import is_rehearsed, pieces_of
from nomen.core.features import CASELESS
from nomen.rules.automaton import Automaton
from nomen.rules.loading import load_grammar
from nomen.rules.states import Letter
from nomen.storage.resources import GRAMMARS
from nomen.tagger import Tagger
from nomen.text.language import language_codes

# A rarer word may be a private person's name, and would seldom be of use.
_FEWEST_DOCUMENTS = 3
# So many make the first run three seconds longer. More gained nothing, since the result takes longer to load.
_STEPS, _WORDS = 60_000, 45_000
_CHARACTERS_OF_A_SOURCE = 1_800_000
_CHARACTERS_OF_A_TEXT = 3_000
_SENTENCES_A_LINE = 20
_LONGEST_WALK = 48
_WORDS_A_LINE = 240
_HEADER = """\
# Common words in an order that means nothing. A tagger rehearses on them once, and they change no tag.
# source: counted in the text that gazetteers/README.md names
# licence: Apache-2.0
"""

# A state's number, and a letter.
Step = tuple[int, Letter]


@click.command()
@click.argument("lang", type=click.Choice(language_codes()))
def command(lang: str) -> None:
    """Write grammars/LANG/rehearsal.tsv, from text that is never timed."""
    lines = rehearsal(Usage(Tagger(lang), _texts(lang)))
    (GRAMMARS / lang / "rehearsal.tsv").write_text(_HEADER + "".join(f"{line}\n" for line in lines), "utf-8")


def _texts(lang: str) -> Iterator[str]:
    """A like share of each source. The train splits are mostly single sentences, so those are joined."""
    by_source: defaultdict[str, list[str]] = defaultdict(list)
    for source, number, text in raw_texts(lang):
        by_source[source] += pieces_of(text) if is_rehearsed(number) else []
    labelled = "\n".join(document.text for document in corpus_documents(lang))
    for pieces in (*by_source.values(), list(pieces_of(labelled, _CHARACTERS_OF_A_TEXT))):
        random.Random(0).shuffle(pieces)
        sizes = accumulate(map(len, pieces))
        yield from (piece for piece, size in zip(pieces, sizes, strict=True) if size <= _CHARACTERS_OF_A_SOURCE)


class Usage:
    """In how many documents each word stands, and each step is taken."""

    def __init__(self, tagger: Tagger, texts: Iterable[str]) -> None:
        grammar = load_grammar(tagger.language, None, [], tagger.lists.classes, tagger.tags)
        self._automaton = automaton = Automaton(grammar.graphs["grammar"])
        self.words: Counter[tuple[str, Letter]] = Counter()
        self.steps: Counter[Step] = Counter()
        self.leads_to: dict[Step, int] = {}
        for text in texts:
            analysis = tagger.gather_evidence(text)
            letters = automaton.letters.spell(analysis.symbols, ())
            states = list(map(id, accumulate(letters, getitem, initial=automaton.states.start)))
            cased = [token for token, symbol in enumerate(analysis.symbols) if CASELESS not in symbol.plain]
            self.words.update(dict.fromkeys([(analysis.words[token].text, letters[token]) for token in cased], 1))
            steps = {(states[token], letters[token]): states[token + 1] for token in cased}
            self.steps.update(steps.keys())
            self.leads_to |= steps
            self.edge, self.opening = letters[0], states[1]


def rehearsal(usage: Usage) -> Iterator[str]:
    """Lines of sentences with tabs between, and then the common words that found no place in those."""
    common = [pair for pair, count in usage.words.most_common(_WORDS) if count >= _FEWEST_DOCUMENTS]
    commonest = {letter: word for word, letter in reversed(common)}
    unused: defaultdict[Letter, deque[str]] = defaultdict(deque)
    for word, letter in common:
        unused[letter].append(word)
    taken = [step for step, _ in usage.steps.most_common(_STEPS) if step[1] in commonest and step[1] is not usage.edge]
    sentences = (
        " ".join(unused[letter].popleft() if unused[letter] else commonest[letter] for letter in walk)
        for walk in _walks(taken, usage)
    )
    yield from _lines(sentences, "\t", _SENTENCES_A_LINE)
    left = sorted({word for own in unused.values() for word in own})
    # A line with no capital would be read as one with no case.
    yield from (f"A, {line}" for line in _lines(iter(left), ", ", _WORDS_A_LINE))


def _walks(steps: list[Step], usage: Usage) -> Iterator[list[Letter]]:
    """Ways from the start of a sentence that between them take every step, and few of them twice."""
    onward: defaultdict[int, list[Letter]] = defaultdict(list)
    for state, letter in steps:
        onward[state].append(letter)
    waiting = {state: letters[::-1] for state, letters in onward.items()}
    way_to: dict[int, list[Letter]] = {usage.opening: []}
    for state in (queue := [usage.opening]):
        for letter in onward[state]:
            if (following := usage.leads_to[state, letter]) not in way_to:
                way_to[following] = [*way_to[state], letter]
                queue.append(following)
    for goal, way in way_to.items():
        while waiting.get(goal):
            state, walk = goal, list(way)
            while len(walk) < len(way) + _LONGEST_WALK:
                detours = (letter for letter in onward[state] if waiting.get(usage.leads_to[state, letter]))
                if (chosen := waiting[state].pop() if waiting.get(state) else next(detours, None)) is None:
                    break
                walk.append(chosen)
                state = usage.leads_to[state, chosen]
            yield walk


def _lines(items: Iterator[str], separator: str, length: int) -> Iterator[str]:
    return iter(lambda: separator.join(islice(items, length)), "")


if __name__ == "__main__":
    command()
