"""Names that occur together, in Gephi's own GEXF 1.3, which also holds each name's type, count and colour."""

from collections.abc import Iterable
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import BUILT_IN
from nomen.formats.annotations import colour_of
from nomen.formats.answers.network import Edge, Node, network_of
from nomen.formats.answers.pairs import group_heading
from nomen.formats.answers.summary import summaries
from nomen.formats.question import Question
from nomen.formats.xml.nomen_xml_output import attributes

_OPENING = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">\n'
    '<graph mode="static" defaultedgetype="undirected">\n'
)
# Gephi has a column of its own called id.
_OF_NODES = {"type": "string", "referent_id": "string", "mentions": "integer", "documents": "integer"}


def write(documents: Iterable[Document], out: IO[bytes], question: Question) -> None:
    of_edges = {"documents": "integer"} | ({group_heading(question): "string"} if question.group_by else {})
    with network_of(summaries(documents, question), question) as network:
        out.write(f"{_OPENING}{_declared('node', _OF_NODES)}{_declared('edge', of_edges)}<nodes>\n".encode())
        out.writelines(_node(node).encode() for node in network.nodes())
        out.write(b"</nodes>\n<edges>\n")
        out.writelines(_edge(number, edge, of_edges).encode() for number, edge in enumerate(network.edges(), 1))
        out.write(b"</edges>\n</graph>\n</gexf>\n")


def _declared(owner: str, types: dict[str, str]) -> str:
    listed = (f"<attribute{attributes({'id': name, 'title': name, 'type': type_})}/>" for name, type_ in types.items())
    return f'<attributes class="{owner}">{"".join(listed)}</attributes>\n'


def _node(node: Node) -> str:
    colour = '<viz:color r="{}" g="{}" b="{}"/>'.format(*bytes.fromhex(colour_of(node.type, BUILT_IN)[1:]))
    values = _values(_OF_NODES, (node.type, node.id, node.mentions, node.documents))
    return f"<node{attributes({'id': str(node.number), 'label': node.label})}>{values}{colour}</node>\n"


def _edge(number: int, edge: Edge, names: Iterable[str]) -> str:
    """Edges between the same two nodes stay apart if their kinds differ."""
    numbers = {"id": number, "source": edge.source.number, "target": edge.target.number, "weight": edge.weight}
    own = {key: str(value) for key, value in numbers.items()} | {"kind": edge.group}
    return f"<edge{attributes(own)}>{_values(names, (edge.documents, edge.group))}</edge>\n"


def _values(names: Iterable[str], values: Iterable[object]) -> str:
    given = ({"for": name, "value": str(value)} for name, value in zip(names, values, strict=False) if value)
    return f"<attvalues>{''.join(f'<attvalue{attributes(each)}/>' for each in given)}</attvalues>"
