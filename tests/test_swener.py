"""`nomen-swener`, alone and driven by Sparv's own SweNER module."""

import importlib.metadata
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from unittest.mock import MagicMock, patch
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomen.formats.xml.swener import tag_lines

TAG = re.compile(r"</?(?:ENAMEX|TIMEX|NUMEX)[^>]*>")
TOKENS = [
    *["Anna", "Berg", "i", "Lund", "New", "York", "12", "kronor", "maj"],
    *["H&M", "<", "&amp;", ".", '"', "😀", "a\u2028b"],
]


@pytest.fixture(scope="module")
def program():
    return shutil.which("nomen-swener", path=sysconfig.get_path("scripts")) or pytest.skip("nomen is not installed")


@pytest.fixture(scope="module")
def sparv_annotate():
    """Sparv's annotator, with the framework around it replaced, since that needs Snakemake and Stanza."""
    try:
        path = importlib.metadata.distribution("sparv").locate_file("sparv/modules/swener/swener.py")
    except importlib.metadata.PackageNotFoundError:
        pytest.skip("needs Sparv's source: pip install --no-deps sparv")
    api = MagicMock(annotator=lambda *_, **__: lambda function: function, SparvErrorMessage=RuntimeError)
    api.util.constants.UTF8 = "UTF-8"
    api.util.system.call_binary = lambda binary, *_, **__: subprocess.Popen([binary], -1, None, *[subprocess.PIPE] * 3)
    api.get_logger().warning.side_effect = pytest.fail
    with patch.dict(sys.modules, {"sparv": MagicMock(), "sparv.api": api}):
        return runpy.run_path(str(path))["annotate"]


def test_sparv_gets_the_right_tokens(program, sparv_annotate):
    lines = [
        "Anna Berg köpte H&M för 12 kronor i maj 2019",
        "Inget < här > .",
        "Hon lämnade New York , Paris och Lund .",
    ]
    words = " ".join(lines).split()
    numbers = iter(range(len(words)))
    word, sentence, token, *outputs = (MagicMock() for _ in range(8))
    word.read.return_value = words
    sentence.get_children.return_value = [[next(numbers) for _ in line.split()] for line in lines], []
    token.read_spans.return_value = [(number, number + 1) for number in range(len(words))]

    sparv_annotate(*outputs, word, sentence, token, "text", program, 120)

    found = list(zip(*(output.write.call_args.args[0] for output in outputs), strict=True))
    assert all(" ".join(words[start:end]) == name for (start, end), *_, name in found)
    assert [(element, type_, subtype, name.removeprefix("i ")) for _, element, type_, subtype, name in found] == [
        ("ENAMEX", "PRS", "HUM", "Anna Berg"),
        ("ENAMEX", "ORG", "CRP", "H&M"),
        ("NUMEX", "MSR", "CUR", "12 kronor"),
        ("TIMEX", "TME", "DAT", "maj 2019"),
        *(("ENAMEX", "LOC", "PPL", town) for town in ("New York", "Paris", "Lund")),
    ]


@pytest.mark.parametrize(
    ("given_", "expected"),
    [
        ("", ""),
        ("\n\nnej  då \n", "\n\nnej  då \n"),
        ("Hon bor i Lund\r\n", 'Hon bor i <ENAMEX TYPE="LOC" SBT="PPL">Lund</ENAMEX>\r\n'),
        ("Hon bor i Malm&#246;", 'Hon bor i <ENAMEX TYPE="LOC" SBT="PPL">Malm&#246;</ENAMEX>'),
        ("ett & två <b>", "ett &amp; två &lt;b>"),
    ],
)
def test_lines(tagger, given_, expected):
    assert tag_lines(given_, tagger.tag) == expected


def test_a_name_is_learned_from_another_line(tagger):
    tagged = tag_lines("Vi har hunden Matti .\nI går rymde Matti .", tagger.tag)
    assert tagged.count('SBT="ANM">Matti<') == 2


@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=8), max_size=5))
def test_only_flat_tags_around_whole_tokens_are_added(tagger, sentences):
    escaped = escape("\n".join(map(" ".join, sentences)))
    tagged = tag_lines(escaped, tagger.tag)
    assert TAG.sub("", tagged) == escaped
    assert not re.search(r"[^ \n]<[A-Z]|</[A-Z]+>[^ \n]", tagged)
    assert not any(len(name) for line in tagged.split("\n") for name in ElementTree.fromstring(f"<s>{line}</s>"))
