"""Says in words why each name got its tag. docs/how-it-works.md describes the result."""

from nomen.engine.explanation.records import Explanation, Mark, Mentions, Proposal, WordedCue

__all__ = ["Explanation", "Mark", "Mentions", "Proposal", "WordedCue"]
