"""Times one tagger in a process of its own: `python contenders.py NAME TEXTS.json` prints the CPU seconds.

It needs only the standard library and that tagger, so it also runs in an environment that has spaCy alone.
"""

import io
import json
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

Run = Callable[[list[str]], object]


def _nomen(neural: bool) -> Run:
    import nomen
    from nomen.formats import FORMATS

    tagger = nomen.load("sv", neural=neural)
    return lambda texts: FORMATS["xml"].write(tagger.tag_many(texts), io.BytesIO())


def _spacy() -> Run:
    import spacy

    recogniser = spacy.load("sv_core_news_lg", enable=["ner"])
    return lambda texts: deque(recogniser.pipe(texts), 0)


def _bert() -> Run:
    """BERT-base in float32, a paragraph an input, batched by length. Its weights do not affect its speed."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    name = "google-bert/bert-base-multilingual-cased"
    tokeniser, model = AutoTokenizer.from_pretrained(name), AutoModelForTokenClassification.from_pretrained(name)

    def run(texts: list[str]) -> None:
        paragraphs = sorted((line for text in texts for line in text.split("\n") if line), key=len)
        with torch.inference_mode():
            for start in range(0, len(paragraphs), 8):
                model(**tokeniser(paragraphs[start : start + 8], padding=True, truncation=True, return_tensors="pt"))

    return run


LOADERS: dict[str, Callable[[], Run]] = {
    "rules": partial(_nomen, neural=False),
    "neural": partial(_nomen, neural=True),
    "spacy": _spacy,
    "bert": _bert,
}

if __name__ == "__main__":
    given = json.loads(Path(sys.argv[2]).read_text("utf-8"))
    tag = LOADERS[sys.argv[1]]()
    started = time.process_time()
    tag(given)
    print(time.process_time() - started)
