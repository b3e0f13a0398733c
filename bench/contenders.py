"""Times one of nomen's rivals without its loading: `python contenders.py NAME TEXTS.jsonl` prints the CPU seconds.

`python contenders.py names MODEL` gives the names that spaCy finds in a JSON list of texts.
It needs only the standard library and that tagger, so it also runs in an environment that has spaCy alone.
"""

import gc
import json
import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

Run = Callable[[list[str]], object]


def _spacy() -> Run:
    import spacy

    recogniser = spacy.load("sv_core_news_lg", enable=["ner"])
    return lambda texts: deque(recogniser.pipe(texts), 0)


def _bert() -> Run:
    """BERT-base in float32, in batches of sentences of like length and with no decoding: the least that it can cost."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    import nomen

    # Its pieces suit Swedish better than the English model's, so it is the harder one to beat.
    name = "google-bert/bert-base-multilingual-cased"
    tokeniser = AutoTokenizer.from_pretrained(name)
    model = AutoModelForTokenClassification.from_pretrained(name, dtype=torch.float32)
    split = nomen.load("sv").sentences

    def run(texts: list[str]) -> None:
        sentences = sorted((text[spans[0][0] : spans[-1][1]] for text in texts for spans in split(text)), key=len)
        with torch.inference_mode():
            for start in range(0, len(sentences), 16):
                model(**tokeniser(sentences[start : start + 16], padding=True, truncation=True, return_tensors="pt"))

    return run


LOADERS = {"spacy": _spacy, "bert": _bert}


def _print_names(model: str) -> None:
    import spacy

    found = spacy.load(model, enable=["ner"]).pipe(json.load(sys.stdin), batch_size=32)
    print(json.dumps([[(name.start_char, name.end_char, name.label_) for name in each.ents] for each in found]))


def _print_seconds(name: str, texts: Path) -> None:
    # As `nomen tag` sets it, and for all alike.
    gc.set_threshold(200_000)
    given = [json.loads(line)["text"] for line in texts.read_bytes().splitlines()]
    tag = LOADERS[name]()
    started = time.process_time()
    tag(given)
    print(time.process_time() - started)


if __name__ == "__main__":
    if sys.argv[1] == "names":
        _print_names(sys.argv[2])
    else:
        _print_seconds(sys.argv[1], Path(sys.argv[2]))
