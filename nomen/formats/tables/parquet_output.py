"""Parquet with a column of names, in which each row has a list of records."""

import datetime
import json
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from types import NoneType
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.errors import from_extra
from nomen.formats import link_values
from nomen.formats.tables.gathering import Gathered, gathered
from nomen.formats.tables.parquet import InBatch
from nomen.formats.tables.rows import Row, as_field, as_text

with from_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_GROUP_BYTES = 1 << 24
_ROWS_AT_ONCE = 200
_TEXTS = ("text", "type", "subtype", "role", "label", "method", "rule")
_NAME = pa.struct(
    dict.fromkeys(("start", "end"), pa.int64())
    | dict.fromkeys(_TEXTS, pa.string())
    | {"confidence": pa.float64()}
    | dict.fromkeys(("base", "referent", "id", "value", "unit"), pa.string())
    | dict.fromkeys(("number", "latitude", "longitude"), pa.float64())
)
_TYPES: dict[frozenset[type], Any] = {
    frozenset({bool}): pa.bool_(),
    frozenset({int}): pa.int64(),
    frozenset({float}): pa.float64(),
    frozenset({int, float}): pa.float64(),
    frozenset({datetime.date}): pa.date32(),
    frozenset({datetime.datetime}): pa.timestamp("us"),
    frozenset({bytes}): pa.binary(),
}


def write(documents: Iterable[Document], out: IO[bytes], source: str = "") -> None:
    """`source` is "one" where all the documents are known to be those of one file. They then need not wait."""
    first = list(islice(rest := iter(documents), 1))
    if source == "one" and first and _is_from_parquet(first[0].original):
        _write_groups(_as_read(chain(first, rest)), out)
        return
    with gathered(chain(first, rest)) as table:
        _write_groups(_as_read(table) if _is_from_parquet(table.first_row) else _from_values(table), out)


def _is_from_parquet(row: object) -> bool:
    return isinstance(row, Row) and isinstance(row.stored, InBatch)


def _as_read(documents: Iterable[Document]) -> Iterator[Any]:
    rows: Iterator[tuple[Any, Document]] = ((document.original, document) for document in documents)
    for _, run in groupby(rows, lambda each: each[0].number - each[0].stored.at):
        pairs = list(run)
        row = pairs[0][0]
        batch = pa.ipc.open_stream(row.stored.batch).read_all().slice(row.stored.at, len(pairs))
        yield batch.append_column(row.table.names_column, _names([document for _, document in pairs]))


def _from_values(table: Gathered) -> Iterator[Any]:
    """A column whose values are of several kinds holds them as text."""
    types = [_TYPES.get(frozenset(kinds - {NoneType}), pa.string()) for kinds in table.columns.values()]
    rows, is_first = table.rows(), True
    while (some := list(islice(rows, _ROWS_AT_ONCE))) or is_first:
        arrays = [_array([cells[n] for cells, _ in some], type_) for n, type_ in enumerate(types)]
        yield pa.table([*arrays, _names([document for _, document in some])], [*table.columns, table.names_column])
        is_first = False


def _array(values: list[Any], type_: Any) -> Any:
    return pa.array([None if v is None else _text(v) for v in values] if type_ == pa.string() else values, type_)


def _text(value: Any) -> str:
    text = json.dumps(as_field(value), ensure_ascii=False) if isinstance(value, list | dict) else as_text(value)
    return text.encode("utf-8", "replace").decode()


def _names(documents: list[Document]) -> Any:
    return pa.array([list(map(_name, document.entities)) for document in documents], pa.list_(_NAME))


def _name(entity: Entity) -> dict[str, Any]:
    """A field has one type, so a measure's value is both text and a `number`."""
    record = {key: getattr(entity, key) for key in ("start", "end", *_TEXTS, "confidence")}
    record |= {
        "text": _text(entity.text),
        "number": None if isinstance(entity.value, str | None) else float(entity.value),
    }
    for key, value in zip(link_values.COLUMNS, link_values.as_cells(entity), strict=True):
        record[key] = value if _NAME.field(key).type == pa.float64() else _text(value) or None
    return record


def _write_groups(tables: Iterator[Any], out: IO[bytes]) -> None:
    held = [next(tables)]
    size = held[0].nbytes
    with pq.ParquetWriter(out, held[0].schema) as writer:
        for table in tables:
            if size > _GROUP_BYTES:
                writer.write_table(pa.concat_tables(held))
                held, size = [], 0
            held.append(table)
            size += table.nbytes
        writer.write_table(pa.concat_tables(held))
