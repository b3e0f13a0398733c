"""The one exception that stands for a user's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class NomenError(Exception):
    """A fault in the input, told in one line that names the file and the place."""

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.cause}" if place else self.cause


class FatalError(NomenError):
    """A fault that is no one input's, such as a full disk. Going on to the next input would not help."""


@contextmanager
def from_extra(extra: str) -> Iterator[None]:
    """Around the import of a library that only one of nomen's extras installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise missing_extra(str(error.name), extra) from None


def missing_extra(module: str, extra: str) -> NomenError:
    return NomenError(f"this needs the module {module}; install it with: pip install 'nomen[{extra}]'")
