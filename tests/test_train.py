"""`nomen train`, with real runs of a tiny network."""

import json
import re

import pytest
from neural_support import NETWORK_ALONE, PEOPLE, PLACES, QUICK, manifest, run, write_corpus, write_encoder
from safetensors.numpy import load_file
from support import tags

import nomen
from nomen.neural import SHIPPED
from nomen.neural.hub import load_encoder
from nomen.training import run as training
from nomen.training.recipe import read_recipe
from nomen.training.rounding import dither

TEXT = "Lo Brink bor i Norra Ed ."


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    write_encoder(folder)
    return folder


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.conll")


@pytest.fixture
def train(encoder, tmp_path):
    def train(*arguments, name="model"):
        _, messages = run("train", "-o", tmp_path / name, "--model", encoder, *QUICK, *arguments)
        return tmp_path / name, messages

    return train


def found(model, text=TEXT, **options):
    return [
        (e.text, e.label or e.type)
        for e in nomen.load("sv", model=model, **NETWORK_ALONE, **options).tag(text).entities
    ]


def weights(model):
    return (model / "model.safetensors").read_bytes()


def write_recipe(folder, text):
    (folder / "recipe.toml").write_text(text)
    return folder / "recipe.toml"


def test_frozen_layers_stay_as_they_were_while_the_heads_learn(train, corpus, tmp_path):
    start, _ = train(corpus, "--epochs", 1, name="start")
    recipe = write_recipe(tmp_path, "frozen_layers = 1\ndropout = false\npatience = 0\n")
    model, _ = train(corpus, "--recipe", recipe, "--model", start)
    before, after = (load_file(folder / "model.safetensors") for folder in (start, model))
    assert {name.partition(".")[0] for name in before if (before[name] != after[name]).any()} == {"heads"}
    with pytest.raises(nomen.NomenError, match="frozen_layers must be at most 1"):
        train(corpus, "--recipe", write_recipe(tmp_path, "frozen_layers = 2\n"), name="other")


def test_a_change_of_less_than_half_a_step_outlives_the_rounding(encoder):
    network = load_encoder(str(encoder))
    weight = network.encoder.embeddings.position_embeddings.weight.data.fill_(10.2)
    weight[:, 0] = 127
    dither(network, seed=1)
    assert weight[:, 1:].round().mean() == pytest.approx(10.2, abs=0.06)
    assert (weight[:, 0] == 127).all()


@pytest.mark.parametrize("storing", [[], ["--compact"]])
def test_a_corpus_becomes_a_model_that_tags(train, corpus, storing):
    model, messages = train(corpus, "--dev", corpus, "--test", corpus, *storing)
    assert re.search(r"epoch 1/6: .*corpus.conll uner \d", messages)
    assert list(manifest(model)["training"]["test"].values()) == [100]
    assert found(model) == [("Lo Brink", "PRS"), ("Norra Ed", "LOC")]
    only_shipped = {"README.md", "judge.safetensors"}
    assert {path.name for path in model.iterdir()} == {path.name for path in SHIPPED.iterdir()} - only_shipped


def test_corrected_files_teach_the_shipped_model(tmp_path):
    mark = '<ENAMEX TYPE="OBJ" SBT="VHW" METHOD="manual">{}</ENAMEX> bor i stan.'
    documents = "".join(f'<document id="{n}">{mark.format(name)}</document>' for n, name in enumerate(PEOPLE))
    (tmp_path / "corrected").mkdir()
    (tmp_path / "corrected/a.xml").write_text(f'<nomen version="1">{documents}</nomen>')
    run("train", tmp_path / "corrected", "-o", tmp_path / "model", "--epochs", 8, "--learning-rate", 2e-4)
    before, after = (
        nomen.load("sv", model=m, **NETWORK_ALONE).tag("Olbo bor i stan.") for m in (SHIPPED, tmp_path / "model")
    )
    assert (tags(before), tags(after)) == ([("Olbo", "PRS/HUM")], [("Olbo", "OBJ/VHW")])


def test_the_seed_decides_the_model(train, corpus):
    one, same, other = (
        train(corpus, "--seed", seed, name=name)[0] for seed, name in zip((5, 5, 6), "abc", strict=True)
    )
    assert weights(one) == weights(same) != weights(other)


def test_an_interrupted_run_resumes_to_the_same_model(train, corpus, tmp_path, monkeypatch):
    arguments = (corpus, "--recipe", write_recipe(tmp_path, "checkpoint_seconds = 0\naveraging = 0.5"))
    whole, _ = train(*arguments, name="whole")

    def interrupt(_recipe, epoch, _scores):
        if epoch == 3:
            raise RuntimeError("power cut")

    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="power cut"):
        patch.setattr(training, "_report", interrupt)
        train(*arguments)
    with pytest.raises(nomen.NomenError, match="add --resume"):
        train(*arguments)
    with pytest.raises(nomen.NomenError, match="other files or settings"):
        train(*arguments, "--resume", "--seed", 9)
    resumed, messages = train(*arguments, "--resume")
    assert re.findall(r"epoch (\d)", messages) == ["4", "5", "6"]
    assert weights(resumed) == weights(whole)


def test_training_stops_when_the_score_no_longer_rises(train, corpus):
    model, messages = train(corpus, "--dev", corpus, "--epochs", 40, "--patience", 2, "--warmup", 0)
    assert int(re.findall(r"epoch (\d+)", messages)[-1]) == manifest(model)["training"]["epoch"] + 2 < 40


@pytest.mark.parametrize("order", [[], ["--sequential"]])
def test_each_corpus_keeps_its_own_labels(train, corpus, tmp_path, order):
    other = write_corpus(tmp_path / "other.conll", person="myth", place="place")
    model, messages = train(corpus, other, *order)
    assert re.findall(r"training on (\d+)", messages) == (["30", "30"] if order else ["60"])
    assert found(model, scheme="suc") == [("Lo Brink", "myth"), ("Norra Ed", "place")]
    assert found(model, scheme="uner") == [("Lo Brink", "PER"), ("Norra Ed", "LOC")]


def test_a_column_is_learned_and_written(train, corpus, tmp_path):
    model, _ = train(corpus, "--column", "pos=2")
    (tmp_path / "text.txt").write_text(TEXT)
    rows, _ = run("tag", tmp_path / "text.txt", "--model", model, "--to", "conll")
    assert [row.split("\t")[2] for row in rows.split("\n") if row] == ["PM", "PM", "VB", "PP", "PM", "PM", "MAD"]
    kept, _ = run("tag", corpus, "--model", model, "--to", "conll")
    assert all(row.split("\t")[1] == row.split("\t")[3] for row in kept.split("\n") if "\t" in row)
    line, _ = run("tag", tmp_path / "text.txt", "--model", model, "--to", "jsonl")
    verb = json.loads(line)["model_labels"]["pos"][2]
    assert (verb["start"], verb["end"], verb["label"], len(verb["alternatives"])) == (9, 12, "VB", 2)


def test_labels_that_nomen_has_no_tag_for_come_out_as_they_are(train, tmp_path):
    model, _ = train(write_corpus(tmp_path / "own.conll", person="WITNESS", place="SCENE"))
    records = nomen.load("sv", model=model).tag(TEXT).fields["model_labels"]["labels"]
    assert [(TEXT[r["start"] : r["end"]], r["label"]) for r in records] == [
        ("Lo Brink", "WITNESS"),
        ("Norra Ed", "SCENE"),
    ]


def test_a_label_for_each_sentence(train, tmp_path):
    lines = [f"{label}\t{name} bor .\n" for label, names in (("who", PEOPLE), ("where", PLACES)) for name in names]
    (tmp_path / "kinds.tsv").write_text("".join(lines * 3))
    model, _ = train(tmp_path / "kinds.tsv", "--sentence-label", "kind")
    documents = nomen.load("sv", model=model).tag_many(["Olbo bor .", "Tallmo bor ."])
    assert [document.fields["model_labels"]["kind"][0]["label"] for document in documents] == ["who", "where"]


def test_casing_in_training_decides_what_is_learned(train, corpus):
    expected = [("lo brink", "PRS"), ("norra ed", "LOC")]
    assert found(train(corpus, "--casing", "lower")[0], TEXT.lower()) == expected
    mixed, _ = train(corpus, "--casing", "mixed", "--lower-share", 0.5, "--epochs", 10, name="mixed")
    assert found(mixed, TEXT.lower()) == expected
    assert found(mixed) == [("Lo Brink", "PRS"), ("Norra Ed", "LOC")]


def test_a_teacher_labels_plain_text(train, corpus, tmp_path):
    teacher, _ = train(corpus, name="teacher")
    (tmp_path / "plain.txt").write_text("\n\n".join(f"{who} bor i {where} ." for who in PEOPLE for where in PLACES))
    recipe = write_recipe(tmp_path, '[[corpus]]\ntrain = "plain.txt"\nnames = false')
    model, _ = train("--recipe", recipe, "--teacher", teacher)
    assert found(model) == [("Lo Brink", "PRS"), ("Norra Ed", "LOC")]


def test_swaps_and_noise_change_the_words_and_keep_the_names_in_place(corpus):
    from random import Random

    from nomen.training.examples import read_examples
    from nomen.training.noise import untidy
    from nomen.training.recipe import Corpus, Recipe
    from nomen.training.swaps import Swapper

    examples = read_examples(Corpus([str(corpus)]))[0]
    swapper, random = Swapper(examples), Random(1)
    swapped = [swapper.swap(example, random) for example in examples]
    for example in swapped:
        person, place = example.mentions
        assert (person.start, person.label, place.label) == (0, "PER", "LOC")
        assert example.words[person.end : place.start] + example.words[place.end :] == ["bor", "i", "."]
    assert len({word for example in swapped for word in example.words}) > 40
    noisy = untidy(["Krakvik"] * 50, Recipe(ocr=1.0, casing="cased"), random)
    assert len(noisy) == 50 > noisy.count("Krakvik") > 25


def test_a_cut_vocabulary_spells_the_corpus_as_before(corpus, tmp_path):
    from nomen.neural import storage

    recipe = write_recipe(tmp_path, "vocabulary = 3000\nepochs = 0")
    run("train", corpus, "--recipe", recipe, "-o", tmp_path / "cut")
    whole, cut = (storage.load(folder).pieces.tokenizer for folder in (SHIPPED, tmp_path / "cut"))
    assert (cut.get_vocab_size(), cut.encode(TEXT).tokens) == (3000, whole.encode(TEXT).tokens)


def test_a_search_trains_with_the_best_trial(train, corpus):
    model, messages = train(
        corpus, "--dev", corpus, "--search", 5, "--stop-trials", "--learning-rate", 0.001, "--epochs", 3
    )
    trials = re.findall(r"trial \d/5: learning_rate (\S+), weight_decay (\S+), warmup (\S+): ([\d.]+)\n", messages)
    best = max(trials, key=lambda trial: float(trial[3]))
    settings = manifest(model)["training"]["settings"]
    assert [settings[key] for key in ("learning_rate", "weight_decay", "warmup")] == list(map(float, best[:3]))
    assert "stopped early" in messages


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("", [], "no names are marked"),
        ("Lo\tB-PER\n", ["--column", "7"], "no column '7'"),
        ("Lo\tB-PER\n", ["--scheme", "x"], "unknown scheme"),
        ("Lo\tB-PER\n", ["--sentence-label", "kind"], "no field 'kind'"),
        ("Lo\tB-PER\n", ["--column", "names=2"], "taken by another task"),
        ("Lo\tB-PER\n", ["--learning-rate", "nan"], "learning_rate must be above 0"),
        ("Lo\tB-PER\n", ["--search", 2], "give --dev"),
        ("Lo\tB-PER\n", ["--resume"], "no interrupted run"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(train, tmp_path, content, arguments, cause):
    (tmp_path / "own.conll").write_text(content)
    with pytest.raises(nomen.NomenError, match=cause):
        train(tmp_path / "own.conll", *arguments)
    assert not (tmp_path / "model").exists()


def test_a_folder_with_files_is_not_overwritten(corpus, tmp_path):
    with pytest.raises(nomen.NomenError, match="already exists"):
        run("train", corpus, "-o", tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("epoch = 3", "unknown key 'epoch'"),
        ('epochs = "3"', "must be of type int"),
        ("swaps = 2", "from 0 to 1"),
        ("[corpus]", r"\[\[corpus\]\]"),
        ("[[corpus]]\nlang = 'sv'", "needs files"),
        ("epochs =", "line 1|end of document"),
    ],
)
def test_a_fault_in_a_recipe_is_named(tmp_path, text, cause):
    with pytest.raises(nomen.NomenError, match=rf"recipe\.toml: .*({cause})"):
        read_recipe(write_recipe(tmp_path, text))
