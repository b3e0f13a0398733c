"""The quick ways give what the plain ways would."""

import re
from functools import reduce
from operator import or_

from hypothesis import given
from hypothesis import strategies as st

from nomen.rules.grammar import TokenTests
from nomen.rules.regexes import Regexes, by_look
from nomen.rules.sieve import Sieve, Sifter, Term
from nomen.rules.unions import Cut, Unions

PATTERNS = [
    r"\d{1,3}",
    r".+-",
    r"[A-ZÅ][a-z]?\.",
    r"(?!ab)\w+1",
    r"a\b-.*",
    r"(1|å)+|-",
    r"Ž.*",
    r"\w\.?",
    r"[^a]\d?|[\d.]{2}",
]
TESTS = TokenTests(used={f"/{pattern}/" for pattern in PATTERNS})
TESTS.regexes_by_look = by_look(TESTS)


@given(st.text("abåAÅŽ1²-.", min_size=1, max_size=4))
def test_a_word_gets_every_expression_that_matches_it(word):
    assert set(Regexes(TESTS)(word)) == {f"/{pattern}/" for pattern in PATTERNS if re.fullmatch(pattern, word)}


@given(st.integers(0, 9), st.lists(st.sets(st.integers(0, 143)), max_size=3))
def test_a_union_has_the_chosen_rows(pieces, choices):
    rows = {number: 3 << number // 16 * 24 + number % 16 for number in range(16 * pieces)}
    unions = Unions(rows, [Cut(16 * count, 24 * count) for count in range(1, pieces + 1)])
    for choice in choices:
        chosen = choice & rows.keys()
        assert unions(sum(1 << number for number in chosen)) == reduce(or_, map(rows.get, chosen), 0)


FEATURES = st.frozensets(st.sampled_from("abcde"), max_size=3)


@given(
    st.lists(st.builds(Term, FEATURES, FEATURES), max_size=8, unique=True),
    st.builds(Term, FEATURES, FEATURES),
    FEATURES,
)
def test_a_sieve_passes_the_terms_that_hold(terms, of_derived, features):
    def holds(term, given):
        return term.required <= given and term.forbidden.isdisjoint(given)

    # The feature "e" is derived from the others.
    derived, features = Term(of_derived.required - {"e"}, of_derived.forbidden - {"e"}), features - {"e"}
    sieve = Sieve([({term: 1 << number for number, term in enumerate(terms)}, 8)], [("e", (derived,))])
    every = features | {"e"} if holds(derived, features) else features
    assert Sifter(sieve)(features) == sum(holds(term, every) << number for number, term in enumerate(terms))
