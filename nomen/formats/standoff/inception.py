"""Reads an INCEpTION project's export, zipped or not: each document as it was curated, or else as annotated."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import label_of
from nomen.formats.choosing import input_format
from nomen.formats.json_values import parsed
from nomen.formats.project_layout import CURATOR, INITIAL, MANIFEST, MEMBER, is_project_zip, project_of
from nomen.notes import collecting, note
from nomen.storage.files import ZIP_HEAD, Input

# One file's documents. A format of tokens may make several of it.
Version = list[Document]

# WebAnno's own suggestions, and what an unzipped XMI file has beside it.
_NOBODY = ("CORRECTION_USER", "TypeSystem")
_NOT_BEGUN = ("NEW", "IGNORE")
# Older versions name a zip file so, and the annotator only in the file inside it.
_UNNAMED = re.compile(r"(?:webanno|inception).*\d+export\.zip")

recognises = is_project_zip


@dataclass
class _Files:
    """One document's files by user, and the states of their work where the manifest has them."""

    name: str
    by_user: dict[str, Input]
    states: dict[str, str]

    def version(self, user: str, tags: TagSet) -> Version:
        file = _unpacked(self.by_user[user])
        reader = input_format(file, annotated=True)
        if reader.name == "text":
            raise NomenError("is plain text, which holds no tags; export the project as UIMA CAS XMI", file.name)
        documents = list(reader.read(file, tags))
        if len(documents) == 1:
            documents[0].id = self.name
        return documents

    def annotated(self, tags: TagSet) -> dict[str, Version]:
        """Opening a document gives an annotator a copy of the imported tags, which is nobody's work."""
        users = (
            u for u in sorted(self.by_user) if u not in (INITIAL, CURATOR) and self.states.get(u) not in _NOT_BEGUN
        )
        versions = {user: self.version(user, tags) for user in users}
        if INITIAL in self.by_user and (opened := list(filter(self.is_unfinished, versions))):
            with collecting():
                imported = _tags_in(self.version(INITIAL, tags))
            return {u: version for u, version in versions.items() if u not in opened or _tags_in(version) != imported}
        return versions

    def is_unfinished(self, user: str) -> bool:
        return self.states.get(user, "").endswith("IN_PROGRESS")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    taken = untouched = unfinished = 0
    for files in _documents(source):
        versions = {CURATOR: files.version(CURATOR, tags)} if CURATOR in files.by_user else files.annotated(tags)
        if not versions:
            untouched += 1
            continue
        (user, first), *others = versions.items()
        if any(_tags_in(other) != _tags_in(first) for _, other in others):
            raise NomenError(
                f"{files.name} has no curation, and its annotators differ ({', '.join(versions)}); curate it, "
                f"compare them with nomen agree, or give one annotator's files: annotation/*/{user}.*",
                source.name,
            )
        taken, unfinished = taken + 1, unfinished + all(map(files.is_unfinished, versions))
        yield from first
    if not taken:
        raise NomenError("nobody has annotated any of the project's documents", source.name)
    note("left out {count} document{s} that nobody has annotated", source.name, untouched)
    note("read {count} document{s} that nobody has marked as finished", source.name, unfinished)


def by_annotator(source: Input, tags: TagSet) -> Iterator[tuple[Document, dict[str, list[Entity]]]]:
    """Each document that several have annotated, with the entities of each."""
    for files in _documents(source):
        if len(versions := files.annotated(tags)) > 1:
            if len({tuple(document.text for document in version) for version in versions.values()}) > 1:
                raise NomenError(f"the annotators of {files.name} have different texts", source.name)
            for same in zip(*versions.values(), strict=True):
                yield same[0], {user: document.entities for user, document in zip(versions, same, strict=True)}


def companions(path: Path) -> list[Path]:
    return sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else []


def _tags_in(version: Version) -> list[set[tuple[int, int, str, str]]]:
    return [{(e.start, e.end, label_of(e), e.id) for e in all_spans(document.entities)} for document in version]


@contextmanager
def _opened(source: Input) -> Iterator[tuple[list[str], Callable[[str], Input]]]:
    """The names of the export's files, and a way to each."""
    if source.path and source.is_folder:
        folder, top = source.path.resolve(), (project_of(source.path) or source.path).resolve()
        # Of a part of the project, the manifest is read too.
        files = {file.relative_to(top).as_posix(): file for file in top.glob("*.json")}
        for file in companions(source.path):
            files[(folder / file.relative_to(source.path)).relative_to(top).as_posix()] = file
        yield list(files), lambda name: source.relative(files[name])
    else:
        with source.archive() as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
            yield names, lambda name: source.member(archive, name)


def _documents(source: Input) -> Iterator[_Files]:
    with _opened(source) as (names, file_at):
        states = {MANIFEST.sub("", name).strip("/"): _states(file_at(name)) for name in filter(MANIFEST.search, names)}
        members = defaultdict(list)
        for member in filter(None, map(MEMBER.fullmatch, names)):
            members[member[1].strip("/"), member[4]].append(member)
        for (project, name), own in sorted(members.items()):
            readable = [member for member in own if not member[3] and not member[5].endswith(".ser")]
            if not readable:
                cause = "holds the annotations only in INCEpTION's own form; export it with a secondary format"
                raise NomenError(f"{cause}, such as UIMA CAS XMI", source.name)
            by_user = {}
            for member in readable:
                file = file_at(member[0])
                user = Path((_unpacked(file) if _UNNAMED.fullmatch(member[5]) else file).plain_name).stem
                if user not in _NOBODY:
                    by_user[CURATOR if member[2] == "curation" else user] = file
            yield _Files(name, by_user, states.get(project, {}).get(name, {}))


def _unpacked(file: Input) -> Input:
    """The file itself, where it lies in a zip file with its type system."""
    if file.head().startswith(ZIP_HEAD):
        with file.archive() as archive:
            inside = [each for each in archive.namelist() if not each.lower().endswith(("typesystem.xml", "/"))]
            if len(inside) == 1:
                return file.member(archive, inside[0])
    return file


def _states(manifest: Input) -> dict[str, dict[str, str]]:
    """By document and user."""
    project = parsed(manifest.text(), manifest, 1)
    states: dict[str, dict[str, str]] = defaultdict(dict)
    try:
        for each in project.get("annotation_documents") or ():
            has_given_up = each.get("annotatorState") == "IGNORE"
            states[each["name"]][each["user"]] = "IGNORE" if has_given_up else str(each.get("state"))
        for each in project.get("source_documents") or ():
            states[each["name"]][CURATOR] = str(each.get("state"))
    except (TypeError, AttributeError, KeyError):
        raise NomenError("is not laid out as INCEpTION's description of a project", manifest.name) from None
    return states
