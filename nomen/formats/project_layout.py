"""Tells an INCEpTION or WebAnno project's export from other folders and zip files.

Its source/ and each INITIAL_CAS hold the tags that were imported, so it must never be read file by file.
"""

import os
import re
from pathlib import Path

from nomen.storage.files import ZIP_HEAD

INITIAL, CURATOR = "INITIAL_CAS", "CURATION_USER"
MANIFEST = re.compile(r"(?m)(?:^|/)exportedproject\d*\.json$")
# The folder of the project, the stage, whether it is Java's own copy, the document's name and the file's.
MEMBER = re.compile(r"(|.*/)(annotation|curation)(_ser)?/([^/]+)/([^/.][^/]*)")
_STAGES = ("annotation", "curation")
_PSEUDO_USER = re.compile(rf"(?m)(?:^|/)(?:annotation|curation)(?:_ser)?/[^/\n]+/(?:{INITIAL}|{CURATOR})\.\w+$")


def is_project_zip(head: str) -> bool:
    return head.startswith(ZIP_HEAD) and bool(MANIFEST.search(head) or _PSEUDO_USER.search(head))


def project_of(folder: Path) -> Path | None:
    """The export's top folder, if this is that folder, its annotation/ or curation/, or one document's in those."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100
    if _has_manifest(folder):
        return folder
    for stage, pattern in ((folder, "*/{}.*"), (folder.parent, "{}.*")):
        if stage.name in _STAGES and (_has_manifest(stage.parent) or _has_pseudo_user(folder, pattern)):
            return stage.parent
    # Where the manifest has been left behind, the folders tell.
    if any(_has_pseudo_user(folder / stage, "*/{}.*") for stage in _STAGES):
        names = {path.name.removesuffix("_ser") for path in folder.iterdir() if not path.name.startswith(".")}
        return folder if names & {"source"} or names <= {*_STAGES} else None
    return None


def _has_manifest(folder: Path) -> bool:
    return any(MANIFEST.search(file.name) for file in folder.glob("exportedproject*.json"))


def _has_pseudo_user(folder: Path, pattern: str) -> bool:
    return any(any(folder.glob(pattern.format(user))) for user in (INITIAL, CURATOR))
