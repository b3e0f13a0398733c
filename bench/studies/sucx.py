"""KBLab's SUCX study: casing in training against casing in testing, and a hyperparameter search."""

from bench.datasets import DATA
from bench.studies import Corpus, Study, nomen, study, table, tested

_CASINGS = ("cased", "lower", "mixed", "both", "names-lower", "names-mixed", "names-both")
_SCHEMES = {"original": "suc", "mapped": "sucx-simple"}
_TRIALS = 8


@study
def sucx(work: Study) -> None:
    sources = [DATA / f"sv/suc/{split}.jsonl.gz" for split in ("train", "dev")]
    runs, tests = {}, {}
    for tags, scheme in _SCHEMES.items():
        for casing in _CASINGS:
            tests[tags, casing] = work.folder / f"{tags}-{casing}-test.jsonl"
            if not tests[tags, casing].exists():
                remix = ("--tags", tags, *(() if casing == "cased" else ("--case", casing)), "--split", "70/15/15")
                nomen("convert", *sources, *remix, "--to", "kblab", "-o", work.folder / f"{tags}-{casing}.jsonl")
        for casing in _CASINGS[:3]:
            corpus: Corpus = {split: work.folder / f"{tags}-{casing}-{split}.jsonl" for split in ("train", "dev")}
            corpus |= {"test": [tests[tags, other] for other in _CASINGS], "scheme": scheme, "join_neighbours": True}
            if (tags, casing) == ("original", "cased"):
                searched = work.train("searched", [corpus], "--search", _TRIALS, epochs=12)
            runs[tags, casing] = work.train(f"{tags}-{casing}", [corpus], epochs=12)

    rows = [[*key, *(tested(run, tests[key[0], casing]) for casing in _CASINGS)] for key, run in runs.items()]
    table(["Tags", "Trained on", *_CASINGS], rows)
    rows = []
    for name, run in (("Defaults", runs["original", "cased"]), (f"Best of {_TRIALS} trials", searched)):
        settings = [str(run.result()["settings"][key]) for key in ("learning_rate", "weight_decay", "warmup")]
        rows.append([name, *settings, *run.result()["dev"].values(), tested(run, tests["original", "cased"])])
    table(["", "Learning rate", "Weight decay", "Warm-up", "Dev", "Test"], rows)


if __name__ == "__main__":
    sucx()
