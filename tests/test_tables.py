"""The tables that `nomen eval` and `nomen agree` print."""

from nomen.scoring.tables import Table


def test_figures_stand_at_the_right_as_they_were_written():
    table = Table(["label", "F1", "gold"], [["PRS", "90.0", "1,200"], ["007", "100.0", ""]])
    assert str(table).splitlines() == ["label     F1   gold", "PRS     90.0  1,200", "007    100.0"]


def test_wide_letters_and_combining_marks_keep_the_columns_straight():
    table = Table(["string", "labels"], [["東京", "LOC"], ["A\u030are", "ORG"]], 2)
    assert str(table).splitlines() == ["string  labels", "東京    LOC", "A\u030are     ORG"]
