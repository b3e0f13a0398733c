"""A compact way to write a few words in the source."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
