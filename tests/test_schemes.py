"""The schemes, and how a corpus's labels tell which one it has."""

from collections import Counter

import pytest

from nomen.core.labels import labelled_entity
from nomen.core.schemes import load_scheme, scheme_for, scheme_names
from nomen.core.tags import ROLES, SUBTYPES, TAGS


@pytest.mark.parametrize(
    ("labels", "format_", "name"),
    [
        ("person inst other", "", "suc"),
        ("PRS TME", "", "sucx-simple"),
        ("PER LOC ORG", "", "uner"),
        ("PER LOC ORG", "hipe", "hipe"),
        ("PER MISC", "", "conll"),
        ("PER GPE_LOC MISC", "", "norne"),
        ("PER LOCderiv OTH", "", "germeval"),
        ("PER WOA LANG", "", "barner"),
    ],
)
def test_the_labels_tell_the_scheme(labels, format_, name):
    assert scheme_for(Counter(labels.split()), format_).name == name


@pytest.mark.parametrize("name", scheme_names())
def test_a_schemes_rows_are_real_tags(name):
    for row in load_scheme(name).labels:
        tag, _, role = row.partition(" as ")
        assert (tag in TAGS or tag in SUBTYPES) and role in ("", *ROLES)


def test_barner_is_brought_down_as_in_its_paper():
    labels = ["PER", "EVENT", "WOA", "OTH", "LOCderiv", "ORGpart", "LANG", "RELIGION", "location-stop", "time"]
    coarse = [load_scheme("barner-coarse").relabel(labelled_entity("x", 0, 1, label)) for label in labels]
    assert coarse == ["PER", "MISC", "MISC", "MISC", "", "", "", "", "LOC", ""]
