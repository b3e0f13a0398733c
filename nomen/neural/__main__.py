"""`python -m nomen.neural FOLDER` writes the graph of a stored model anew. The weights are left as they are."""

import sys
from pathlib import Path

import click

from nomen.errors import NomenError
from nomen.neural import require_extra


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write the ONNX graph of the model in FOLDER, so that it runs with the extra onnx."""
    try:
        require_extra("neural")
        from nomen.neural import export, storage

        storage.write(folder, export.graph_files(storage.load(folder)))
    except NomenError as fault:
        sys.exit(f"nomen: {fault}")


if __name__ == "__main__":
    main()
