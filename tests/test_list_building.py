"""The parts of gazetteers/build that read no source."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.build import inflection, list_file
from gazetteers.build.differences import further_words, stronger_names
from gazetteers.build.endings import endings
from gazetteers.build.languages import LANGUAGES
from gazetteers.build.names import Name, is_plain_name, tidy, without_mangled
from nomen.lists.entries import parse_list
from nomen.text.language import load_language

CREDIT = list_file.Credit("a test", "CC0-1.0")
TEXTS = st.sampled_from(["Mo", "Ås", "Mo i Rana"])
TAGS = st.sampled_from(["LOC/PPL", "LOC/GPL"])
NAMES = st.lists(st.builds(Name, TEXTS, TAGS, st.sampled_from(["place", "place country"]), st.integers(1, 3)))
SECTIONS = st.dictionaries(st.sampled_from(["a", "a b", "b c"]), st.lists(st.sampled_from("xyz"), unique=True))


def entries(path):
    return [(text, section) for text, section, _ in parse_list(path.read_text("utf-8").splitlines(), path.name)]


def names_in(path):
    return [Name(text, s.tag, " ".join(s.classes), s.strength) for text, s in entries(path)]


def strongest(names):
    return {name[:3]: name.strength for name in sorted(names, key=lambda name: name.strength)}


def memberships(sections):
    return {(word, name) for classes, words in sections.items() for name in classes.split() for word in words}


@pytest.mark.parametrize("text", ["Åre", "Mo i Rana", "St. Louis", "Marks & Spencer", "O'Brien", "Łódź", "eBay"])
def test_a_plain_name(text):
    assert is_plain_name(text)


@pytest.mark.parametrize("text", ["Ås", "lund", "Lund (Skåne)", "Lund, Skåne", "E4 Nord", "Москва", "# Lund", "A\tBo"])
def test_no_plain_name(text):
    assert not is_plain_name(text)


def test_spellings_are_composed_and_those_that_lost_their_marks_are_dropped():
    assert tidy(" L\u2019A\u030are ") == "L'Åre"
    spellings = ["Vasteras", "Västerås", "Vaesteras", "Vaesteraas", "Tromso", "Tromsø", "Lund"]
    assert without_mangled(spellings) == ["Västerås", "Tromsø", "Lund"]


@pytest.mark.parametrize(
    ("code", "forms", "expected"),
    [
        ("sv", "kasta kastar kastade kastande", "verb"),
        ("sv", "flicka flickan flickor", "other"),
        ("sv", "fin fint fina", "adjective"),
        ("nn", "kaste kastar kastande", "verb"),
        ("de", "sagen sagt sagend", "verb"),
        ("de", "klein kleinem kleines", "adjective"),
    ],
)
def test_a_paradigms_shape_tells_its_part_of_speech(code, forms, expected):
    lemma, *_ = forms = forms.split()
    assert inflection.part_of_speech(code, lemma, set(forms), forms) == expected


@pytest.mark.parametrize(
    ("code", "lemma", "finite", "others"),
    [
        ("sv", "kasta", "kastar kastade", "kasta kastat kastande"),
        ("sv", "springa", "springer sprang", "sprungit"),
        ("nb", "lese", "leser leste", "lest lesende"),
        ("de", "sagen", "sagt sagte", "gesagt sagend"),
    ],
)
def test_finite_forms(code, lemma, finite, others):
    assert [form for form in f"{finite} {others}".split() if inflection.is_finite(code, lemma, form)] == finite.split()


def test_an_ending_is_the_shortest_that_is_frequent_and_tells_one_kind():
    stems = ["Ab", "Oc", "Ud"]
    people = [Name(stem + end, "PRS/HUM", "surname", 50) for stem in stems for end in ("sson", "berg", "ling")]
    places = [Name(stem + end, "LOC/PPL", "place", 50) for stem in stems for end in ("torp", "sberg")]
    ordinary = {f"{letter}ycling" for letter in "bcdfg"}
    found = endings([*people, *places, Name("Nyvik", "LOC/PPL", "place", 90)], ordinary, least_support=3)
    assert found == {"person_ending": ["-son"], "place_ending": ["-orp", "-sberg"]}


def test_written_lists_are_read_back_by_nomen_and_do_not_depend_on_the_order(tmp_path, monkeypatch):
    monkeypatch.setattr(list_file, "GAZETTEERS", tmp_path)
    names = [Name("Åre", "LOC/PPL", "place", 70), Name("Peru", "LOC/PPL", "place country", 90)]
    names += [Name("Lund", "LOC/PPL", "place", 70), Name("Lund", "PRS/HUM", "surname", 45)]
    list_file.write_names(list_file.generated("xx", "a.txt"), CREDIT, names)
    list_file.write_names(list_file.generated("xx", "b.txt"), CREDIT, names[::-1] * 2)
    list_file.write_classes(
        list_file.generated("xx", "c.txt"), CREDIT, {"common frequent": ["och"], "common": ["älg", "bil"]}
    )
    a, b, c = sorted((tmp_path / "xx/generated").iterdir())
    assert (sorted(names_in(a)), a.read_bytes()) == (sorted(names), b.read_bytes())
    assert {text: s.classes[-1] for text, s in entries(c)} == {"bil": "common", "älg": "common", "och": "frequent"}
    assert "# source: a test\n# licence: CC0-1.0\n" in c.read_text("utf-8")


@given(NAMES, NAMES)
def test_the_stronger_names_say_all_that_is_new_and_nothing_else(names, inherited):
    stored = stronger_names(names, inherited)
    assert strongest(stored + inherited) == strongest(names + inherited)
    assert all(strongest([name, *inherited]) != strongest(inherited) for name in stored)


@given(SECTIONS, SECTIONS)
def test_the_further_words_say_all_that_is_new_and_nothing_else(sections, inherited):
    stored, known = further_words(sections, inherited), memberships(inherited)
    assert memberships(stored) - known == memberships(sections) - known
    assert all(memberships({classes: [word]}) - known for classes, words in stored.items() for word in words)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_the_build_leaves_out_only_what_nomen_loads_from_another_language(language):
    base = (language.builds_on.code,) if language.builds_on else ()
    assert load_language(language.code).layers == ("common", *base, language.code)


@pytest.mark.parametrize("file", ["persons.txt", "places.txt", "organisations.txt"])
def test_the_stored_nynorsk_names_repeat_none_of_bokmals(file):
    own, inherited = (names_in(list_file.GAZETTEERS / code / "generated" / file) for code in ("nn", "nb"))
    assert stronger_names(own, inherited) == own != []
