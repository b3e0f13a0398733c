"""Files as INCEpTION exports them. XMI and CAS JSON are written by dkpro-cassis, which is INCEpTION's own library."""

import io
import re
import zipfile
from functools import cache

import cassis

from nomen.core.nesting import all_spans
from nomen.formats.annotations import label_of

NAMES = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"
types = cache(cassis.load_dkpro_core_typesystem)


def everything(document):
    """Every span that a person has set, nested or not."""
    assert all(span.text == document.text[span.start : span.end] for span in all_spans(document.entities))
    return {(span.start, span.end, label_of(span), span.id) for span in all_spans(document.entities)}


def cas_of(text, spans):
    cas = cassis.Cas(types(), sofa_string=text)
    for start, end, label, *id_ in spans:
        cas.add(types().get_type(NAMES)(begin=start, end=end, value=label, identifier="".join(id_) or None))
    return cas


def as_xmi(text, spans):
    return cas_of(text, spans).to_xmi()


def as_cas_json(text, spans):
    return cas_of(text, spans).to_json(type_system_mode=cassis.typesystem.TypeSystemMode.MINIMAL)


def as_tsv(text, spans):
    """One sentence, with a token for each word. The spans must follow the words."""
    lines = ["#FORMAT=WebAnno TSV 3.3", f"#T_SP={NAMES}|identifier|value", "", ""]
    lines += [f"#Text={line}" for line in text.split("\n")]
    for number, word in enumerate(re.finditer(r"\S+", text), 1):
        own = [(n, *span, "") for n, span in enumerate(spans, 1) if span[0] <= word.start() < span[1]]
        cells = ["|".join(f"{span[column] or '*'}[{span[0]}]" for span in own) or "_" for column in (4, 3)]
        begin, end = (len(text[:edge].encode("utf-16-le")) // 2 for edge in word.span())
        lines.append("\t".join([f"1-{number}", f"{begin}-{end}", word[0], *cells, ""]))
    return "\n".join(lines) + "\n"


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
