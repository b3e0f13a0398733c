"""A CSV file with a row for each thing, or for each thing in each group."""

from collections.abc import Iterable
from typing import IO

from nomen.core.document import Document
from nomen.formats.answers.census import census_of
from nomen.formats.answers.groups import heading
from nomen.formats.answers.summary import summaries
from nomen.formats.question import Question
from nomen.formats.reports.mentions import write_header, write_rows
from nomen.formats.tables.rows import unused

_COLUMNS = ("name", "type", "subtype", "mentions", "documents", "forms", "id", "latitude", "longitude", "only_in")


def write(documents: Iterable[Document], out: IO[bytes], question: Question) -> None:
    with census_of(summaries(documents, question), question.group_by) as census:
        columns = columns_for(question)
        write_header(list(columns), out)
        write_rows(([getattr(entry, key) for key in columns.values()] for entry in census.entries()), out, as_text=True)


def columns_for(question: Question) -> dict[str, str]:
    """Each heading with the attribute of an entry that it shows."""
    columns = {name: name for name in _COLUMNS}
    if not question.group_by:
        return columns
    columns["per_million_words"] = "per_million_words"
    return {unused(heading(question.group_by), columns): "group"} | columns
