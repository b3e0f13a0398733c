"""Names that occur together, as the CSV file that Gephi calls an edges table."""

from collections.abc import Iterable
from typing import IO

from nomen.core.document import Document
from nomen.formats.answers.groups import heading
from nomen.formats.answers.network import Edge, network_of
from nomen.formats.answers.summary import summaries
from nomen.formats.question import Question
from nomen.formats.reports.mentions import write_header, write_rows

_COLUMNS = ("Source", "Target", "Type", "Weight", "documents", "source_type", "target_type", "source_id", "target_id")
# Gephi gives these a meaning of its own, in any letter case.
_TAKEN = (*map(str.lower, _COLUMNS), "id", "label", "kind", "timeset")


def write(documents: Iterable[Document], out: IO[bytes], question: Question) -> None:
    columns = [*_COLUMNS, group_heading(question)] if question.group_by else _COLUMNS
    with network_of(summaries(documents, question), question) as network:
        write_header(columns, out)
        write_rows((_row(edge)[: len(columns)] for edge in network.edges()), out, as_text=True)


def group_heading(question: Question) -> str:
    name = heading(question.group_by)
    return f"group_{name}" if name.lower() in _TAKEN else name


def _row(edge: Edge) -> list[object]:
    a, b = edge.source, edge.target
    cells = a.label, b.label, "Undirected", edge.weight, edge.documents, a.type, b.type, a.id, b.id, edge.group
    # Gephi takes a backslash as an escape.
    return [cell.replace("\\", "\\\\") if isinstance(cell, str) else cell for cell in cells]
