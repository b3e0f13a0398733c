"""What the cutting of a text needs to know about words. The lists know it."""

from typing import Protocol


class KnownWords(Protocol):
    def is_function_word(self, word: str) -> bool: ...

    def is_preposition(self, word: str) -> bool: ...

    def is_abbreviation(self, word: str) -> bool:
        """The word comes without its full stop."""

    def familiarity(self, word: str) -> int:
        """From 0 for a word that no list has, to 100 for an ordinary one."""

    def belong_together(self, word: str, following: str) -> bool:
        """Whether a name, or the phrase that leads up to one, seems to run from one word into the next."""
