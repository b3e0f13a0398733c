"""ALTO, PAGE and hOCR: their text, a mention's place, and the names that are written back."""

import re

import pytest
from format_support import read, refusal, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import shared, tags

import nomen
from bench.formats_inputs import MAKERS
from nomen import Entity, NomenError
from nomen.formats.table import FORMATS
from nomen.notes import NomenWarning
from nomen.storage.files import Input

pytestmark = pytest.mark.filterwarnings("ignore::nomen.notes.NomenWarning")


def alto(*blocks, head="", root=' xmlns="http://www.loc.gov/standards/alto/ns-v4#"'):
    page = f'<Page ID="p" PHYSICAL_IMG_NR="7"><PrintSpace>{"".join(blocks)}</PrintSpace></Page>'
    return f"<alto{root}>\n  {head}<Layout>{page}</Layout>\n</alto>"


def block(*lines, attributes=""):
    """A word is its content, and then perhaps other attributes with | for a space."""

    def string(row, column, word):
        content, _, more = word.partition("|")
        box = f'HPOS="{100 * column}" VPOS="{50 * row}" WIDTH="90" HEIGHT="40"'
        return f'<String {box} CONTENT="{content}" {more.replace("|", " ")}/>'

    rows = ("<SP/>".join(string(y, x, word) for x, word in enumerate(line.split())) for y, line in enumerate(lines))
    return f"<TextBlock {attributes}>{''.join(f'<TextLine>{row}</TextLine>' for row in rows)}</TextBlock>"


def split(part, whole):
    return f'|SUBS_TYPE="HypPart{part}"|SUBS_CONTENT="{whole}"'


def page(*regions, order=""):
    return f'<PcGts xmlns="urn:page"><Page>{order}{"".join(regions)}</Page></PcGts>'


def region(*lines, attributes=""):
    return f"<TextRegion {attributes}>{''.join(lines)}{reading('Repeated')}</TextRegion>"


def line(text, custom="", inside=""):
    custom = custom and f' custom="{custom}"'
    return f'<TextLine{custom}><Coords points="10,20 110,20 110,50 10,50"/>{inside}{reading(text)}</TextLine>'


def reading(text, attributes=""):
    return f"<TextEquiv {attributes}><Unicode>{text}</Unicode></TextEquiv>"


def text_of(content):
    return read("a.xml", content)[0].text


def tagged(tagger, name, content):
    return written(name, tagger.tag(read("a.xml", content)[0]))


def without_names(content):
    content = re.sub(rb"\s*<NamedEntityTag [^>]*>| TAGREFS=\"nomen[^\"]*\"", b"", content)
    return re.sub(rb" ?\w+ \{[^}]*nomen:[^}]*\}", b"", content).replace(b' custom=""', b"")


@pytest.fixture(scope="module")
def retagger():
    return nomen.load("sv", retag=True)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ((f"till Stock{split(1, 'Stockholm')}", f"holm,{split(2, 'Stockholm')} ja"), "till Stockholm, ja"),
        ((f"(Zuk-{split(1, 'Zucker')}", f"ker){split(2, 'Zucker')}"), "(Zucker)"),
        ((f"i Stock{split(1, 'Stockholm')}", "12", f"holm{split(2, 'Stockholm')} nu"), "i Stockholm\n12\nnu"),
        ((f"holm{split(2, 'Stockholm')} och Upp{split(1, 'Uppsala')}",), "holm och Uppsala"),
        (("till Stock¬", "holm"), "till Stockholm"),
        (("med Karl-", "Erik i ett EU-", "land på 1900-", "talet"), "med Karl-Erik i ett EU-land på 1900-talet"),
        (("STOCK-", "HOLM"), "STOCKHOLM"),
        (("om frihets-", "och rättighetsfrågor"), "om frihets- och rättighetsfrågor"),
        (("de proble-", "men är små"), "de problemen är små"),
        (("Anna Berg", "Per Ek"), "Anna Berg\nPer Ek"),
        (("hon mötte Ylva", "Vrenkhed i går"), "hon mötte Ylva Vrenkhed i går"),
    ],
)
def test_lines_become_running_text_with_each_word_once(lines, text):
    assert text_of(alto(block(*lines))) == text


def test_alto_is_read_in_its_reading_order():
    a, b, c = (block(word, attributes=f'ID="{word}"') for word in "ABC")
    order = '<ReadingOrder><OrderedGroup><ElementRef REF="C"/><ElementRef REF="A C x"/></OrderedGroup></ReadingOrder>'
    assert text_of(alto(a, b, c, head=order)).split() == ["C", "A", "B"]
    chained = a.replace('ID="A"', 'ID="A" IDNEXT="C"'), b, c.replace('ID="C"', 'ID="C" IDNEXT="B"')
    assert text_of(alto(*chained)).split() == ["A", "C", "B"]
    assert text_of(alto(a.replace('ID="A"', 'ID="A" IDNEXT="A"'), b)).split() == ["B", "A"]


def test_a_margin_waits_for_the_paragraph_that_it_interrupts():
    second = f"</PrintSpace></Page><Page><TopMargin>{block('Sidan 8')}</TopMargin><PrintSpace>{block('holm i dag.')}"
    assert text_of(alto(block("till Stock-"), second)) == "till Stockholm i dag.\n\nSidan 8"


def test_a_mention_in_alto_has_its_page_and_a_box_for_each_line(tagger):
    [name] = tagger.tag(read("a.xml", alto(block("Här bor juristen Ylva", "Öberg, som ler")))[0]).entities
    assert (name.text, name.page, name.box) == ("Ylva Öberg", 7, (0, 0, 390, 90))
    assert name.place.boxes == ((300, 0, 90, 40), (0, 50, 90, 40))


def test_names_are_written_into_alto(tagger):
    source = alto(block(f'Vi bor i Stock{split(1, "Stockholm")}|TAGREFS="b"', f"holm.{split(2, 'Stockholm')}"))
    root = etree.fromstring(tagged(tagger, "alto", source))
    assert [etree.QName(child).localname for child in root] == ["Tags", "Layout"]
    [tag] = root[0]
    assert (tag.get("ID"), tag.get("TYPE"), tag.get("LABEL")) == ("nomen-1", "LOC/PPL", "Stockholm")
    assert [each.get("TAGREFS") for each in root.iter("{*}String")] == [None, None, None, "b nomen-1", "nomen-1"]


@pytest.mark.parametrize("head", ["", "<Tags/>", "<Tags />\n", '<Tags><OtherTag ID="nomen-1" LABEL="a"/></Tags>'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_tagging_alto_twice_changes_nothing(tagger, retagger, head, encoding):
    source = alto("<!-- <String> -->", block("Ylva Öberg bor i Lund."), head=head)
    source = f'<?xml version="1.0" encoding="{encoding}"?>' + re.sub(r"<(/?)(?=\w)", r"<\1a:", source)
    once = tagged(tagger, "alto", source.replace("xmlns", "xmlns:a").encode(encoding))
    assert tags(read("a.xml", once)[0]) == [("Ylva Öberg", "PRS/HUM"), ("Lund", "LOC/PPL")]
    assert tagged(tagger, "alto", once) == tagged(retagger, "alto", once) == once
    assert len(ids := etree.fromstring(once).xpath("//@ID")) == len(set(ids))


@pytest.mark.parametrize(
    "tag",
    [
        'ID="t" TYPE="organisation" LABEL="Lund"',
        'ID="t" LABEL="Organization" DESCRIPTION="Lund"',
        'ID="ORG1" LABEL="x"',
    ],
)
def test_a_persons_tag_in_alto_is_kept(retagger, tag):
    kept = f"<NamedEntityTag {tag}/>"
    source = alto(block(f"Ylva Öberg bor i Lund.|TAGREFS={tag.split()[0][3:]}"), head=f"<Tags>{kept}</Tags>")
    result = tagged(retagger, "alto", source)
    assert without_names(result) == without_names(source.encode()) and kept.encode() in result
    assert tags(read("a.xml", result)[0]) == [("Ylva Öberg", "PRS/HUM"), ("Lund", "ORG/")]


@pytest.mark.parametrize(
    ("name", "old", "new"), [("alto", b'TYPE="LOC/PPL"', b'TYPE="ORG"'), ("page", b"place", b"organization")]
)
def test_a_tag_that_a_person_has_retyped_is_theirs(tagger, retagger, name, old, new):
    edited = tagged(tagger, name, MAKERS[name]("Vi bor i Lund.")).replace(old, new)
    assert tagged(retagger, name, edited) == edited
    assert [(e.type, e.method) for e in read("a.xml", edited)[0].entities] == [("ORG", "manual")]


@pytest.mark.parametrize("name", ["alto", "page"])
def test_a_tag_that_a_person_has_deleted_stays_deleted(tagger, name):
    once = tagged(tagger, name, MAKERS[name]("Ylva Öberg bor i Lund."))
    edited = re.sub(rb'<NamedEntityTag ID="nomen-2"[^>]*>| TAGREFS="nomen-2"| place \{[^}]*\}', b"", once)
    assert once != edited == tagged(tagger, name, edited)


def test_older_versions_of_alto(tagger):
    root = ' xmlns="http://www.loc.gov/standards/alto/ns-v2#" schemaLocation="x http://a.org/alto-v2.0.xsd"'
    with pytest.warns(NomenWarning, match="ALTO 2.1"):
        assert b"/alto-2-1.xsd" in tagged(tagger, "alto", alto(block("Vi bor i Lund."), root=root))
    with pytest.raises(NomenError, match="ALTO 1"):
        tagged(tagger, "alto", alto(block("Vi bor i Lund."), root=' xmlns="http://schema.ccs-gmbh.com/ALTO"'))


def test_page_is_read_by_its_reading_order_and_from_one_level():
    words = "".join(f"<Word>{reading(word)}</Word>" for word in ("Av", "ord"))
    readings = reading("Fel", 'index="2"') + reading("Rätt", 'index="1"')
    order = (
        '<ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="a"/><OrderedGroupIndexed index="2">'
        '<RegionRefIndexed index="0" regionRef="b"/></OrderedGroupIndexed></OrderedGroup></ReadingOrder>'
    )
    source = page(
        region(),
        region(line("Två", "readingOrder {index:1;}"), line("Ett", "readingOrder {index:0;}"), attributes='id="a"'),
        region(line("", inside=words), attributes='id="b"'),
        f"<TableRegion><TableCell><TextLine>{readings}</TextLine></TableCell></TableRegion>",
        order=order,
    )
    assert text_of(source) == "Av ord\n\nEtt\nTvå\n\nRepeated\n\nRätt"


def test_a_name_across_lines_is_written_as_transkribus_does(tagger, retagger):
    kept = "readingOrder {index:1;} abbrev {offset:0; length:2;} organization {offset:11; length:4;}"
    source = page(region(line(" 😀 Här bor juristen Ylva Ö¬"), line("berg vid i Lund", kept)).replace("Ö¬", "Sand¬"))
    once = tagged(tagger, "page", source)
    first, second = (each.get("custom") for each in etree.fromstring(once).iter("{*}TextLine"))
    assert first.startswith("person {offset:21; length:10; continued:true; nomen:PRS/HUM,")
    assert second.startswith(f"{kept} person {{offset:0; length:4; continued:true;")
    assert tags(read("a.xml", once)[0]) == [("Ylva Sandberg", "PRS/HUM"), ("Lund", "ORG/")]
    assert tagged(retagger, "page", once) == once and without_names(once) == source.encode()


@pytest.mark.parametrize("name", ["alto", "page"])
@given(
    st.lists(st.sampled_from(["Åre", "😀x", "a&b", "<i>", '"Hjo"', "och", "långtord" * 4]), min_size=1, max_size=30),
    st.data(),
)
def test_any_words_come_back_as_a_name(name, words, data):
    [document] = read("a.xml", MAKERS[name](" ".join(words)))
    edges = [found.span() for found in re.finditer(r"\S+", document.text)]
    first, last = sorted(data.draw(st.sampled_from(edges)) for _ in range(2))
    entity = Entity(
        first[0], last[1], document.text[first[0] : last[1]], "WRK", "LAW", "dca", label="a; b", id="wikidata:Q1"
    )
    document.entities = [entity]
    [back] = read("a.xml", written(name, document))
    assert (back.text, back.entities, back.new_tags) == (document.text, [entity], ("WRK/LAW",))


def test_hocr_gives_words_once_with_their_pages_and_boxes(tagger):
    def word(text, left):
        return f"<span class='ocrx_word' title='bbox {left} 10 {left + 50} 30; x_wconf 9'>{text}</span>"

    source = (
        "<?xml version='1.0'?><html lang='en'><head><title/></head><body><div class='ocr_page' title='ppageno 4'>"
        f"<span class='ocr_line'>{word('Vi', 0)}{word('bor i', 60)}\n{word('<b>Upp</b>-', 200)}</span></div>"
        "<div class='ocr_page' title='ppageno 0'><span class='ocr_line' title='bbox 1 2 4 6'>sala och i\n Lund.</span>"
        f"<p>{word('<ins>Ja</ins><del>Jo</del>', 0)}</p></div></body></html>"
    )
    document = tagger.tag(read("a.html", source)[0])
    assert document.text == "Vi bor i Uppsala och i Lund.\n\nJa"
    assert [(e.page, e.box) for e in document.entities] == [(5, (200, 10, 50, 20)), (6, (1, 2, 3, 4))]


def test_faults_are_told(tagger):
    assert refusal("a.xml", alto(block("a"))[:-9]).startswith("a.xml:2: not well-formed")
    assert "inside entities" in refusal("a.xml", '<!DOCTYPE alto [<!ENTITY a "<String/>">]><alto>&a;</alto>')
    with pytest.raises(NomenError, match="adds tags to a file in PAGE"):
        tagged(tagger, "page", alto(block("Lund")))


@pytest.mark.parametrize(
    ("name", "file", "phrase"),
    [
        ("alto", "letter.alto.xml", "Jag får återigen göra försöket att sända"),
        ("alto", "court-record.alto.xml", "för Cämners Rätten"),
        ("alto", "german.alto.xml", "staatliche Willkür, sondern"),
        ("page", "letter.page.xml", "Jag får återigen göra försöket att sända"),
        ("page", "german-newspaper.page.xml.gz", "Börſen von Berlin und Breslau"),
    ],
)
def test_real_files_come_back_with_all_else_unchanged(retagger, name, file, phrase):
    source = Input(shared(f"formats/{file}"))
    document = retagger.tag(next(FORMATS[name].read(source)))
    result = written(name, document)
    assert document.text.count(phrase) == 1 and all(entity.box for entity in document.entities)
    assert [(e.text, e.tag) for e in read("a.xml", result)[0].entities] == [(e.text, e.tag) for e in document.entities]
    no_tags = re.compile(rb"<Tags ?/>\s*|<Tags>\s*</Tags>\s*")
    assert no_tags.sub(b"", without_names(result)) == no_tags.sub(b"", source.content())
    assert tagged(retagger, name, result) == result
