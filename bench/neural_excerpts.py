"""Excerpts of labelled documents for the network to learn from: much that is new in few words."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from bench.datasets import DATA
from bench.labelling.gold import gold_document, passages_of
from nomen.core.document import Document, Entity, Span
from nomen.core.tags import is_name_type
from nomen.corpora import read_corpus
from nomen.formats.segmenting import sentence_tokens

_GERMAN = ("de/reichsanzeiger/train/*", "de/sonar/train.*", "de/sturm/train.*")
# How often one name, or one capitalised word that is none, is worth an excerpt. These types are the scarce ones.
_REPEATS, _SCARCE = 2, {"ORG": 3, "EVN": 4, "OBJ": 4, "WRK": 4}
_WORDS_BEFORE, _WORDS_AFTER = 10, 8
# The share of the other sentences that is kept.
_PLAIN = 0.02

# A document, and the spans in it whose labels are in doubt.
Labelled = tuple[Document, Sequence[Span]]


def write_excerpts(folder: Path) -> None:
    """Swedish `train` is left out, so that the judge is fitted on some text that is new to the encoder."""
    parts = {
        lang: [(replace(gold_document(passage), lang=lang), passage.doubtful) for passage in passages_of(split, lang)]
        for lang, split in (("sv", "more"), ("nb", "train"), ("de", "train"))
    }
    documents = [each for pattern in _GERMAN for path in sorted(DATA.glob(pattern)) for each in read_corpus(path)]
    german = [(replace(each, lang="de"), [(e.start, e.end) for e in each.entities if not e.type]) for each in documents]
    folder.mkdir(parents=True, exist_ok=True)
    for name, labelled in (parts | {"de-public": german}).items():
        lines = [json.dumps(excerpt, ensure_ascii=False) + "\n" for excerpt in _excerpts(labelled)]
        (folder / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def _excerpts(labelled: Iterable[Labelled]) -> Iterator[dict[str, object]]:
    sentences = [
        (document, tokens)
        for document, doubtful in labelled
        for tokens in document.sentences or sentence_tokens(document)
        if tokens and not any(start < tokens[-1][1] and tokens[0][0] < end for start, end in doubtful)
    ]
    random = Random(1)
    random.shuffle(sentences)
    seen: Counter[tuple[str, str]] = Counter()
    for document, tokens in sentences:
        names = [e for e in document.entities if tokens[0][0] <= e.start < tokens[-1][1] and is_name_type(e.type)]
        lessons = [*names, *(_capitalised(document.text, tokens, names) if document.lang == "sv" else ())]
        new = [each for each in lessons if seen[each.text, each.type] < _SCARCE.get(each.type, _REPEATS)]
        if new or random.random() < _PLAIN:
            start, end = _around(new, tokens, names)
            seen.update((each.text, each.type) for each in lessons if start <= each.start < end)
            entities = [
                {"start": e.start - start, "end": e.end - start, "type": e.type, "subtype": e.subtype, "role": e.role}
                for e in names
                if start <= e.start and e.end <= end
            ]
            yield {"text": " ".join(document.text[start:end].split("\n")), "entities": entities}


def _capitalised(text: str, tokens: Sequence[Span], names: Sequence[Entity]) -> Iterator[Entity]:
    """The words after the first that have a capital and are no names."""
    for start, end in tokens[1:]:
        if text[start].isupper() and not any(name.start < end and start < name.end for name in names):
            yield Entity(start, end, text[start:end], "", "")


def _around(new: Sequence[Entity], tokens: Sequence[Span], names: Sequence[Entity]) -> Span:
    """The stretch of a sentence that has these, with some words on either side, and cuts no name."""
    inside = [n for n, (start, end) in enumerate(tokens) if any(e.start < end and start < e.end for e in new)] or [0]
    kept = tokens[max(0, inside[0] - _WORDS_BEFORE) : inside[-1] + 1 + _WORDS_AFTER]
    spans = [(kept[0][0], kept[-1][1])]
    spans += [(name.start, name.end) for name in names if name.start < kept[-1][1] and kept[0][0] < name.end]
    return min(start for start, _ in spans), max(end for _, end in spans)
