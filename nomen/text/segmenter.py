"""Cuts a text into sentences and tokens."""

from collections.abc import Iterator
from itertools import accumulate, pairwise, repeat
from operator import sub

from nomen.core.document import Span
from nomen.text.sentences import Marked, SentenceSplitter
from nomen.text.tokens import BOUNDARY, SPACES, Tokeniser

# A long text is cut a block at a time, so that its tokens are never all held as strings.
_BLOCK_CHARACTERS = 1 << 18

# Tokens, and the offset at which each ends.
Block = tuple[list[str], list[int]]


class Segmenter:
    def __init__(self, splitter: SentenceSplitter, tokeniser: Tokeniser) -> None:
        self.mark = splitter.mark
        self._tokeniser = tokeniser

    def sentences(self, text: str) -> list[list[Span]]:
        """Each sentence's tokens."""
        found = []
        for tokens, ends in self.blocks(self.mark(text)):
            bare = list(map(str.lstrip, tokens, repeat(SPACES)))
            spans = list(zip(map(sub, ends, map(len, bare)), ends, strict=True))
            boundaries = [-1, *(index for index, token in enumerate(bare) if token == BOUNDARY)]
            found += [spans[a + 1 : b] for a, b in pairwise(boundaries) if b > a + 1]
        return found

    def blocks(self, marked: Marked) -> Iterator[Block]:
        """The tokens of a text from `mark`, with a boundary before and after them."""
        # The first boundary stands before the text, so a place in `text` is one more than its offset.
        text, start = BOUNDARY + marked.text + BOUNDARY, 0
        for cut in [*(cut + 1 for cut in marked.cuts), len(text)]:
            while start < cut:
                end = text.find(BOUNDARY, start + _BLOCK_CHARACTERS, cut) + 1 or cut
                is_open = text[end - 1] != BOUNDARY
                tokens = self._tokeniser.spaced_tokens(text[start:end] + BOUNDARY * is_open)
                ends = list(accumulate(map(len, tokens), initial=start - 1))
                del ends[0]
                # A boundary with no space to stand in has no width.
                ends[-1] -= is_open
                yield tokens, ends
                start = end
