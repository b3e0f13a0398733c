"""A language with other learned lists than its own, or with none."""

from dataclasses import dataclass
from pathlib import Path

from nomen.text.language import Language, load_language

LEARNED = "learned"


@dataclass(frozen=True)
class _Swapped(Language):
    left_out: tuple[str, ...] = ()
    added: tuple[Path, ...] = ()

    def list_files(self) -> list[Path]:
        own = [
            path for path in super().list_files() if not (path.parent.name == LEARNED and path.name in self.left_out)
        ]
        return [*own, *self.added]


def with_lists(lang: str, left_out: tuple[str, ...], added: tuple[Path, ...] = ()) -> Language:
    return _Swapped(**vars(load_language(lang)), left_out=left_out, added=added)
