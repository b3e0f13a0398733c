"""A long run starts with what a tagger has worked out in a rehearsal, and so has half as many new words and states."""

import gc
import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from itertools import chain

from nomen.engine.workings import Workings
from nomen.storage import private_files
from nomen.storage.cache import fingerprint, without_collector
from nomen.storage.resources import PACKAGE
from nomen.text.language import Language

# For less text than this, loading it takes longer than it saves.
WORTH_IT_FROM_CHARACTERS = 60_000
_KEPT_OF_A_LANGUAGE = 3


class WarmStart:
    """It holds for a language's own rules and weights."""

    def __init__(self, language: Language) -> None:
        self._rehearsal = language.nearest_file("rehearsal.tsv")
        files = [*language.list_files(), *chain(*language.grammar_layers(None)), language.weights_file()]
        files += [*sorted(PACKAGE.glob("engine/**/*.py")), *filter(None, [self._rehearsal])]
        self._place = f"warm-{language.code}", f"{fingerprint(files, language)}.pickle"

    def prepare(self, rehearse: Callable[[list[str]], Workings]) -> None:
        """Once, and only where the result can be kept. `rehearse` gives the workings that some texts leave."""
        if self._rehearsal is None or not private_files.is_wanted(*self._place):
            return
        lines = self._rehearsal.read_text("utf-8").splitlines()
        with without_collector():
            texts = [line for line in lines if not line.startswith("# ")]
            private_files.store(*self._place, _pickled(rehearse(texts)), _KEPT_OF_A_LANGUAGE)
        # States lead to each other, so only this frees them.
        gc.collect()

    def load(self, workings: Workings) -> None:
        """A damaged or missing file only costs time."""
        with without_collector(), suppress(OSError), private_files.opened(*self._place) as file:
            unpickler = pickle.Unpickler(file)
            unpickler.persistent_load = workings.lasting().__getitem__  # type: ignore[method-assign]
            workings.take(unpickler.load())


def _pickled(workings: Workings) -> memoryview:
    places = {id(each): place for place, each in enumerate(workings.lasting())}
    pickler = pickle.Pickler(payload := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.persistent_id = lambda each: places.get(id(each))  # type: ignore[method-assign]
    pickler.dump(workings.learned())
    return payload.getbuffer()
