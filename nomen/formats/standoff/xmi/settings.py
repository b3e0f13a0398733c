"""The files that go with XMI: the tagset that INCEpTION imports, and the type system that other UIMA programs need."""

import json
from functools import cache

from nomen.core.tags import TagSet
from nomen.errors import from_extra
from nomen.formats.annotations import labels_offered, tag_of
from nomen.formats.output import File
from nomen.formats.rendering import type_names
from nomen.formats.standoff.cas import DKPRO

METADATA = f"{DKPRO}.metadata.type.DocumentMetaData"
_WEBANNO = "de.tudarmstadt.ukp.clarin.webanno.api.type"
_STRING = "uima.cas.String"
_ABOUT_THE_FILE = ("documentTitle", "documentId", "documentUri", "collectionId", "documentBaseUri")
# What every export of INCEpTION's has beside DKPro's layers: each type with its supertype and its features.
_MORE_TYPES = {
    METADATA: (
        "uima.tcas.DocumentAnnotation",
        dict.fromkeys(_ABOUT_THE_FILE, _STRING) | {"isLastSegment": "uima.cas.Boolean"},
    ),
    f"{_WEBANNO}.LayerDefinition": ("uima.cas.TOP", {"name": _STRING, "uiName": _STRING}),
    f"{_WEBANNO}.FeatureDefinition": (
        "uima.cas.TOP",
        {"layer": f"{_WEBANNO}.LayerDefinition", "name": _STRING, "uiName": _STRING},
    ),
}


def tagset(used: set[str], tags: TagSet) -> File:
    names = type_names(tags)
    listed = [
        {"tag_name": label, "tag_description": names.get(tag_of(label, tags)[0], "")}
        for label in labels_offered(used, tags)
    ]
    # An open tagset, so that a label which it lacks does not stop an import.
    whole = {"name": "nomen", "description": "Types of names", "language": "mul", "create_tag": True, "tags": listed}
    return "tagset.json", json.dumps(whole, indent=1).encode() + b"\n"


@cache
def type_system() -> File:
    with from_extra("xmi"):
        import cassis
    types = cassis.load_dkpro_core_typesystem()
    for name, (supertype, features) in _MORE_TYPES.items():
        type_ = types.create_type(name, supertype)
        for feature, range_ in features.items():
            types.create_feature(type_, feature, range_)
    return "TypeSystem.xml", types.to_xml().encode()
