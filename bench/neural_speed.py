"""Tokens a second on one core, beside BERT-base in float32 through transformers: `python -m bench.neural_speed`."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from typing import Any

import click

import nomen
from bench.datasets import DATA
from nomen.corpora import read_corpus

_TEXT = DATA / "sv/riksdag/interpellations.jsonl.gz"
# Its pieces suit Swedish better than the English model's, so it is the harder one to beat.
_BERT = "google-bert/bert-base-multilingual-cased"
_BERT_BATCH = 16
# Holds torch to the instructions of a processor that has neither bfloat16 nor VNNI.
_AVX2 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
_ONE_CORE = {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false", "CUDA_VISIBLE_DEVICES": ""}
_SUBJECTS: dict[str, dict[str, Any] | None] = {
    "BERT-base": None,
    "--neural": {"neural": True},
    "--handover 100": {"handover": 100},
}


@click.command(help=__doc__)
@click.option("--documents", default=300, show_default=True, help="The slower subjects get a part of them.")
@click.option("--subject", type=click.Choice(list(_SUBJECTS)), hidden=True)
def main(documents: int, subject: str | None) -> None:
    if subject:
        print(json.dumps(_measure(_SUBJECTS[subject], documents)))
        return
    print(f"{'instructions':14}{'':16}{'tokens/s':>10}{'to BERT':>9}{'peak MB':>9}")
    for instructions, limits in (("all", {}), ("AVX2 only", _AVX2)):
        bert = 0.0
        for name in _SUBJECTS:
            command = [sys.executable, "-m", "bench.neural_speed", "--documents", str(documents), "--subject", name]
            speed, peak = json.loads(subprocess.check_output(command, env=os.environ | _ONE_CORE | limits))
            bert = bert or speed
            print(f"{instructions:14}{name:16}{speed:10,.0f}{speed / bert:9.1f}{peak:9.0f}", flush=True)


def _measure(options: dict[str, Any] | None, documents: int) -> tuple[float, float]:
    """Loading is left out, for both."""
    every = 30 if options is None else 5 if "handover" in options else 1
    texts = [document.text for document in islice(read_corpus(_TEXT, "jsonl"), 0, documents, every)]
    tagger = nomen.load("sv", **options or {})
    sentences = [
        (text[tokens[0][0] : tokens[-1][1]], len(tokens)) for text in texts for tokens in tagger.sentences(text)
    ]
    run = _bert([sentence for sentence, _ in sentences]) if options is None else lambda: list(tagger.tag_many(texts))
    started = time.process_time()
    run()
    seconds = time.process_time() - started
    return sum(count for _, count in sentences) / seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _bert(sentences: list[str]) -> Callable[[], object]:
    """In batches of like length, with no decoding: the least that the model can cost."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model = transformers.AutoModelForTokenClassification.from_pretrained(_BERT, dtype=torch.float32).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(_BERT)
    ordered = sorted(sentences, key=len)

    @torch.inference_mode()
    def run() -> None:
        for first in range(0, len(ordered), _BERT_BATCH):
            model(**tokenizer(ordered[first : first + _BERT_BATCH], padding=True, truncation=True, return_tensors="pt"))

    return run


if __name__ == "__main__":
    main()
