"""The Norwegian benchmark: names and parts of speech, for Bokmål and Nynorsk apart."""

from pathlib import Path

from bench.datasets import DATA
from bench.studies import Corpus, Study, study, table, tested, write_columns
from nomen.corpora import read_corpus, token_column

_NORNE = DATA / "no/norne"
_VARIETIES = {"nb": "Bokmål", "nn": "Nynorsk"}


@study
def norwegian(work: Study) -> None:
    names = {"nb": (_NORNE / "nb-train.conll.gz", _NORNE / "nb-test.conllu.gz")}
    names["nn"] = (_NORNE / "nn-train.conll.gz", _NORNE / "nn-dev.conllu.gz")
    speech = {lang: _split(work, lang, names[lang][0]) for lang in _VARIETIES}
    tasks: dict[str, tuple[dict[str, tuple[Path, Path]], Corpus]] = {
        "Names, F1": (names, {"scheme": "norne"}),
        "Part of speech, accuracy": (speech, {"columns": {"pos": "pos"}, "names": False}),
    }
    runs = []
    for number, (task, (files, settings)) in enumerate(tasks.items()):
        tests = [test for _, test in files.values()]
        for lang, variety in _VARIETIES.items():
            corpus = {"train": files[lang][0], "test": tests} | settings
            runs.append((task, variety, tests, work.train(f"{lang}-{number}", [corpus], epochs=4, batch_size=64)))
    rows = [[task, variety, *(tested(run, test) for test in tests)] for task, variety, tests, run in runs]
    table(["Task", "Trained on", *_VARIETIES.values()], rows)


def _split(work: Study, lang: str, source: Path) -> tuple[Path, Path]:
    """The dev and test files have another tag set than train, so every tenth document of train is held out."""
    parts: tuple[list[list[tuple[str, str]]], ...] = [], []
    for number, document in enumerate(read_corpus(source)):
        for words, tags in zip(token_column(document, 2), token_column(document, 4), strict=True):
            parts[number % 10 == 9].append(list(zip(words, tags, strict=True)))
    train, test = (work.folder / f"{lang}-pos-{split}.conll" for split in ("train", "test"))
    return write_columns(train, ["token", "pos"], parts[0]), write_columns(test, ["token", "pos"], parts[1])


if __name__ == "__main__":
    norwegian()
