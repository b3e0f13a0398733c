"""What the tests of the network share: tiny real models, and a tiny corpus of model-written sentences."""

import json
from itertools import product

import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch", reason="needs the extra `neural`")
transformers = pytest.importorskip("transformers", reason="needs the extra `neural`")
# Threads wait for each other on a busy machine, and these networks are too small to gain from them.
torch.set_num_threads(1)

NETWORK_ALONE = {"skip": ("gazetteer", "grammar", "dca", "revision"), "handover": 100}
PEOPLE = ["Vrenk", "Olbo", "Tjarn", "Smedh", "Kvarnby Ask", "Lo Brink"]
PLACES = ["Ytterbo", "Krakvik", "Tallmo", "Norra Ed", "Ulvsta"]
WORDS = [*" ".join([*PEOPLE, *PLACES, "bor i ."]).split()]
# Quick to learn for a network of one layer that starts from nothing.
QUICK = ("--learning-rate", 0.01, "--epochs", 6, "--casing", "cased", "--batch-size", 8)


def run(*arguments):
    """The command line in this process, which has torch loaded already. A user's mistake is raised."""
    from nomen.cli import commands

    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False, standalone_mode=False)
    return result.stdout, result.stderr


def write_encoder(folder, labels=None):
    """A BERT of one layer in the format of transformers. With labels it is a token classifier."""
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict.fromkeys([*WORDS, *map(str.lower, WORDS)])]
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.BertConfig(vocab_size=len(vocabulary), max_position_embeddings=40, **sizes)
    torch.manual_seed(0)
    if labels:
        config.id2label = dict(enumerate(labels))
    model = (transformers.BertForTokenClassification if labels else transformers.BertModel)(config)
    numbers = {word: number for number, word in enumerate(vocabulary)}
    transformers.BertTokenizer(vocab=numbers, do_lower_case=False).save_pretrained(folder)
    model.save_pretrained(folder)
    return model, numbers


def write_classifier(folder, answers):
    """A token classifier that gives each word of `answers` its label, and other words O."""
    labels = ["O", *dict.fromkeys(answers.values())]
    model, numbers = write_encoder(folder, labels)
    for name, weight in model.named_parameters():
        weight.data.fill_(name.endswith("LayerNorm.weight"))
    for word, number in numbers.items():
        model.bert.embeddings.word_embeddings.weight.data[number, labels.index(answers.get(word, "O"))] = 1
    model.classifier.weight.data.fill_diagonal_(4)
    model.save_pretrained(folder)
    return folder


def sentences(person="PER", place="LOC"):
    """Rows of a word, its part of speech and its name tag."""
    for who, where in product(PEOPLE, PLACES):
        yield [*_name(who, person), ("bor", "VB", "O"), ("i", "PP", "O"), *_name(where, place), (".", "MAD", "O")]


def write_corpus(path, **labels):
    path.write_text("".join("".join("\t".join(row) + "\n" for row in rows) + "\n" for rows in sentences(**labels)))
    return path


def manifest(folder):
    return json.loads((folder / "nomen.json").read_text("utf-8"))


def _name(name, label):
    return [(word, "PM", f"{'I' if place else 'B'}-{label}") for place, word in enumerate(name.split())]
