"""What the tests of the formats share."""

import io
import re
from pathlib import Path

import pytest

from nomen import Document, Entity, NomenError
from nomen.formats.choosing import input_format
from nomen.formats.table import FORMATS
from nomen.storage.files import Input


def marked(text, id_="a"):
    """A document from a text with its entities written in: "[Ylva PRS/HUM] bor här"."""
    document = Document("", id_, "sv")
    for before, name, type_, subtype in re.findall(r"([^\[]*)(?:\[([^\]]+) (\w+)/(\w+)\])?", text):
        document.text += before + name
        if name:
            end = len(document.text)
            document.entities.append(Entity(end - len(name), end, name, type_, subtype, "grammar", "test.rule"))
    return document


def written(format_name, *documents):
    out = io.BytesIO()
    FORMATS[format_name].write(documents, out)
    return out.getvalue()


def read(name, content):
    """The documents of a file, whose format is told as `nomen convert` tells it."""
    source = Input(Path(name), content.encode() if isinstance(content, str) else content)
    return list(input_format(source, annotated=True).read(source))


def refusal(name, content):
    with pytest.raises(NomenError) as raised:
        read(name, content)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def spans(document):
    return [(e.start, e.end, e.text, e.type, e.subtype, e.role) for e in document.entities]
