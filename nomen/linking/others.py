"""Joins the short forms and acronyms of organisations and other things to their full names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from nomen.engine.grouping import FEWEST_INITIALS, is_taken_from
from nomen.linking.listed import Listed
from nomen.linking.names import Mention, Named
from nomen.linking.referent import Referent, are_two_things

# What stands between a name and the acronym that it is given, or the other way round.
_SETS_OFF = re.compile(r"\s*[(,–-]\s*").fullmatch
_LONGEST_GAP = 4
_LONGEST_ACRONYM = 8
_FAMOUS = 80
# Words that add nothing to the name of a company or a club.
_OF_A_BODY = ("@legal_form", "@club_word", "@body_suffix")

_Key = tuple[str, str]


def referents_of(mentions: list[Mention], text: str, listed: Listed) -> list[Referent]:
    referents: dict[_Key, Referent] = {}
    for mention in mentions:
        name = mention[1]
        if (referent := referents.get((name.type, name.key))) is None:
            referent = referents[name.type, name.key] = Referent(name)
        elif len(name.base) > len(referent.name.base):
            referent.name = name
        referent.mentions.append(mention)
    if len(referents) > 1:
        names = [referent.name for referent in referents.values() if referent.name.type != "LOC"]
        full = dict(_shortened(names, listed)) | dict(_abbreviated(names)) | dict(_defined(mentions, text))
        for short in sorted(full, key=lambda key: len(key[1])):
            if short != full[short] and full[short] in referents:
                referents[full[short]].mentions += referents.pop(short).mentions
    return list(referents.values())


def _shortened(names: list[Named], listed: Listed) -> Iterator[tuple[_Key, _Key]]:
    """A short form that several names could go by stays as it is."""
    present = {(name.type, name.key): name for name in names}
    longer: dict[_Key, list[Named]] = defaultdict(list)
    for name in names:
        for key in name.short_keys:
            if (name.type, key) in present:
                longer[name.type, key].append(name)
    for short, found in longer.items():
        longest = max(found, key=lambda name: len(name.key))
        is_alone = all(name is longest or name.key in longest.short_keys for name in found)
        if is_alone and _may_go_by(longest, present[short], listed):
            yield short, (longest.type, longest.key)


def _may_go_by(long: Named, short: Named, listed: Listed) -> bool:
    """Volvo Cars is not Volvo, and Iphone 12 is not every Iphone."""
    rest = [word for word in long.plain if word not in short.plain]
    if are_two_things(short, long) or any(not word.isalpha() for word in rest if word != "&"):
        return False
    if long.type == "ORG" and all(not listed.classes(word).isdisjoint(_OF_A_BODY) for word in rest):
        return True
    is_known = listed.strength(short.base.lower(), short.type) >= _FAMOUS or bool(
        short.things and not short.things[0].id
    )
    # A name in the genitive owns what follows it.
    is_owner = not long.base.lower().startswith(short.base.lower()) or False
    return not is_known and (long.type == "ORG" or not is_owner)


def _abbreviated(names: list[Named]) -> Iterator[tuple[_Key, _Key]]:
    """An acronym that is the initials of just one name of its type."""
    acronyms = {(name.type, name.plain[0]): name for name in names if name.is_acronym}
    fitting: dict[Named, list[Named]] = defaultdict(list)
    for name in names if acronyms else ():
        for letters in name.initials if len(name.plain) > 1 else ():
            if acronym := acronyms.get((name.type, letters)):
                fitting[acronym].append(name)
    meant = {thing for name in names if not name.is_acronym for thing in name.things} if fitting else set()
    for acronym, found in fitting.items():
        is_known = acronym.things and (len(acronym.key) < FEWEST_INITIALS or not meant.isdisjoint(acronym.things))
        if len(found) == 1 and not is_known and not are_two_things(acronym, found[0]):
            yield (acronym.type, acronym.key), (found[0].type, found[0].key)


def _defined(mentions: list[Mention], text: str) -> Iterator[tuple[_Key, _Key]]:
    """An acronym beside the name that it is taken from. That overrules the aliases, but not a user's ids."""
    for (left, one), (right, other) in pairwise(mentions):
        if 0 < right.start - left.end <= _LONGEST_GAP and (gap := _SETS_OFF(text, left.end, right.start)):
            short, long = (one, other) if len(one.key) < len(other.key) else (other, one)
            is_in_brackets = "(" in gap[0] and text[right.end : right.end + 2].lstrip().startswith(")")
            is_short = short.is_acronym or (
                is_in_brackets and len(short.plain) == 1 and short is other and long.type != "LOC"
            )
            if not is_short or not 1 < len(short.key) <= min(_LONGEST_ACRONYM, len(long.key) // 2):
                continue
            # In a list of names, one may follow another by chance.
            if not is_in_brackets and (short.things or short.key[0] != long.key[0] or short.type != long.type):
                continue
            if is_taken_from(short.plain[0], long.plain) and not (are_two_things(short, long) and short.things[0].id):
                yield (short.type, short.key), (long.type, long.key)
