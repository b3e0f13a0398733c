"""What a language's lists add to those that are loaded before them. No list can weaken or remove an entry."""

from collections.abc import Iterable, Mapping

from .names import Name


def stronger_names(names: Iterable[Name], inherited: Iterable[Name]) -> list[Name]:
    """The entries that are new, or stronger than an inherited one with the same tag and classes."""
    listed = {(name.text, name.tag, name.classes): name.strength for name in sorted(inherited)}
    return [name for name in names if name.strength > listed.get((name.text, name.tag, name.classes), 0)]


def further_words(sections: Mapping[str, list[str]], inherited: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """The words that are new, or in a class that they were not in. Both are keyed by classes, split by spaces."""
    known = {(word, name) for classes, words in inherited.items() for name in classes.split() for word in words}
    further = {
        classes: [word for word in words if any((word, name) not in known for name in classes.split())]
        for classes, words in sections.items()
    }
    return {classes: words for classes, words in further.items() if words}
