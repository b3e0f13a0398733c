"""Times one tagger in a process of its own: `python contenders.py NAME TEXTS.json` prints the CPU seconds.

It needs only the standard library and that tagger, so it also runs in an environment that has spaCy alone.
"""

import gc
import io
import json
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

Run = Callable[[list[str]], object]


def _nomen(neural: bool = False, handover: int | None = None) -> Run:
    import nomen
    from nomen.formats.table import FORMATS

    tagger = nomen.load("sv", neural=neural, handover=handover)
    return lambda texts: FORMATS["xml"].write(tagger.tag_many(texts), io.BytesIO())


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


LOADERS: dict[str, Callable[[], Run]] = {
    "rules": _nomen,
    "neural": partial(_nomen, neural=True),
    "network": partial(_nomen, handover=100),
    "spacy": _spacy,
    "bert": _bert,
}

if __name__ == "__main__":
    # As `nomen tag` sets it, and for all alike.
    gc.set_threshold(200_000)
    given = json.loads(Path(sys.argv[2]).read_text("utf-8"))
    tag = LOADERS[sys.argv[1]]()
    started = time.process_time()
    tag(given)
    print(time.process_time() - started)
