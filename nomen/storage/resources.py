"""Where the data folders lie: inside the package once installed, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
DATA = PACKAGE if (PACKAGE / "grammars").is_dir() else PACKAGE.parent
GAZETTEERS = DATA / "gazetteers"
GRAMMARS = DATA / "grammars"
SCHEMAS = DATA / "schemas"


def shown(path: Path) -> str:
    """A data file's name as messages give it: built-in ones from their data folder, a user's as typed."""
    if path.is_relative_to(GAZETTEERS) or path.is_relative_to(GRAMMARS):
        return path.relative_to(DATA).as_posix()
    return str(path)
