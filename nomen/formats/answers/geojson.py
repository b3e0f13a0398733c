"""GeoJSON by RFC 7946: a point for each place, or for each place in each group."""

from collections.abc import Iterable
from typing import IO

from nomen.core.document import Document
from nomen.formats.answers.census import CORPUS, census_of
from nomen.formats.answers.name_index import columns_for
from nomen.formats.answers.summary import summaries
from nomen.formats.json_values import as_json
from nomen.formats.question import Question
from nomen.notes import note

_LEFT_OUT = "left out {count} place{s} with no known coordinates; --to index lists them"


def write(documents: Iterable[Document], out: IO[bytes], question: Question) -> None:
    columns = {name: key for name, key in columns_for(question).items() if key not in ("latitude", "longitude")}
    with census_of(summaries(documents, question), question.group_by) as census:
        out.write(b'{"type": "FeatureCollection", "features": [')
        for number, entry in enumerate(entry for entry in census.entries() if entry.latitude is not None):
            point = {"type": "Point", "coordinates": [entry.longitude, entry.latitude]}
            values = {name: getattr(entry, key) for name, key in columns.items()}
            properties = {name: None if value == "" else value for name, value in values.items()}
            feature = {"type": "Feature", "id": number + 1, "geometry": point, "properties": properties}
            out.write((b",\n" if number else b"\n") + as_json(feature))
        out.write(b"\n]}\n")
        [count] = census.database.execute(
            "SELECT count(*) FROM things WHERE type = 'LOC' AND latitude IS NULL"
        ).fetchone()
        note(_LEFT_OUT, CORPUS, count, place=object())
