"""Tells a text's language by its function words. In doubt it stays what was expected."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from nomen.languages.sample import first_words, is_in_another_script, pieces, sample_of, without_quotations
from nomen.languages.telltales import Profile, listed_words, profiles, profiles_of

OTHER_SCRIPT = "other"
# A text must have so many different words of a language, and so many of them must be none of its rival's.
_LEAST_WORDS = 3
_LEAST_TELLING = 2
# So many must speak for it for each that speaks against it.
_FOR_EACH_AGAINST = 3
# In running text a language's listed words are about half. In a list of names or titles they are few.
_LEAST_SHARE = 0.15
# More telling words than these are the text itself, also in quotation marks.
_MOST_QUOTED = 20


class Words:
    """Those of a sample that can tell anything."""

    def __init__(self, sample: str) -> None:
        written = pieces(sample)
        self._count = sum(piece[:1].isalpha() for piece in written)
        self._small = Counter(piece for piece in written if piece.islower() and piece.isalpha())
        self._times = self._small + Counter(filter(listed_words().__contains__, first_words(sample)))
        self._of: dict[Profile, set[str]] = defaultdict(set)
        for word in self._times:
            for profile in profiles_of(word):
                self._of[profile].add(word)

    def likeliest(self) -> Profile:
        """A language that is near another must stand out from it."""
        best = max(profiles().values(), key=lambda each: self._count_of(self._of[each]) if each in self._of else 0)
        return next(each for each in best.lineage() if not each.near or self.show(each, each.near))

    def for_(self, profile: Profile, rival: Profile) -> int:
        return self._count_of(self._only_of(profile, rival))

    def show(self, profile: Profile, rival: Profile) -> bool:
        """Whether the text is clearly in the one language, and not in the other."""
        telling, against = self._only_of(profile, rival), self.for_(rival, profile)
        if rival in profile.lineage() or profile in rival.lineage():
            # Between close kin a mistake costs little.
            return len(telling) >= _LEAST_TELLING and self._count_of(telling) >= _LEAST_TELLING + against
        return (
            len(self._of[profile]) >= _LEAST_WORDS
            # A sentence may begin with a name or a title, so first words are never enough.
            and len(telling & self._small.keys()) >= _LEAST_TELLING
            and self._count_of(telling) >= _FOR_EACH_AGAINST * (against + 1 if against else 0)
            and self._count_of(self._of[profile]) >= _LEAST_SHARE * self._count
        )

    def _only_of(self, profile: Profile, rival: Profile) -> set[str]:
        return self._of[profile] - self._of[rival] - rival.neutral

    def _count_of(self, words: Iterable[str]) -> int:
        return sum(map(self._times.__getitem__, words))


def guess(text: str, expected: Profile) -> Profile:
    sample = sample_of(text)
    if _is_plainly_in(sample, expected):
        return expected
    if is_in_another_script(sample):
        return profiles()[OTHER_SCRIPT]
    words = Words(sample)
    likeliest = words.likeliest()
    if likeliest is expected or not words.show(likeliest, expected):
        return expected
    is_little = words.for_(likeliest, expected) <= _MOST_QUOTED
    return expected if is_little and _is_only_quoted(sample, likeliest, expected) else likeliest


def shows(text: str, profile: Profile, rival: Profile) -> bool:
    return Words(sample_of(text)).show(profile, rival)


def _is_only_quoted(sample: str, profile: Profile, expected: Profile) -> bool:
    rest = without_quotations(sample)
    if rest == sample or not any(map(str.islower, pieces(rest))):
        return False
    words = Words(rest)
    return words.for_(profile, expected) <= words.for_(expected, profile)


def _is_plainly_in(sample: str, expected: Profile) -> bool:
    """Most texts are as expected, and this spares them the weighing."""
    written = set(sample.lower().split())
    return 4 * len(written & _strange_to(expected)) < len(written & _peculiar_to(expected))


@cache
def _strange_to(profile: Profile) -> frozenset[str]:
    return listed_words() - profile.words - profile.neutral


@cache
def _peculiar_to(profile: Profile) -> frozenset[str]:
    return profile.words.difference(*(each.words for each in profiles().values() if each is not profile))
