"""Turns what the sources say of a name into its strengths. gazetteers/README.md describes the steps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from . import usage
from .lexicon import FREQUENT, Lexicon
from .names import PERSON, PLACE, Name, is_plain_name
from .places import COUNTRY

Readings = dict[str, list[Name]]

_OBSCURE = 45  # and below
_WELL_KNOWN = 65
_VERY_FREQUENT = 5.0  # Zipf
_FUNCTION_WORD = 6.0  # Zipf. Nynorsk calls the Isle of Man just Man
_VOTE_WEIGHTS = {"de": 18, "en": 10}  # the German clusters are cleaner


def by_text(names: Iterable[Name]) -> Readings:
    readings: Readings = defaultdict(list)
    for name in names:
        if is_plain_name(name.text):
            readings[name.text].append(name)
    return dict(readings)


def weigh_common(readings: Readings, lexicons: Sequence[Lexicon]) -> Readings:
    """No language can weaken a common entry, so it is only as strong as the wariest language allows."""
    weighed: Readings = {}
    for text, names in readings.items():
        ordinary_in = [lexicon for lexicon in lexicons if _is_ordinary(text, lexicon)]
        fame = 0.0 if ordinary_in else usage.international_zipf(text)
        names = _rank(_merge(names), fame, contested_limit=70)
        for lexicon in ordinary_in:
            names = list(_distrust(names, lexicon, limit=30))
        weighed[text] = names
    return weighed


def weigh_local(readings: Readings, international: Readings, lexicon: Lexicon) -> Iterator[Name]:
    """The language's own names, and the international ones that occur in its text."""
    for text in readings.keys() | {text for text in international if lexicon.zipf(text)}:
        names = _combine(readings.get(text, []), international.get(text, []))
        if _is_ordinary(text, lexicon):
            limit = 35 if lexicon.is_capitalised_noun(text) else 65 if text in readings else 45
            yield from _distrust(_rank(names, 0.0, contested_limit=85), lexicon, limit)
        else:
            yield from _rank(names, lexicon.zipf(text), contested_limit=85)


def _combine(local: list[Name], international: list[Name]) -> list[Name]:
    """A town of the language's own outranks a surname that is common elsewhere: Mora."""
    is_town = any(name.kind == PLACE and name.strength >= 70 for name in local)
    if is_town and not any(name.kind == PERSON for name in local):
        international = [
            name._replace(strength=min(name.strength, 40)) if name.classes == usage.SURNAME else name
            for name in international
        ]
    return _merge(local + international)


def _merge(names: Sequence[Name]) -> list[Name]:
    """The strongest entry of each kind, but given name and surname apart."""
    strongest: dict[str, Name] = {}
    for name in sorted(names, key=lambda name: (name.classes == COUNTRY, name.strength, name)):
        strongest[name.classes if name.kind == PERSON else name.kind] = name
    return list(strongest.values())


def _rank(names: Sequence[Name], fame: float, contested_limit: int) -> list[Name]:
    """Credits the word's frequency to its usual reading, and keeps the other readings below that one."""
    text = names[0].text
    is_english = usage.is_mostly_lower_case(text, "en") and usage.cased_zipf(text.lower(), "en") > 3
    votes = _votes(text, ("de",) if is_english else ("de", "en"))
    usual = max(names, key=lambda name: (name.strength + votes[name.kind] + _given_name_lead(name), name.kind)).kind
    if not votes[usual] and (votes or is_english or _is_frequent_for_another_reason(names, fame)):
        fame = 0.0
    leaders = [_raise(name, fame, votes[usual]) for name in names if name.kind == usual]
    others = [name for name in names if name.kind != usual]
    if any(name.strength > _OBSCURE for name in others):
        leaders = [name._replace(strength=min(name.strength, contested_limit)) for name in leaders]
    if is_english:
        leaders = [_distrust_english(name) for name in leaders]
    below = min(60, max(name.strength for name in leaders) - 10)
    ranked = leaders + [name._replace(strength=min(name.strength, below)) for name in others]
    return [name for name in ranked if name.strength >= 10]


def _votes(text: str, language_codes: Iterable[str]) -> Counter[str]:
    readings = ((code, usage.reading(text, code)) for code in language_codes)
    return sum((Counter({usage.KINDS[sort]: _VOTE_WEIGHTS[code]}) for code, sort in readings if sort), Counter())


def _given_name_lead(name: Name) -> int:
    """A common given name has more bearers in the news than one city has mentions: Sofia, Victoria."""
    return 30 if name.classes == usage.GIVEN and name.strength >= 70 and usage.readings(name.text) else 0


def _is_frequent_for_another_reason(names: Sequence[Name], fame: float) -> bool:
    """An obscure name does not make a word frequent: slang, an abbreviation or another kind of name does."""
    text = names[0].text
    if max(name.strength for name in names) >= (60 if len(text) <= 3 else _OBSCURE):
        return False
    is_other_word = usage.cased_zipf(text, "de") > 2.5 or usage.is_mostly_lower_case(text, "de")
    return fame > FREQUENT or is_other_word or len(text) <= 3


def _raise(name: Name, fame: float, votes: int) -> Name:
    earned = 5 * round((22 * fame - 4) / 5)  # 40 at Zipf 2, 60 at 3, 85 at 4
    return name._replace(strength=max(name.strength, min(earned, name.ceiling, name.strength + 30 + 5 * (votes // 7))))


def _distrust_english(name: Name) -> Name:
    """English words come capitalised in titles and company names."""
    frequency = usage.cased_zipf(name.text.lower(), "en")
    if name.classes == COUNTRY:
        return name
    if name.strength >= _WELL_KNOWN:
        return name._replace(strength=min(name.strength, 75))
    if name.strength > _OBSCURE:
        return name._replace(strength=name.strength - (20 if frequency > 5 else 10))
    return name._replace(strength=0 if frequency > 4.5 else 15)


def _is_ordinary(text: str, lexicon: Lexicon) -> bool:
    return all(map(lexicon.is_ordinary, text.split()))


def _distrust(names: Sequence[Name], lexicon: Lexicon, limit: int) -> Iterator[Name]:
    """Weakens or drops names that are ordinary words in the language, and keeps their order."""
    strongest = max((name.strength for name in names), default=0)
    for name in names:
        frequency = lexicon.zipf(name.text)
        if name.classes == COUNTRY and name.strength >= 85 and frequency < _FUNCTION_WORD:
            yield name._replace(strength=80)
        elif " " in name.text:
            if name.strength >= _WELL_KNOWN:
                yield name._replace(strength=min(name.strength, 70))
        elif frequency >= _VERY_FREQUENT and (name.classes != usage.GIVEN or limit < 65):
            if name.strength >= (_WELL_KNOWN if name.kind == PERSON else 80):
                yield name._replace(strength=25)
        elif name.strength >= 60:
            yield name._replace(strength=min(name.strength - 5, limit - (10 if name.strength < strongest else 0)))
        elif frequency < FREQUENT:
            yield name._replace(strength=max(10, min(name.strength - 15, limit - 10, 35)))
