"""Parquet, which is streamed. A row keeps its batch as Arrow has it, so that every type comes back as it was."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError, from_extra
from nomen.formats.tables.header import ROWS_TO_JUDGE_BY
from nomen.formats.tables.rows import Row, Table, distinct
from nomen.formats.tables.text_columns import text_column
from nomen.storage.files import Input, cannot_read, without_compression

with from_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_BATCH_BYTES = 1 << 18


class InBatch(NamedTuple):
    batch: bytes
    at: int


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    path, name = source.path, source.plain_name
    is_on_disk = source.data is None and path and path.is_file() and without_compression(path) == path
    try:
        with path.open("rb") if path and is_on_disk else pa.BufferReader(replace(source, meter=None).content()) as raw:
            for row in _rows(pq.ParquetFile(raw, buffer_size=1 << 20, pre_buffer=False), source):
                yield row.document(name)
    except PermissionError as error:
        raise cannot_read(error, source.name) from None
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise NomenError(f"not a sound Parquet file: {error}".partition("\n")[0], source.name) from None


def _rows(file: Any, source: Input) -> Iterator[Row]:
    batches = file.iter_batches(ROWS_TO_JUDGE_BY, use_threads=False)
    if (first := next(batches, None)) is None:
        return
    columns = distinct(first.schema.names)
    table = Table(source.name, columns, text_column(columns, _cells(first), source.text_column, source.name))
    kind = first.schema.field(table.text_column).type
    if pa.types.is_nested(kind):
        raise NomenError(f"the column {columns[table.text_column]!r} holds lists or records, not text", source.name)
    number, count = 0, file.metadata.num_rows
    for batch in chain.from_iterable(map(_pieces, chain([first], batches))):
        with pa.ipc.new_stream(sink := pa.BufferOutputStream(), batch.schema) as stream:
            stream.write_batch(batch)
        stored = sink.getvalue().to_pybytes()
        if source.meter:
            source.meter.limit.check(len(stored), "a row", source.name)
        for at, cells in enumerate(_cells(batch)):
            number += 1
            if isinstance(text := cells[table.text_column], bytes):
                # Some programs do not mark their strings as such.
                cells[table.text_column] = text.decode()
            yield Row(table, number, cells, number == count, InBatch(stored, at), len(stored) // len(batch))


def _pieces(batch: Any) -> Iterator[Any]:
    rows = max(len(batch) * _BATCH_BYTES // max(batch.nbytes, _BATCH_BYTES), 1)
    return (batch.slice(start, rows) for start in range(0, len(batch), rows))


def _cells(batch: Any) -> list[list[Any]]:
    return list(map(list, zip(*(_in_microseconds(column).to_pylist() for column in batch.columns), strict=True)))


def _in_microseconds(column: Any) -> Any:
    """Python has no nanoseconds."""
    kind = column.type
    if getattr(kind, "unit", "") != "ns":
        return column
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("us", kind.tz), safe=False)
    return column.cast(pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us"), safe=False)
