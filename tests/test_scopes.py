"""Cues and scopes with no network: their roles, their cells and their measures."""

import re
from random import Random

import numpy as np
import pytest
from support import shared

from nomen.core.document import MODEL_LABELS, Document
from nomen.corpora import read_corpus
from nomen.formats.columns.model_labels import cues_in_column, label_cells
from nomen.neural.scopes import Cue, Part, centred, cue_from, decode_cues, roles_of
from nomen.neural.tasks import Task
from nomen.training.cue_fields import read_cues
from nomen.training.measures import cue_scores, macro_f1


def test_any_cue_outlives_its_roles_and_its_cells():
    random, words = Random(1), ["abc"] * 6
    text, tokens = " ".join(words), [(4 * n, 4 * n + 3) for n in range(6)]
    for _ in range(200):
        opening = Part(random.randrange(6), *random.choice([(0, 3), (0, 1), (1, 2), (1, 3)]))
        roles = {n: random.choice(["O", "scope", "cue", "both"]) for n in range(6)}
        cue = cue_from(opening, words, roles)
        assert cue_from(opening, words, dict(enumerate(roles_of(cue, 6)))) == cue
        own, scope = ([(4 * word + start, 4 * word + end) for word, start, end in parts] for parts in cue)
        spans = {"cue": own, "scope": scope}
        answer = {"start": own[0][0]} | {key: [{"start": a, "end": b} for a, b in spans[key]] for key in spans}
        cells = label_cells(Document(text, fields={MODEL_LABELS: {"negation": [answer]}}), tokens)
        assert cues_in_column(text, tokens, [cell for [cell] in cells]) == [(own, scope)]


def test_a_word_in_doubt_goes_with_its_neighbours_and_a_sure_gap_stays():
    tasks = Task("no", "cues", ("O", "WORD")), Task("no/scope", "scopes", ("O", "scope"))
    words = ["ej", "a", "b", "c", "d", "e"]
    is_cue, in_scope = (
        np.log([[1 - chance, chance] for chance in chances])
        for chances in ([0.9] + [0.1] * 5, [0.1, 0.1, 0.1, 0.9, 0.4, 0.9, 0.05, 0.9])
    )
    scores = {"no": is_cue, "no/scope": [centred(in_scope, 0, (0, 6))]}
    [(cue, _)] = decode_cues(tasks[0], {task.name: task for task in tasks}, words, scores)
    assert [words[part.word] for part in cue.scope] == ["a", "b", "c", "e"]


def test_the_measures_count_as_the_shared_task_does():
    def cue(words, scope, end=2):
        return Cue(tuple(Part(word, 0, end) for word in words), tuple(Part(word, 0, 2) for word in scope))

    right = [cue([0], [1]), cue([2], [3, 4]), cue([5], [6]), cue([7], [])]
    # One is right, one has too short a scope, one has the wrong letters, one is missed and one is made up.
    given = [cue([0], [1]), cue([2], [3]), cue([5], [6], end=1), cue([9], [8])]

    def f1(precision, recall):
        return 200 * precision * recall / (precision + recall)

    expected = f1(2 / 3, 2 / 4), f1(1 / 2, 1 / 4), f1(1 / 4, 1 / 4), f1(3 / 4, 3 / 4)
    assert cue_scores([(right, given), ([], [])]) == pytest.approx(expected)
    assert macro_f1([("good", "good")] * 3 + [("bad", "good")]) == pytest.approx(f1(3 / 4, 1) / 2)


def test_norec_has_as_many_cues_and_scope_words_as_its_own_scorer_counts():
    cues = [
        cue
        for document in read_corpus(shared("data/no/norec/negation-dev.json.gz"))
        for cue in read_cues(document, "negations", [[word.span() for word in re.finditer(r"\S+", document.text)]])[0]
    ]
    assert (len(cues), sum(len(cue.scope) for cue in cues)) == (342, 2409)
