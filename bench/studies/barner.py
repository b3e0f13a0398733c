"""The BarNER study: ways of training on Bavarian and German corpora, annotators' agreement and shared words."""

from collections import Counter
from itertools import combinations, islice, permutations
from pathlib import Path

from bench.datasets import DATA
from bench.studies import Corpus, Study, nomen, study, table, tested
from nomen.corpora import read_corpus
from nomen.formats.table import FORMATS

# About the size of GermEval's Wikipedia part, which the paper uses and the files do not mark.
_GERMEVAL_SENTENCES = 12_000
_EPOCHS = {"bar-wiki": 8, "germeval": 3, "mobie-tweets": 8}
_TOP_WORDS = 1000


@study
def barner(work: Study) -> None:
    files = {name: {split: _file(work, name, split) for split in ("train", "test")} for name in _EPOCHS}
    tests = [splits["test"] for splits in files.values()]

    def corpus(name: str, task: str, test: list[Path]) -> Corpus:
        return {"train": files[name]["train"], "test": test, "scheme": "barner-coarse", "task": task}

    # In joint training each corpus has a head of its own, as in the paper.
    apart = {name: corpus(name, name, [files[name]["test"]]) for name in files}
    dialects = {split: DATA / f"bar/dialect-id/{split}.tsv.gz" for split in ("train", "test")}
    dialect_id = dialects | {"sentence_label": "dialect", "names": False}
    runs = {
        "Multi-task": work.train("multi-task", [*apart.values(), dialect_id], epochs=4),
        "Joint": work.train("joint", list(apart.values()), epochs=4),
    }
    alone = {name: work.train(name, [corpus(name, "coarse", tests)], epochs=_EPOCHS[name]) for name in files}
    dialect_alone = work.train("dialect", [dialect_id], epochs=2)
    then = {name: work.train(f"joint-{name}", [apart[name]], after="joint", epochs=2) for name in files}
    after = {
        (first, name): work.train(f"{first}-{name}", [corpus(name, "coarse", tests)], after=first, epochs=_EPOCHS[name])
        for first, name in permutations(files, 2)
    }

    targets = dict(zip(files, tests, strict=True))
    rows = [[f"{name} alone", *(tested(run, test) for test in tests)] for name, run in alone.items()]
    for first in files:
        scores = ("" if name == first else tested(after[first, name], test) for name, test in targets.items())
        rows.append([f"{first}, then the target", *scores])
    rows += ([name, *(tested(run, test) for test in tests)] for name, run in reversed(runs.items()))
    rows.append(["Joint, then the target", *(tested(then[name], test) for name, test in targets.items())])
    table(["Training", *files], rows)
    accuracies = [tested(run, dialects["test"]) for run in (dialect_alone, runs["Multi-task"])]
    table(["Dialect identification", "Alone", "Multi-task"], [["accuracy", *accuracies]])

    top = {name: _top_words(splits["train"]) for name, splits in files.items()}
    rows = [[a, b, f"{len(top[a] & top[b]) / len(top[a] | top[b]):.3f}"] for a, b in combinations(top, 2)]
    table(["Corpus", "Corpus", "Jaccard"], rows)
    for scheme in ("barner", "barner-coarse"):
        print(nomen("agree", DATA / "bar/double", "--scheme", scheme))


def _file(work: Study, name: str, split: str) -> Path:
    if name == "bar-wiki":
        return DATA / f"bar/barner/bar-wiki-{split}.tsv.gz"
    if name == "germeval":
        everything = read_corpus(DATA / f"de/germeval/{split}.iob2.gz")
        documents = list(islice(everything, _GERMEVAL_SENTENCES))
    else:
        documents = [d for d in read_corpus(DATA / f"de/mobie/{split}.conll2003.gz") if "://" not in d.id]
    path = work.folder / f"{name}-{split}.jsonl"
    with path.open("wb") as out:
        FORMATS["kblab"].write(documents, out)
    return path


def _top_words(path: Path) -> set[str]:
    words = Counter(d.text[a:b] for d in read_corpus(path) for tokens in d.sentences or () for a, b in tokens)
    return {word for word, _ in words.most_common(_TOP_WORDS)}


if __name__ == "__main__":
    barner()
