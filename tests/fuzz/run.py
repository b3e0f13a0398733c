"""Fuzzes one target with atheris, which `pip install atheris` gives.

    python tests/fuzz/run.py rules|readers|lists FOLDER [libFuzzer's options, such as -max_total_time=300]

FOLDER keeps the inputs that reached new code. Each kind of crash is printed once, and its input kept in FOLDER.crashes.
"""

import random
import re
import sys
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nomen.formats", "nomen.rules", "nomen.lists", "nomen.validation"]):
    import targets

    for reader in targets.READERS:
        assert reader.code


# Quoted strings, elements, tags, numbers, words and signs.
PIECES = re.compile(rb'"[^"<]*"(?!:)|<(\w+)[^<>]*>[^<]*</\1>|</?\w+>|\d+|\w+|.', re.S)
ODD = b'null [] {} [[]] [null] [1] true -1 0 1.5 1e999 NaN "" "\\ud800" "\\n" "-1" "nan" "_" <x/> <lb/> &#13; _ O I-X'
ODD_VALUES = [*ODD.split(), b"", b" ", b"\t", b"\n", b"\n\n", b"9" * 5000, "²".encode(), "😀".encode()]


def mutate(data, max_size, seed):
    """Changing a byte nearly always breaks XML and JSON, so half of the changes move whole pieces."""
    chance = random.Random(seed)
    pieces = [piece[0] for piece in PIECES.finditer(data, 1)]
    if not pieces or chance.random() < 0.5:
        return atheris.Mutate(data, max_size)
    place = chance.randrange(len(pieces))
    pieces[place : place + chance.randrange(2)] = [chance.choice(chance.choice([pieces, ODD_VALUES]))]
    return (data[:1] + b"".join(pieces))[:max_size]


def main(name, folder, *options):
    target, corpus, crashes = targets.TARGETS[name], Path(folder), Path(f"{folder}.crashes")
    for made in (corpus, crashes):
        made.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(targets.seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    seen = set()

    def attempt(data):
        try:
            target(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}") not in seen:
                seen.add(kind)
                (crashes / kind).write_bytes(data)
                traceback.print_exc()

    limits = ["-max_len=7000", "-len_control=0", "-timeout=20", f"-artifact_prefix={crashes}/"]
    atheris.Setup([sys.argv[0], folder, *limits, *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
