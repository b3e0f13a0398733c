"""The network learns tags of a user's own, and gives them back with no option."""

import pytest
from neural_support import NETWORK_ALONE, QUICK, manifest, run, write_corpus, write_encoder

import nomen


def tags(model, **options):
    document = nomen.load(model=model, **NETWORK_ALONE, **options).tag("Vrenk bor i Ytterbo .")
    return [entity.tag for entity in document.entities], document.new_tags


@pytest.mark.parametrize(
    ("labels", "options", "expected"),
    [
        (("PER", "FARM"), ("--new-tag", "farm,unused"), ("PRS", "FARM", ("FARM",))),
        (
            ("GNOME-OLD", "LOC-FARM"),
            ("--new-tag", "GNOME/OLD,LOC/FARM"),
            ("GNOME/OLD", "LOC/FARM", ("GNOME", "GNOME/OLD", "LOC/FARM")),
        ),
        (("who", "gård"), ("--new-tag", "FARM", "--scheme", "my.toml"), ("PRS", "FARM", ("FARM",))),
    ],
)
def test_a_model_gives_back_the_tags_that_it_was_taught(tmp_path, monkeypatch, labels, options, expected):
    monkeypatch.chdir(tmp_path)
    write_encoder(tmp_path / "encoder")
    write_corpus(tmp_path / "a.conll", person=labels[0], place=labels[1])
    (tmp_path / "my.toml").write_text('[labels]\n"PRS/HUM" = "who"\nFARM = "gård"\n')
    run("train", "a.conll", "-o", "model", "--model", "encoder", *QUICK, "--epochs", 12, *options)
    (tmp_path / "my.toml").unlink()
    (person, place), declared = tags("model")
    assert person.startswith(expected[0]) and (place, declared) == expected[1:]


def test_own_tags_stay_through_further_training_and_beside_a_teacher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_encoder(tmp_path / "encoder")
    write_corpus(tmp_path / "plain.conll")
    write_corpus(tmp_path / "own.conll", place="FARM")
    run("train", "plain.conll", "-o", "teacher", "--model", "encoder", *QUICK)
    run("train", "own.conll", "-o", "own", "--model", "teacher", "--teacher", "teacher", "--new-tag", "FARM", *QUICK)
    assert tags("own")[0][1] == "FARM"
    run("train", "plain.conll", "-o", "later", "--model", "own", "--epochs", 1)
    assert "FARM" in manifest(tmp_path / "later")["tasks"][0]["labels"]
