"""Cuts an encoder's vocabulary down to the pieces that some languages need. Most of a small model is vocabulary."""

import json
import unicodedata
from collections import Counter
from collections.abc import Mapping

import torch
from tokenizers import Tokenizer

from nomen.errors import NomenError
from nomen.neural.network import Network
from nomen.neural.pieces import Pieces

_LAST_LATIN = 0x24F


def prune(network: Network, words: Mapping[str, float], size: int) -> None:
    """Keeps the special pieces, the Latin letters and signs, and then the pieces that the words use most."""
    tokenizer, config = network.pieces.tokenizer, network.encoder.config
    layout = json.loads(tokenizer.to_str())
    if layout["model"]["type"] != "Unigram":
        raise NomenError("only a SentencePiece vocabulary, such as XLM-R's, can be cut down")
    vocabulary = layout["model"]["vocab"]
    uses: Counter[int] = Counter()
    for weight, ids in zip(words.values(), network.pieces.of([list(words)])[0], strict=True):
        for piece in ids:
            uses[piece] += weight  # type: ignore[assignment]
    # The marks that frame a sentence come first, and so keep their numbers.
    marks = [token for token in layout["added_tokens"] if token["id"] < size]
    needed = {token["id"] for token in marks} | {n for n, (piece, _) in enumerate(vocabulary) if _is_basic(piece)}
    ranked = sorted(range(len(vocabulary)), key=lambda n: (n not in needed, -uses[n], n))
    kept = sorted(ranked[:size])

    layout["model"]["vocab"] = [[vocabulary[n][0], round(vocabulary[n][1], 3)] for n in kept]
    layout["added_tokens"] = marks
    network.pieces = Pieces(Tokenizer.from_str(json.dumps(layout)), config.pad_token_id or 0)
    old = network.encoder.get_input_embeddings()
    embeddings = torch.nn.Embedding.from_pretrained(  # type: ignore[no-untyped-call]
        old.weight.data[kept], freeze=False, padding_idx=old.padding_idx
    )
    network.encoder.set_input_embeddings(embeddings)
    config.vocab_size = len(kept)


def _is_basic(piece: str) -> bool:
    return len(piece) == 1 and (ord(piece) <= _LAST_LATIN or piece == "▁" or unicodedata.category(piece)[0] == "P")
