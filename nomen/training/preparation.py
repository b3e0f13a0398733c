"""Gets a network and its examples ready for the training loop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch

from nomen.errors import NomenError
from nomen.neural import SHIPPED, hub, storage
from nomen.neural.decoding import decode
from nomen.neural.folder import is_stored
from nomen.neural.network import Network, best_device
from nomen.neural.prediction import predict
from nomen.neural.scopes import context, marked, roles_of
from nomen.neural.senses import senses_of
from nomen.neural.tasks import NAMES, SUBTYPE, scopes_of, tags_of
from nomen.training.batches import fitted
from nomen.training.examples import Example, Mention, read_examples
from nomen.training.loop import Material
from nomen.training.noise import recased
from nomen.training.pruning import prune
from nomen.training.recipe import Recipe
from nomen.training.swaps import Swapper
from nomen.training.targets import tasks_of

# A score on fewer sentences than this is mostly chance.
_LEAST_HELD_OUT = 20
# What a listed name, and a word in lower case, counts for when the vocabulary is chosen.
_LISTED_WEIGHT, _LOWER_WEIGHT = 0.15, 0.2


def read_material(recipe: Recipe) -> Material:
    parts = [read_examples(corpus) for corpus in recipe.corpora]
    train, dev, test = ([example for splits in parts for example in splits[split]] for split in range(3))
    if not train:
        raise NomenError("there are no sentences to train on")
    random = Random(recipe.seed)
    if not dev and len(train) > (held_out := int(len(train) * recipe.held_out)) >= _LEAST_HELD_OUT:
        random.shuffle(train)
        train, dev = train[held_out:], train[:held_out]
    dev = [replace(example, words=recased(example.words, recipe, random)) for example in dev]

    teacher = _start(recipe.teacher).to(best_device()) if recipe.teacher else None
    if teacher and NAMES.name not in teacher.tasks:
        raise NomenError("a teacher must be a model that nomen train has taught names", recipe.teacher)
    if teacher and recipe.swaps:
        train = _with_guessed_names(train, teacher)
    swapper = Swapper(train) if recipe.swaps else None
    train = [swapper.with_subtypes(example) for example in train] if swapper else train
    return Material(train, dev, test, teacher, swapper)


def prepare(recipe: Recipe, material: Material) -> tuple[Network, Material]:
    torch.manual_seed(recipe.seed)
    network = _start(recipe.model)
    if recipe.vocabulary and recipe.vocabulary < network.encoder.config.vocab_size:
        prune(network, _word_counts(material), recipe.vocabulary)
    train = [*material.train, *_scope_examples(material.train, network)]
    known = network.tasks | (material.teacher.tasks if material.teacher else {})
    tags = tags_of(network.tasks).including(tags_of(known).new)
    tasks = (
        tasks_of([*train, *material.dev, *_scope_examples(material.dev, network)], known, tags) if recipe.epochs else []
    )
    if tasks and not material.teacher and not any(task.kind == "names" for task in tasks):
        # The encoder is about to move away from what these heads expect.
        network.forget([name for name, task in network.tasks.items() if task.kind == "names" or name == SUBTYPE.name])
    # What only the teacher knows is learned from it alone. It is shown no marked cues, so it cannot teach scopes.
    taught = material.teacher.tasks.values() if material.teacher else ()
    for task in [*(task for task in taught if task.kind not in ("cues", "scopes")), *tasks]:
        network.learn(task)
    useful = [example for example in train if material.teacher or example.corpus.names or example.answers]
    if not useful:
        raise NomenError("the corpora have nothing to learn: no names and no further task")
    return network.to(best_device()), replace(material, train=fitted(useful, network))


def _scope_examples(examples: Sequence[Example], network: Network) -> Iterator[Example]:
    """A sentence once more for each of its cues, with the cue marked."""
    for example in examples:
        for task, cue in ((task, cue) for task, cues in example.cues.items() for cue in cues):
            place = cue.parts[0].word
            span = context(network.pieces.of([example.words])[0], place, network.window)
            answers = {scopes_of(task): marked(roles_of(cue, len(example.words)), place, span, ("", ""))}
            yield Example(
                replace(example.corpus, names=False), example.file, marked(example.words, place, span), [], answers
            )


def _start(model: str) -> Network:
    folder = Path(model) if model else SHIPPED
    return storage.load(folder) if is_stored(folder) else hub.load_encoder(str(model or folder))


def _with_guessed_names(examples: Sequence[Example], teacher: Network) -> list[Example]:
    """The teacher marks the names of unlabelled text, so that those can be swapped too."""
    unlabelled = [example for example in examples if not example.corpus.names]
    predictions = predict(teacher, [example.words for example in unlabelled], [NAMES.name])
    labels, tags = teacher.tasks[NAMES.name].labels, tags_of(teacher.tasks)
    guessed = [
        replace(
            example, mentions=[Mention(a, b, "", senses_of(labels[n], "", tags)) for a, b, n in decode(scores["names"])]
        )
        for example, scores in zip(unlabelled, predictions, strict=True)
    ]
    return [example for example in examples if example.corpus.names] + guessed


def _word_counts(material: Material) -> dict[str, float]:
    counts: dict[str, float] = dict(Counter(word for example in material.train for word in example.words))
    for word in {word for name in (material.swapper.names() if material.swapper else ()) for word in name.split()}:
        counts[word] = counts.get(word, 0) + _LISTED_WEIGHT
    for word, count in list(counts.items()):
        counts[word.lower()] = counts.get(word.lower(), 0) + count * _LOWER_WEIGHT
    return dict(sorted(counts.items()))
