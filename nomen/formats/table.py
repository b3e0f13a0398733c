"""All that is known of each format. A new one is a module in one of the families, and an entry here."""

from dataclasses import replace
from functools import partial

from nomen.formats.format import Format
from nomen.formats.question import Question
from nomen.storage.limits import (
    CELLS,
    JSON,
    JSON_TOKENS,
    ROWS,
    RTF,
    SPANS,
    STORED_JSON,
    STORED_XML,
    SUBTITLES,
    WRITTEN_WHOLE,
    XML_IN_PLACE,
    XML_TOKENS,
    XML_TREE,
    Limit,
)

_tokens = partial(Format, retagged=True, cut="documents", is_flat=True)
_report = partial(Format, reads=False, is_report=True)
_counted = partial(_report, needs_links=True, heeds=("types", "group_by"), is_summed=True)
_network = partial(_counted, heeds=("types", "group_by", "within"), question=Question(within="sentence"))
_document = partial(Format, writes=False, only_by_kind=True, limit=Limit(256))
_scan = partial(Format, suffixes=(".xml",), file_each=True, in_place=True, limit=XML_TREE, has_free_labels=True)
_table = partial(Format, is_table=True, only_by_kind=True, cut="documents", is_flat=True, holds=("fields",))
_workbook = partial(_table, module="tables.workbook", kinds=("spreadsheet",), is_binary=True)
_for_a_tool = partial(
    Format, by_content=True, file_each=True, comes_out_as="xml", corrected=True, written_limit=WRITTEN_WHOLE
)
_export = partial(_for_a_tool, writes=False, file_each=False)
_tools_lines = partial(
    Format,
    suffixes=(".jsonl", ".json"),
    by_content=True,
    cut="json",
    comes_out_as="xml",
    only_by_name=True,
    written_limit=WRITTEN_WHOLE,
    limit=JSON,
    holds=("fields",),
    closing=b"",
)

# Among those that share a suffix, the first that fits is taken.
_ENTRIES = (
    Format("text", "documents.text", (".txt",), file_each=True, one_document=True, comes_out_as="xml"),
    Format(
        "jsonl",
        "standoff.jsonl",
        (".jsonl", ".ndjson", ".json"),
        first_mark="{",
        holds=("fields", "entity fields"),
        cut="json",
        limit=STORED_JSON,
        comes_out_as="xml",
        closing=b"",
    ),
    Format(
        "xml",
        "xml.nomen_xml",
        (".xml",),
        writer_module="xml.nomen_xml_output",
        by_content=True,
        cut="documents",
        limit=STORED_XML,
        closing=b"</nomen>\n",
        holds=("remarks",),
        has_checksums=True,
        has_schema=True,
        has_free_labels=True,
        tool_settings=(".xsd",),
    ),
    _tokens(
        "suc-sgml",
        "xml.suc_sgml",
        (".sgml", ".sgm", ".xml"),
        writes=False,
        by_content=True,
        comes_out_as="sparv",
        limit=XML_TREE,
    ),
    Format(
        "tei",
        "xml.tei",
        (".xml", ".tei"),
        by_content=True,
        file_each=True,
        in_place=True,
        limit=XML_IN_PLACE,
        has_free_labels=True,
        styles=("typed", "plain", "name", "rs"),
    ),
    _export("inception", "standoff.inception", (".zip",), has_companions=True),
    _for_a_tool(
        "brat",
        "standoff.brat",
        (".ann", ".zip"),
        limit=SPANS,
        one_document=True,
        has_companions=True,
        tool_settings=("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"),
    ),
    _for_a_tool(
        "xmi",
        "standoff.xmi",
        (".xmi", ".xml", ".zip"),
        limit=XML_TREE,
        one_document=True,
        tool_settings=("TypeSystem.xml", "tagset.json"),
    ),
    _export("cas-json", "standoff.cas_json", (".json", ".zip"), limit=JSON),
    _export("webanno", "standoff.webanno", (".tsv", ".zip"), limit=ROWS),
    Format(
        "any-xml",
        "xml.any_xml",
        (".xml", ".xhtml"),
        first_mark="<",
        file_each=True,
        in_place=True,
        limit=XML_IN_PLACE,
        has_free_labels=True,
    ),
    _for_a_tool(
        "label-studio",
        "standoff.label_studio",
        (".json", ".jsonl"),
        one_file_a_run=True,
        limit=JSON,
        tool_settings=("config.xml",),
        corrected=False,
        holds=("fields",),
    ),
    _tools_lines("doccano", "standoff.doccano", corrected=True),
    _tools_lines("doccano-relations", "standoff.doccano", reads=False, arguments=(("layout", "relations"),)),
    _tools_lines(
        "prodigy",
        "standoff.prodigy",
        holds=("fields", "entity fields"),
        written_limit=replace(WRITTEN_WHOLE, megabytes=16),
    ),
    _scan("alto", "pages.alto", writer_module="pages.alto_output", kinds=("alto",)),
    _scan("page", "pages.page", kinds=("page",)),
    _document("hocr", "pages.hocr", (".hocr",), kinds=("hocr",), limit=XML_TREE),
    _document("pdf", "pages.pdf", (".pdf",), kinds=("pdf",)),
    _document("docx", "documents.word_file", (".docx",), kinds=("docx",), only_by_kind=False),
    _document("odt", "documents.odt", (".odt", ".fodt"), kinds=("odt",)),
    _document("rtf", "documents.rtf", (".rtf",), kinds=("rtf",), limit=RTF),
    _document("epub", "documents.epub", (".epub",), kinds=("epub",)),
    _document("srt", "documents.subtitles", (".srt",), kinds=("srt",), limit=SUBTITLES),
    _document("vtt", "documents.subtitles", (".vtt",), kinds=("vtt",), limit=SUBTITLES),
    _table(
        "csv",
        "tables.delimited",
        (".csv",),
        writer_module="reports.mentions",
        kinds=("table",),
        limit=CELLS,
        comes_out_as="table",
        is_report=True,
        closing=b"",
        is_flat=False,
        needs_links=True,
        heeds=("types",),
    ),
    _table("table", "tables.delimited_output", (".csv",), reads=False),
    _report("mentions", "tables.mention_rows", (".csv",), only_by_name=True, needs_links=True, heeds=("types",)),
    _counted("index", "answers.name_index", (".csv",)),
    _network("pairs", "answers.pairs", (".csv",), also_as="gexf"),
    _network("gexf", "answers.gexf", (".gexf",)),
    _counted("geojson", "answers.geojson", (".geojson",)),
    Format(
        "html",
        "documents.web_page",
        (".html", ".htm"),
        writer_module="reports.html_page",
        kinds=("html",),
        only_by_kind=True,
        limit=XML_TREE,
        comes_out_as="xml",
        is_report=True,
        written_limit=WRITTEN_WHOLE,
    ),
    _report("ansi", "reports.ansi", (".ansi",), written_limit=WRITTEN_WHOLE),
    _tokens("conll", "columns.conll", (".conll", ".tsv", ".iob2", ".iob", ".bio", ".conll2003"), by_content=True),
    _tokens("conll-iob1", "columns.conll", (".iob1",), arguments=(("encoding", "iob1"),)),
    _tokens("conll-io", "columns.conll", (".io",), arguments=(("encoding", "io"),)),
    _tokens("conllu", "columns.conllu", (".conllu", ".conll"), by_content=True, closing=b""),
    _tokens("hipe", "columns.hipe", (".tsv",), writes=False, by_content=True, comes_out_as="conll"),
    _tokens(
        "kblab", "columns.kblab", (".jsonl", ".json"), by_content=True, cut="lines", closing=b"", limit=JSON_TOKENS
    ),
    _tokens("sparv", "xml.sparv", (".xml",), writer_module="xml.sparv_output", by_content=True, limit=XML_TOKENS),
    _table(
        "tsv",
        "tables.delimited",
        (".tsv", ".tab"),
        writer_module="tables.delimited_output",
        limit=CELLS,
        arguments=(("separator", "\t"),),
        kinds=("table",),
    ),
    _workbook("xlsx", suffixes=(".xlsx",), writer_module="tables.workbook_output"),
    _workbook("xls", suffixes=(".xls", ".xlsb"), writes=False, comes_out_as="xlsx"),
    _workbook("ods", suffixes=(".ods",), writes=False, comes_out_as="xlsx"),
    _table(
        "parquet",
        "tables.parquet",
        (".parquet",),
        writer_module="tables.parquet_output",
        kinds=("parquet",),
        is_binary=True,
    ),
)
FORMATS = {format_.name: format_ for format_ in _ENTRIES}
TOOL_SETTINGS = tuple(name for format_ in _ENTRIES for name in format_.tool_settings)
