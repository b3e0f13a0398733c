"""A document's share of an XML file, and that share with the document's entities spliced in."""

import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

from nomen.core.corrections import checksum_of
from nomen.core.document import Document, Entity, Span
from nomen.core.nesting import all_spans
from nomen.formats import declarations
from nomen.formats.xml.markup.names import Usage
from nomen.formats.xml.markup.placing import Edge, Place, over_whole_words, places
from nomen.formats.xml.markup.source import Source
from nomen.formats.xml.markup.source_map import SourceMap
from nomen.notes import note

# The start tag and the end tag for each of an entity's places, or none if it cannot be written there.
Tags = Callable[[Entity, list[Place]], list[tuple[str, str]]]
# The attributes that say what an entity refers to.
Links = Callable[[Entity], str]
# The start, its order among those that start there, the end, and what stands there in the output.
_Edit = tuple[int, int, int, str]

_LONGEST_PREFIX = 1000
_PREFIX = re.compile(r"<([^\s/>:]+:)?")


@dataclass
class About:
    """What the documents of one file share."""

    name: str
    encoding: str
    is_tei: bool
    # The file's beginning, where it may name its schema.
    head: str
    usage: Usage


@dataclass
class Excerpt:
    """The `original` of such a document."""

    file: About
    source: Source
    source_map: SourceMap
    # Where its top element begins. The declaration of new tags goes there.
    top: int
    # The document's checksum and new tags when it was read.
    as_read: tuple[str, tuple[str, ...]]

    def prefix_at(self, place: Place) -> str:
        """That of the element around it, with its colon."""
        found = _PREFIX.match("".join(self.source.between(place.around, place.around + _LONGEST_PREFIX)))
        return (found and found[1]) or ""

    def tagged(self, document: Document, tags: Tags, *, restyles: bool = False, links: Links | None = None) -> bytes:
        """With `restyles`, the names that are just as nomen once wrote them are written anew."""
        # Where nothing was tagged anew, even the tags that a tagger once set stay as a person may have left them.
        if not (restyles or document.checksum) and (checksum_of(document), document.new_tags) == self.as_read:
            return self._edited([])
        kept = [span for span, own_tags in self.source_map.kept.items() if not (restyles and own_tags)]
        rewritten = [tag for own_tags in self.source_map.kept.values() for tag in own_tags if restyles]
        # At one offset an end tag goes before a start tag, and both go before what is removed.
        edits = [(start, 2, end, "") for start, end in (*self.source_map.removed, *rewritten)]
        edits.append((self.top, 1, self.top, declarations.instruction(document)))
        edits += self._insertions(document, kept, tags)
        edits += self._links(document, links, {end - 1 for _, end in rewritten}) if links else ()
        return self._edited(sorted(edits))

    def _links(self, document: Document, links: Links, taken: set[int]) -> Iterator[_Edit]:
        """For the names that stay as they are. `taken` has the ends of the tags that do not."""
        offsets = dict(self.source_map.unlinked)
        for entity in all_spans(document.entities) if offsets else ():
            offset = offsets.pop((entity.start, entity.type), None)
            if offset and offset not in taken and (written := links(entity)):
                yield offset, 1, offset, written

    def _edited(self, edits: list[_Edit]) -> bytes:
        out = io.TextIOWrapper(written := io.BytesIO(), self.file.encoding, "xmlcharrefreplace", newline="")
        done = self.source.start
        for start, _, end, tag in edits:
            out.writelines(self.source.between(done, start))
            out.write(tag)
            done = end
        out.writelines(self.source.between(done, self.source.end))
        out.flush()
        return written.getvalue()

    def _insertions(self, document: Document, kept: list[Span], tags: Tags) -> Iterator[_Edit]:
        entities = _outside(kept, document.entities)
        if self.file.is_tei:
            entities = _outside(kept, over_whole_words(self.source_map, document.text, entities))
        left_out = 0
        for entity in entities:
            found = places(self.source_map, entity.start, entity.end, cuts_words=not self.file.is_tei)
            written = tags(entity, found) if found else []
            left_out += not written
            for place, (opening, closing) in zip(found, written, strict=False):
                yield from (_insertion(place.opens, 1, opening), _insertion(place.closes, 0, closing))
        note("left {count} name{s} untagged, where the markup allows no tag", self.file.name, left_out, self.top)


def _outside(kept: list[Span], entities: Iterable[Entity]) -> Iterator[Entity]:
    for entity in entities:
        later = bisect_right(kept, entity.start, key=itemgetter(1))
        if later == len(kept) or entity.end <= kept[later][0]:
            yield entity


def _insertion(edge: Edge, order: int, tag: str) -> _Edit:
    return edge.offset, order, edge.offset, f"]]>{tag}<![CDATA[" if edge.is_in_cdata else tag
