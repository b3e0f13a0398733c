"""What is fuzzed. A target may refuse its input with a NomenError, and must do nothing worse."""

import io
from contextlib import suppress
from functools import cache
from pathlib import Path

import nomen
from nomen.core import features
from nomen.core.tags import BUILT_IN
from nomen.formats.choosing import input_format, output_format
from nomen.formats.table import FORMATS
from nomen.formats.xml.validation import faults
from nomen.lists.gazetteer import Gazetteer
from nomen.lists.table_words import TableWords
from nomen.lists.user_entries import UserList
from nomen.rules import compiler, syntax
from nomen.rules.parser import parse_rules
from nomen.rules.resolver import Resolver
from nomen.storage.files import Input

# The others are read by a library, or are zip files, whose checksums a fuzzer does not get past.
_NOT_FUZZED = ("docx", "epub", "odt", "pdf", "text", "inception", "xlsx", "xls", "ods", "parquet")
READERS = [format_ for format_ in FORMATS.values() if format_.reads and format_.name not in _NOT_FUZZED]
TEXT = "Juristen Ylva Öberg bor i Lund.\nHon fick 5 kr den 3 maj."
_SEEDS = {
    "csv": 'sep=;\nEn titel\n\nid;text\n1;"Ylva, som ""ler"",\nbor i Lund."\n2;Vi ses i Hjo\n',
    "any-xml": '<!DOCTYPE a [<!ENTITY e "Lund">]><a><p>I <b>&e;</b><![CDATA[ bor Ylva]]></p><!-- c --></a>',
    "tei": '<TEI><text><p><persName type="PRS">Yl<lb break="no"/>va</persName><note>i</note> Lund</p></text></TEI>',
    "suc-sgml": "<s id=a-1><NAME TYPE=PERSON><w n=1>Ylva<ana><ps>PM<b>Ylva</w></NAME><d n=2>.</d></s>",
    "hipe": "TOKEN\tNE-COARSE-LIT\tMISC\n# hipe2022:document_id = a\nLund\tB-LOC\tNoSpaceAfter\n.\tO\tEndOfSentence\n",
    "webanno": "#FORMAT=WebAnno TSV 3.3\n#T_SP=a.b|value\n\n\n#Text=I Lund\n1-1\t0-1\tI\t_\n1-2\t2-6\tLund\tLOC[1]\n",
    "cas-json": '{"_views": {"_InitialView": {"NamedEntity": [{"end": 4, "value": "LOC"}]}}, '
    '"_referenced_fss": {"1": {"sofaID": "_InitialView", "sofaString": "Lund"}}}',
    "alto": '<alto><Tags><NamedEntityTag ID="a" LABEL="place"/></Tags><Layout><Page><TextBlock><TextLine>'
    '<String CONTENT="Lu" SUBS_TYPE="HypPart1" SUBS_CONTENT="Lund" TAGREFS="a"/><HYP/></TextLine><TextLine>'
    '<String CONTENT="nd" SUBS_TYPE="HypPart2"/><SP/><String CONTENT="Hjo"/></TextLine>'
    "</TextBlock></Page></Layout></alto>",
    "page": '<PcGts><Page><TextRegion><TextLine custom="place {offset:2; length:4; continued:true;}">'
    "<TextEquiv><Unicode>I Lund bor Ylva</Unicode></TextEquiv></TextLine></TextRegion></Page></PcGts>",
    "hocr": "<p class=ocr_page><span class=ocr_line><span class=ocrx_word title='bbox 1 2 3 4'>Lund</span> Hjo",
    "rtf": r"{\rtf1{\fonttbl{\f0\fcharset238 A;}}\f0\'c5sa \u321?{\footnote Lund}\par\bin1 }}",
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>I Lund-</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n-bor Ylva\n",
    "vtt": "WEBVTT\n\nNOTE a\n\nb\n00:01.000 --> 00:02.000\n<v A>I Lund &amp; Hjo\n",
    "brat": "T1\tPRS-HUM 9 13;14 19\tYlva Öberg\n#1\tAnnotatorNotes T1\tx\n",
}


def rules(data):
    with suppress(nomen.NomenError):
        parsed = parse_rules(data.decode("utf-8", "replace"), "fuzz.rules")
        resolver = Resolver({each.name: each for each in [*_required(), *parsed.definitions]})
        for rule in parsed.rules:
            with suppress(RecursionError):
                compiler._GraphBuilder().add(rule, resolver.resolve(rule, rule.stage), 0)


def readers(data):
    """The first byte picks the format. What is read must be sound, and is written in the format that suits it."""
    reader = READERS[data[0] % len(READERS)] if data else READERS[0]
    source = Input(Path("fuzz"), data[1:])
    with suppress(nomen.NomenError):
        input_format(source, annotated=True)
        if reader.name == "xml":
            list(faults(source))
        if reader.name == "brat":
            documents = [reader.code.reading._document(source, Input(Path("fuzz.txt"), TEXT.encode()), None, BUILT_IN)]
        else:
            documents = list(reader.read(source))
        for document in documents:
            edges = [0, *(edge for e in document.entities for edge in (e.start, e.end)), len(document.text)]
            assert edges == sorted(edges)
            assert all(e.text == document.text[e.start : e.end] for e in document.entities)
        output_format(None, reader).write(_tagger().tag_many(documents), io.BytesIO())


def lists(data):
    with suppress(nomen.NomenError):
        list(
            UserList(
                Gazetteer("fuzz.csv", "PRS" if len(data) % 2 else ""), Input(Path("fuzz.csv"), data), _words()
            ).entries()
        )


def seeds(target):
    if target is rules:
        return [
            b'let A = {hej *son}\' | "a b" & !/x+/\n'
            b"rule a.b -> PRS/HUM as ORG 80\n ^ A? [ LOC/PPL: NAME{1,3} ] $\n yes [A]",
            b'stage revision\nrule c -> same 50 [ (<PRS LOC/PPL> & @title | ~<>)+ ] ","*  # why\n no b',
        ]
    if target is lists:
        return [b'Namn;Typ;Antal\n"Berg, Ylva";person;3\n', b"# a\nLund\tLOC/PPL\n", b"[PRS/HUM 80]\nYlva\n"]
    return [bytes([number]) + _sample(reader) for number, reader in enumerate(READERS)]


def _sample(reader):
    if reader.name in _SEEDS:
        return _SEEDS[reader.name].encode()
    reader.write([_tagger().tag(TEXT)], out := io.BytesIO())
    return out.getvalue()


@cache
def _tagger():
    return nomen.load("sv")


@cache
def _words():
    return TableWords()


@cache
def _required():
    return [syntax.Definition(name, syntax.Has(features.CAPITAL), "", 0) for name in features.REQUIRED]


TARGETS = {target.__name__: target for target in (rules, readers, lists)}
