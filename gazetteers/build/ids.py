"""Builds the tables of ids that `--link` reads: python -m gazetteers.build.ids"""

from . import organisation_ids, place_ids
from .list_file import GAZETTEERS, write_lines


def main() -> None:
    for source, file_name in ((place_ids, "places.txt"), (organisation_ids, "organisations.txt")):
        write_lines(GAZETTEERS / "ids" / file_name, source.CREDIT, ["# " + source.COLUMNS, *source.lines()])


if __name__ == "__main__":
    main()
