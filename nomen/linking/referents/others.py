"""Joins the short forms and acronyms of organisations and other things to their full names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nomen.engine.grouping import FEWEST_INITIALS, MAX_ACRONYM_LETTERS, Bearers, Grouping, is_taken_from
from nomen.linking.names.names import Mention, Named, Names
from nomen.linking.names.thing import UNKNOWN, Thing
from nomen.linking.referents.referent import Referent, are_two_things

# What stands between a name and the acronym that it is given, or the other way round.
_SETS_OFF = re.compile(r"\s*[(,–-]\s*").fullmatch
_SUBTITLE = re.compile(r" ?: | [–-] ").match
_LONGEST_GAP = 4
_FAMOUS = 80

_Key = tuple[str, str]


def referents_of(mentions: list[Mention], text: str, known: Names) -> list[Referent]:
    referents: dict[_Key, Referent] = {}
    for mention in mentions:
        name = mention[1]
        if (referent := referents.get((name.type, name.key))) is None:
            referent = referents[name.type, name.key] = Referent(name)
        elif len(name.base) > len(referent.name.base):
            referent.name = name
        referent.mentions.append(mention)
    if len(referents) > 1:
        full = dict(_shortened(referents, known)) | dict(_defined(mentions, text))
        for short in sorted(full, key=lambda key: len(key[1])):
            if short != full[short] and full[short] in referents:
                referents[full[short]].mentions += referents.pop(short).mentions
    return list(referents.values())


def _shortened(referents: dict[_Key, Referent], known: Names) -> Iterator[tuple[_Key, _Key]]:
    """A short form or an acronym that several names could go by stays as it is."""
    grouping = _grouped(referents)
    names = [referent.name for referent in referents.values()] if grouping else []
    meant = {thing for name in names if not name.is_acronym for thing in name.things}
    for key, longer in grouping.items():
        short = referents[key].name
        if full := _spelt_out(short, longer, meant) or _in_full(short, longer, known):
            yield key, (full.type, full.key)


def _grouped(referents: dict[_Key, Referent]) -> Grouping[_Key, Named]:
    grouping: Grouping[_Key, Named] = Grouping()
    acronyms = {(own.name.type, own.name.plain[0]): key for key, own in referents.items() if own.name.is_acronym}
    firsts = {letters[0] for _, letters in acronyms}
    for (type_, _), referent in referents.items():
        if type_ != "LOC" and len((name := referent.name).plain) > 1:
            shorter = [(type_, key) for key in name.short_keys if (type_, key) in referents]
            if name.plain[0][0] in firsts:
                shorter += [acronyms[type_, letters] for letters in name.initials if (type_, letters) in acronyms]
            grouping.add(shorter, referent.mentions[0][0].start, name)
    return grouping


def _spelt_out(short: Named, longer: Bearers[Named], meant: set[Thing]) -> Named | None:
    """The only name that an acronym is the initials of, unless the lists know it as a thing that is `meant` here."""
    fitting = {name for name in longer if short.is_acronym and short.plain[0] in name.initials}
    is_known = short.things and (len(short.key) < FEWEST_INITIALS or not meant.isdisjoint(short.things))
    return full if len(fitting) == 1 and not is_known and not are_two_things(short, full := fitting.pop()) else None


def _in_full(short: Named, longer: Bearers[Named], known: Names) -> Named | None:
    """The longest name that it is a part of, if the others are short for that too."""
    fitting = [name for name in longer if short.key in name.short_keys]
    longest = max(fitting, key=lambda name: len(name.key), default=None)
    if longest and all(name is longest or name.key in longest.short_keys for name in fitting):
        return longest if _may_go_by(longest, short, known) else None
    return None


def _may_go_by(long: Named, short: Named, known: Names) -> bool:
    """Volvo Group is Volvo and Volvo Cars is not, Iphone 12 is not every Iphone, and a sequel is another work."""
    rest = [word for word in long.plain if word not in short.plain]
    if are_two_things(short, long) or any(map(str.isdigit, "".join(rest))):
        return False
    if long.type != "ORG":
        has_subtitle = _SUBTITLE(long.base, len(short.base)) is not None
        is_model = long.type == "OBJ" and (any(map(str.isdigit, short.key)) or not long.key.startswith(short.key))
        return has_subtitle or is_model
    has_aliases = bool(short.things) and not short.things[0].is_users and UNKNOWN not in short.things
    is_well_known = has_aliases or known.listed.strength(short.base.lower(), short.type) >= _FAMOUS
    return not is_well_known or all(map(known.is_designator, rest))


def _defined(mentions: list[Mention], text: str) -> Iterator[tuple[_Key, _Key]]:
    """An acronym beside the name that it is taken from. That overrules the aliases, but not a user's ids."""
    for (left, one), (right, other) in pairwise(mentions):
        if 0 < right.start - left.end <= _LONGEST_GAP and (gap := _SETS_OFF(text, left.end, right.start)):
            short, long = (one, other) if len(one.key) < len(other.key) else (other, one)
            is_in_brackets = "(" in gap[0] and text[right.end : right.end + 2].lstrip().startswith(")")
            if _is_given_to(short, long, is_in_brackets, short is other):
                yield (short.type, short.key), (long.type, long.key)


def _is_given_to(short: Named, long: Named, is_in_brackets: bool, comes_last: bool) -> bool:
    if len(short.plain) > 1 or not 1 < len(short.key) <= min(MAX_ACRONYM_LETTERS, len(long.key) // 2):
        return False
    if short.type != long.type:
        # The tagger may mistake the type of an acronym that it does not know.
        fits = is_in_brackets and short.is_acronym and not (short.things or short.listed_as)
    elif is_in_brackets:
        is_users_other = are_two_things(short, long) and short.things[0].is_users
        fits = (short.is_acronym or (comes_last and long.type != "LOC")) and not is_users_other
    else:
        # In a list of names, one may follow another by chance.
        fits = short.is_acronym and not short.things and short.key[0] == long.key[0]
    return fits and is_taken_from(short.plain[0], long.plain)
