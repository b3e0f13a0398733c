"""The quick ways give what the plain ways would."""

import re
from functools import reduce
from operator import or_

from hypothesis import given
from hypothesis import strategies as st

from nomen.rules.grammar import TokenTests
from nomen.rules.regexes import Regexes, by_initial
from nomen.rules.unions import Unions

PATTERNS = [r"\d{1,3}", r".+-", r"[A-ZÅ][a-z]?\.", r"(?!ab)\w+1", r"a\b-.*", r"(1|å)+|-", r"Ž.*", r"\w\.?"]
TESTS = TokenTests(used={f"/{pattern}/" for pattern in PATTERNS})
TESTS.regexes_by_initial = by_initial(TESTS)


@given(st.text("abåAÅŽ1²-.", min_size=1, max_size=4))
def test_a_word_gets_every_expression_that_matches_it(word):
    assert set(Regexes(TESTS)(word)) == {f"/{pattern}/" for pattern in PATTERNS if re.fullmatch(pattern, word)}


@given(st.integers(0, 700), st.integers(1, 9), st.lists(st.sets(st.integers(0, 699)), max_size=3))
def test_a_union_has_the_chosen_rows(size, width, choices):
    rows = [3 << number for number in range(size)]
    unions = Unions(rows, width)
    for choice in choices:
        chosen = [number for number in choice if number < size]
        top_bits = sum(1 << (number + 1) * width - 1 for number in chosen)
        assert unions(top_bits) == reduce(or_, [rows[number] for number in chosen], 0)
