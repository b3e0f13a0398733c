"""Compares a tagger's entities with gold ones: `evaluate(read_corpus(path)).strict.f1`."""

from nomen.scoring.evaluation import compare, evaluate
from nomen.scoring.score import Score
from nomen.scoring.tally import Tally

__all__ = ["Score", "Tally", "compare", "evaluate"]
