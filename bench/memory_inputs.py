"""One long document in each format, with as many names as the limits let in, and an emoji to widen every letter."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from bench.datasets import riksdag_texts
from bench.formats_inputs import MAKERS
from nomen.core.document import Document, Entity
from nomen.formats.output import save
from nomen.formats.table import FORMATS

SHAPES = {
    "prose": "Det var en gång en flicka som ville se något annat, och så reste hon ända till Uppsala.\n",
    "names": "Lund, Hjo, Åre, Kiruna.\n",
}
NAME = re.compile("Uppsala|Lund|Hjo|Åre|Kiruna")
_TOKEN = re.compile(r"\w+|\S")


def write_input(name: str, shape: str, characters: int) -> Path:
    """`name` is a format's, or one of `OTHERS`. A shape that is none of `SHAPES` is real text, from the Riksdag."""
    unit = SHAPES.get(shape) or re.sub(r"(?<=[.?!]) |\s*\n\s*", "\n", re.sub("[<&]", "", "\n".join(riksdag_texts())))
    text = "😀\n" + (unit * (characters // len(unit) + 1))[:characters].rpartition("\n")[0] + "\n"
    path = Path(f"{name}-{shape}-{characters}{FORMATS[name.partition('/')[0]].suffixes[0]}".replace("/", "-"))
    if name in OTHERS:
        OTHERS[name](text, path)
    else:
        names = [Entity(*found.span(), found[0], "LOC", "PPL", "gazetteer") for found in NAME.finditer(text)]
        save([Document(text, "a", "sv", names)], FORMATS[name], path)
    return path


def _each_token(head: str, line: str, token: str, tail: str = "") -> Callable[[str, Path], object]:
    def write(text: str, path: Path) -> None:
        lines = (line.format("".join(map(token.format, _TOKEN.findall(each)))) for each in text.splitlines())
        path.write_text(head + "".join(lines) + tail, "utf-8")

    return write


def _made_by(make: Callable[[str], bytes]) -> Callable[[str, Path], object]:
    return lambda text, path: path.write_bytes(make(text))


def _one_sentence(text: str, path: Path) -> None:
    path.write_text('{"tokens": ["' + '", "'.join(_TOKEN.findall(text)) + '"]}\n', "utf-8")


def _webanno(text: str, path: Path) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.write("#FORMAT=WebAnno TSV 3.3\n#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|value\n\n")
        # Offsets count the emoji as two.
        offset = 3
        out.write("\n#Text=😀\n1-1\t0-2\t😀\t_\t\n")
        for number, line in enumerate(text.splitlines()[1:], 2):
            out.write(f"\n#Text={line}\n")
            for n, token in enumerate(_TOKEN.finditer(line), 1):
                label = "LOC" if NAME.match(token[0]) else "_"
                out.write(f"{number}-{n}\t{offset + token.start()}-{offset + token.end()}\t{token[0]}\t{label}\t\n")
            offset += len(line) + 1


_TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>', "</body></text></TEI>"
OTHERS = {
    "tei/words": _each_token(_TEI[0], "<p>{}</p>\n", "<w>{}</w>", _TEI[1]),
    "tei/untagged": _each_token(_TEI[0], "<p>{}</p>\n", "{} ", _TEI[1]),
    "any-xml": _each_token("<a>", "<p>{}</p>\n", "{} ", "</a>"),
    "conll/unbroken": _each_token("", "{}", "{}\tO\n"),
    "suc-sgml": _each_token("<text id=a>", "<s>{}</s>\n", "<w n=1>{}</w>", "</text>"),
    "jsonl/untagged": lambda text, path: path.write_text(json.dumps({"text": text}, ensure_ascii=False), "utf-8"),
    "xml/untagged": lambda text, path: save([Document(text, "a")], FORMATS["xml"], path),
    "kblab": _one_sentence,
    "webanno": _webanno,
    **{name: _made_by(make) for name, make in MAKERS.items() if name not in ("tei", "any-xml")},
}
