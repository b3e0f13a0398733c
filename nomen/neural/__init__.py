"""The neural fallback and its training. Only modules in this package import torch."""

from importlib.util import find_spec
from pathlib import Path

from nomen.errors import missing_extra

SHIPPED = Path(__file__).parent / "model"


def require_extra(*modules: str) -> None:
    for module in ("torch", "transformers", *modules):
        if find_spec(module) is None:
            raise missing_extra(module, "neural")
