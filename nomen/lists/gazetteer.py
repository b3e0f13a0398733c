"""A user's list and how to read it, as `--gazetteer` gives it: `FILE=TAG,column=3`."""

import os
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from nomen.errors import NomenError
from nomen.storage.encodings import codec_name, for_lists_and_rules
from nomen.storage.files import Input

_YES_OR_NO = {"yes": True, "no": False}


@dataclass(frozen=True)
class Gazetteer:
    """docs/your-lists.md explains the fields. What is left out is worked out from the file."""

    path: str | PathLike[str]
    tag: str = ""
    column: str | int = ""
    sheet: str = ""
    weigh: bool | None = None
    encoding: str = field(default="", kw_only=True)
    id: str | int = field(default="", kw_only=True)
    # The file's bytes, where they are at hand, as on another machine.
    data: bytes | None = field(default=None, repr=False)

    def content(self) -> bytes:
        return Input(Path(self.path), self.data, is_compressed=False).content()

    def source(self, run_encoding: str) -> Input:
        """The file, in its own encoding or else in that of the run."""
        source = Input(Path(self.path), self.data)
        own = self.encoding and codec_name(self.encoding)
        return replace(source, encoding=own or (run_encoding and for_lists_and_rules(source.content(), run_encoding)))


ListSource = Gazetteer | str | PathLike[str]


def held_list(source: ListSource) -> Gazetteer:
    """Read once, so that every language and every worker gets the same."""
    gazetteer = as_gazetteer(source)
    return replace(gazetteer, data=gazetteer.content())


def as_gazetteer(source: ListSource) -> Gazetteer:
    if isinstance(source, Gazetteer):
        return source
    text = os.fspath(source)
    # A file's name may hold "=" too, so the longest beginning that names a file is the path.
    cuts = [len(text), *(place for place in reversed(range(len(text))) if text[place] == "=")]
    cut = next((cut for cut in cuts if cut and Path(text[:cut]).exists()), cuts[-1])
    path, settings = text[:cut], {}
    for part in filter(str.strip, text[cut + 1 :].split(",")):
        key, _, value = part.partition("=") if "=" in part else ("tag", "", part)
        key = key.strip().lower()
        if key not in ("tag", "column", "id", "sheet", "weigh", "encoding") or key in settings:
            raise NomenError(
                f"cannot use {part!r}: after = come a tag, column=, id=, sheet=, weigh= and encoding=, each once", path
            )
        settings[key] = value.strip()
    weigh = settings.pop("weigh", None)
    if weigh is not None and weigh.lower() not in _YES_OR_NO:
        raise NomenError(f"weigh is yes or no, not {weigh!r}", path)
    return Gazetteer(path, weigh=_YES_OR_NO[weigh.lower()] if weigh else None, data=None, **settings)
