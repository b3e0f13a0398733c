"""Values of times and measures."""

from datetime import date, timedelta
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_linking import link

import nomen
from nomen.core.document import Document, Entity
from nomen.core.tags import SUBTYPES
from nomen.linking.values.interpreter import Interpreter
from nomen.text.language import Language, load_language

LANGUAGES = {code: load_language(code) for code in ("sv", "nb", "nn", "de", "bar")}
LANGUAGES["xx"] = Language("xx", ("common", "xx"), "A user's own")
THURSDAY = "2020-10-15"
quick = settings(max_examples=150, derandomize=True, deadline=None)


@cache
def interpreter(code):
    return Interpreter(LANGUAGES[code])


def read(code, subtype, marked, **fields):
    """The value and the unit of what stands in brackets, or of all of the text."""
    before, _, rest = marked.rpartition("[")
    own, _, after = rest.partition("]")
    type_ = "TME" if subtype in SUBTYPES["TME"] else "MSR"
    entity = Entity(len(before), len(before + own), own, type_, subtype)
    interpreter(code).fill_in([entity], Document(before + own + after, fields=fields))
    return entity.value, entity.unit


def rows(table):
    """Lines of a language, a subtype, and examples such as `text = value`. A dash is no value."""
    for line in table.strip().splitlines():
        code, subtype, examples = line.split(None, 2)
        for example in examples.split(" | "):
            text, value = example.split(" = ")
            yield pytest.param(code, subtype, text, None if value == "-" else value, id=f"{code}-{text}")


TIMES = """
sv DAT den 3 maj 2011 = 2011-05-03 | maj 2011 = 2011-05 | år 1898 = 1898 | den 3 maj = --05-03 | i [mars] = --03
sv DAT d. 25 Dec. 1740 = 1740-12-25 | den 3/4 1929 = 1929-04-03 | onsdag, den 8:e april = --04-08
sv DAT 20030209 = 2003-02-09
sv DAT den tjugoförsta mars nittonhundrafemtio = 1950-03-21 | den 30 februari 1712 = - | 31 april 2011 = -
sv DAT 21/11/12 = -
sv DAT 1960-talet = 1960/1969 | 1600-talets = 1600/1699 | artonhundratalet = 1800/1899 | 90-talet = -
sv DAT hösten 2015 = 2015
sv DAT 1980- och 1990-talet = 1980/1999 | 44 f.Kr. = -0043 | år 6 e. Kr. = 0006
sv DAT tredje kvartalet 2024 = 2024-07/2024-09
sv DAT klockan 14.30 = T14:30 | klockan 14 = T14 | klockan 5 = - | halv fyra = - | [halv fyra] på eftermiddagen = T15:30
sv DAT [kvart i sex] på morgonen = T05:45 | kl. 7:30 e m = T19:30 | [klockan tolv] på natten = T00 | kl. 25.00 = -
sv DAT 2010-10-26 08:15 = 2010-10-26T08:15 | 2014-12 = 2014-12 | i går = - | förra året = - | fredag = -
sv DAT vecka 5 2024 = 2024-W05
sv PER 1939–1945 = 1939/1945 | 1939-45 = 1939/1945 | 1999/00 = 1999/2000 | 2012-10 = 2012-10 | 1945–1939 = -
sv PER den 14-18 mars 2016 = 2016-03-14/2016-03-18 | november–februari 2003 = 2002-11/2003-02 | kl. 7–16 = T07/T16
sv PER mellan [2003 och 2011] = 2003/2011 | 2003 och 2011 = - | 300–200 f.Kr. = -0299/-0199
sv PER 10.00-14.00 = T10:00/T14:00
sv PER tre veckor = P3W | en halvtimme = PT30M | två och ett halvt år = P2.5Y | 3 t 15 min = PT3H15M
sv PER ett sekels = P100Y
sv PER tolf dagar = P12D | två långa timmar = PT2H | några dagar = - | ett par år = - | 2-3 minuter = -
sv PER ett tiotal år = -
nb DAT 17. mai 1814 = 1814-05-17 | 09.02.2003 = 2003-02-09 | 9.februar = --02-09 | 1800-tallet = 1800/1899
nb DAT klokka 1430 = T14:30 | syttende mai = --05-17 | 1960-årene = 1960/1969 | [klokka halv åtte] om kvelden = T19:30
nb PER halvannen time = PT1.5H | femogtyve aar = P25Y | 9. til 12. april 1940 = 1940-04-09/1940-04-12
nb PER et kvarter = PT15M
nn DAT laurdag 3. mai 2014 = 2014-05-03 | 1700-talet = 1700/1799 | hausten 1905 = 1905 | sjuande juni = --06-07
nn PER tre veker = P3W | eit halvt år = P0.5Y | to månader = P2M | fire timar = PT4H
de DAT 9. Februar 2003 = 2003-02-09 | Montag, dem 3. Jänner = --01-03 | 9. 2. 2003 = 2003-02-09
de DAT Anfang März 2003 = 2003-03
de DAT 19. Jahrhundert = 1801/1900 | 2. Jahrhundert v. Chr. = -0199/-0100 | 1960er Jahre = 1960/1969
de DAT 1900er-Jahren = 1900/1909
de DAT 14.30 Uhr = T14:30 | 14 Uhr 30 = T14:30 | [acht Uhr] abends = T20 | einundzwanzigsten Juni = --06-21
de DAT 6.10. = --10-06
de PER drei Wochen = P3W | zweieinhalb Stunden = PT2.5H | 1939 bis 1945 = 1939/1945 | 9 bis 17 Uhr = T09/T17
de PER 3. bis 5. Mai 2011 = 2011-05-03/2011-05-05 | zwei Jahrhunderte = P200Y | Hunderte Jahre = -
bar DAT 13. Joahrhundat = 1201/1300 | 3. Meaz 1890 = 1890-03-03 | 1970a Joa = 1970/1979 | 9. Februar 2003 = 2003-02-09
bar PER zwoa Wochn = P2W | fuchzg Joar = P50Y
xx DAT 2011-05-03 = 2011-05-03 | 1898 = 1898 | 14:30 = T14:30 | 25.12.2011 = 2011-12-25 | 3.5.2011 = - | 3 maj = -
"""
RELATIVE = """
sv DAT i går = 2020-10-14 | I morgon kväll = 2020-10-16 | i fjol = 2019 | nästa vecka = 2020-W43
sv DAT förra månaden = 2020-09
sv DAT i måndags = 2020-10-12 | i torsdags = 2020-10-08 | på [fredag] = 2020-10-16 | på [fredagen] = -
sv DAT nästa fredag = -
sv DAT i somras = 2020 | i vår = 2021 | i höstas = - | i natt = - | nästa dag = - | 90-talet = 1990/1999 | 20-talet = -
sv DAT juni i år = 2020-06 | onsdag nästa vecka = 2020-10-21 | den 3 maj = --05-03 | måndag den 4 januari = 2021-01-04
sv DAT i kväll klockan åtta = 2020-10-15T20 | den 3 maj 2011 = 2011-05-03 | april samma år = --04
nb DAT i forgårs = 2020-10-13 | neste år = 2021 | i høst = 2020 | sist mandag = 2020-10-12 | 09.02.03 = 2003-02-09
nn DAT i morgon = 2020-10-16 | førre veke = 2020-W41
de DAT morgen = 2020-10-16 | heute Morgen = 2020-10-15 | vergangenes Jahr = 2019 | letzten Montag = -
de DAT nächsten Montag = 2020-10-19
bar DAT gestan = 2020-10-14 | heia = 2020
"""
MEASURES = """
sv CUR 2,5 miljarder euro = 2500000000 EUR | 83 400 kronor = 83400 SEK | 1.200:- = 1200 SEK | $3.99 = 3.99 USD
sv CUR 131 mnkr = 131000000 SEK | en halv miljon danska kronor = 500000 DKK | tolfhundra riksdaler = 1200 riksdaler
sv CUR 1,654,853 pd st = 1654853 GBP | 10,000 kr = 10000 SEK | 1,125 miljoner kr = 1125000 SEK | 15–20 kronor = -
sv DST tre mil = 3 mil | 1 1/2 tum = 1.5 tum | 2½ km = 2.5 km | 70 alnar = 70 aln | 1,135 m = - | några meter = -
sv DST Ön är 1,600 km lång och [1,135 m] hög. = 1135 m
sv TMP −7 °C = -7 °C | fjorton minusgrader = -14 °C | Det är -[7 grader] = -7 °C | 5-[7 grader] = 7 °C
sv SPD 80 kilometer i timmen = 80 km/h | tolv knop = 12 kn
sv AGE 51 år gammal = 51 year | tjugutvååriga = 22 year | 70-årsåldern = -
sv PRC 4,5 % = 4.5 % | en procentenhet = 1 pp
sv WMU 16 lispund = 16 lispund | 2 pund = 2 pund
sv MSU 100 m² = 100 m2 | 7 tunnland = 7 tunnland
sv DSG 10 mg/kg = 10 mg/kg
sv CMU 100 Mbit/s = 100 Mbit/s | 8MB = 8 MB | 100 Mb/s = 100 Mbit/s
nb CUR 760 millioner kroner = 760000000 NOK | kr 49,- = 49 NOK | kr. 1.500 = 1500 NOK | tre spesidaler = 3 spesidaler
nb SPD 90 km/t = 90 km/h
nb MSU to hundre og femti mål = 250 daa
nn CUR ein million kroner = 1000000 NOK | tre milliardar dollar = 3000000000 USD
de CUR 1,5 Mio. Euro = 1500000 EUR | 1'250.50 Franken = 1250.5 CHF | 10 Pfund = 10 GBP | 300 Thaler = 300 Taler
de WMU 10 Pfund = 10 Pfund | 1,135 kg = 1.135 kg | 1.135 Tonnen = 1135 t | anderthalb Zentner = 1.5 Zentner
de AGE 51-jährige = 51 year
bar DST zwoahundat Meta = 200 m
xx DST 12,5 km = 12.5 km | 1.500 km = - | tolv km = -
"""


@pytest.mark.parametrize(("code", "subtype", "text", "value"), list(rows(TIMES)))
def test_a_time(code, subtype, text, value):
    assert read(code, subtype, text) == (value, "")


@pytest.mark.parametrize(("code", "subtype", "text", "value"), list(rows(RELATIVE)))
def test_a_time_in_a_dated_document(code, subtype, text, value):
    assert read(code, subtype, text, date=THURSDAY) == (value, "")


@pytest.mark.parametrize(("code", "subtype", "text", "expected"), list(rows(MEASURES)))
def test_a_measure(code, subtype, text, expected):
    value, unit = read(code, subtype, text)
    assert f"{value} {unit}" == (expected or "None ")


@pytest.mark.parametrize(
    "fields",
    [
        *({"date": written} for written in ("2020-10-15T23:30:00+02:00", "2020-10-15 08:00", "20201015", 20201015)),
        *({"date": written} for written in ("15/10/2020", "15.10.2020", "2020/10/15", "den 15 oktober 2020")),
        *({"date": written} for written in ("Thu, 15 Oct 2020 10:00:00 GMT", "October 15, 2020", date(2020, 10, 15))),
        {"Datum": " 2020-10-15 "},
        {"published_at": 1602763200},
        {"createdAt": 1602763200000},
        {"meta": {"date": THURSDAY}},
        {"year": 1999, "date": THURSDAY},
        {"date": "okänt", "published": THURSDAY},
    ],
)
def test_a_date_as_people_write_it(fields):
    assert read("sv", "DAT", "i går", **fields)[0] == "2020-10-14"


@pytest.mark.parametrize("written", ["", None, "okänt", "2020-13-45", "1879-1881", "i går", [], True, "9" * 5000, 0.5])
def test_what_is_no_date_anchors_nothing(written):
    assert read("sv", "DAT", "i fjol", date=written)[0] is None


def test_a_year_anchors_only_years():
    assert [read("sv", "DAT", text, year=2011.0)[0] for text in ("i fjol", "i går")] == ["2010", None]


def test_a_value_that_is_there_stays():
    entity = Entity(0, 4, "1898", "TME", "DAT", value="1899")
    [entity] = link(Document("1898", entities=[entity], corrected=True))
    assert entity.value == "1899"


def test_the_tagger_gives_values_with_link():
    document = Document("Hon kom i går och betalade tjugo kronor.", fields={"date": THURSDAY})
    found = nomen.load("sv", link=True).tag(document).entities
    assert [(entity.value, entity.unit) for entity in found] == [("2020-10-14", ""), (20, "SEK")]


NUMERALS = {
    "sv": "ett två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton sexton sjutton arton nitton "
    "tjugo trettio fyrtio femtio sextio sjuttio åttio nittio hundra tusen",
    "nb": "en to tre fire fem seks sju åtte ni ti elleve tolv tretten fjorten femten seksten sytten atten nitten "
    "tjue tretti førti femti seksti sytti åtti nitti hundre tusen",
    "de": "ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn "
    "achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert tausend",
}


def in_words(number, code):
    words = ["", *NUMERALS[code].split()]
    for size, word in ((1000, words[-1]), (100, words[-2])):
        if number >= size:
            rest = in_words(number % size, code)
            joint = ["og"] if code == "nb" and 0 < number % size < 100 else []
            return [*in_words(number // size, code), word, *joint, *rest]
    if number < 20 or number % 10 == 0:
        return [words[number if number < 20 else 18 + number // 10]] if number else []
    ten, unit = words[18 + number // 10], words[number % 10]
    return [unit, "und", ten] if code == "de" else [ten, unit]


@quick
@given(st.integers(1, 999_999), st.sampled_from(sorted(NUMERALS)), st.sampled_from(["", " "]))
def test_any_number_in_words(number, code, space):
    text = space.join(in_words(number, code)).replace("ttt", "tt")
    assert read(code, "DST", f"{text} km") == (number, "km")


@quick
@given(st.integers(0, 10**12), st.integers(0, 99), st.sampled_from(["", " ", "\u00a0", "\u202f", "."]))
def test_any_number_in_digits(whole, hundredths, mark):
    text = f"{whole:,}".replace(",", mark) + f",{hundredths:02} euro"
    assert read("de", "CUR", text) == (float(f"{whole}.{hundredths:02}"), "EUR")


@quick
@given(st.dates(date(1000, 1, 2), date(2999, 12, 31)), st.sampled_from(["{0.day}.{0.month}.{0.year}", "{0:%Y-%m-%d}"]))
def test_any_day_is_itself_and_has_a_yesterday(day, form):
    assert read("nb", "DAT", form.format(day))[0] == day.isoformat()
    assert read("nb", "DAT", "i går", dato=form.format(day))[0] == (day - timedelta(days=1)).isoformat()


SCRAPS = """0 1 12 31 99 1900 9999 1,5 1.500 3/0 0/0 ٣ ² ½ - / : . , $ kr m per och en halv hundra tusen miljoner
första den
maj måndag i går förra året vecka kvartalet talet f.Kr. klockan kväll över kvart sommar 2020-02-30 20200230 \ud800 İ"""


@settings(quick, max_examples=600)
@given(
    st.lists(st.sampled_from(SCRAPS.split()), max_size=5),
    st.sampled_from(["", " "]),
    st.sampled_from(["DAT", "PER", "CUR", "SPD"]),
    st.sampled_from(["", THURSDAY, "0001-01-01", "9999-12-31"]),
)
def test_any_text_gives_a_value_of_the_right_kind_or_none(scraps, space, subtype, today):
    value, _ = read("sv", subtype, space.join(scraps), date=today)
    if subtype in SUBTYPES["TME"]:
        assert value is None or (value and set(value) <= set("0123456789-/:.PTYMWDHS"))
    else:
        assert value is None or type(value) in (int, float)
