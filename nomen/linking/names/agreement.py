"""Gives a name's adjectives the form that they have with no article: Deutschen Bundestag, Deutscher Bundestag."""

from nomen.linking.names.customs import Customs
from nomen.linking.names.listed import Listed


def in_nominative(name: str, type_: str, customs: Customs, listed: Listed) -> str:
    """A title and a person's name stay as they are, and so does a name whose noun shows no gender."""
    if not customs.nominative or type_ in ("PRS", "WRK") or " " not in name:
        return name
    words, stems = name.split(" "), []
    for word in words[:-1]:
        if not (stem := _adjective_stem(word, customs.adjective_endings, listed)):
            break
        stems.append(stem)
    noun = words[len(stems)].lower()
    heads = (noun[cut:] for cut in range(len(noun)))
    ending = next((customs.nominative[head] for head in heads if head in customs.nominative), "")
    return " ".join([*(stem + ending for stem in stems), *words[len(stems) :]]) if ending else name


def _adjective_stem(word: str, endings: list[str], listed: Listed) -> str:
    """No other kind of word takes nearly all of the endings. The lexicon may lack the rarest."""
    stem = next((word.removesuffix(ending) for ending in endings if word.endswith(ending)), "")
    forms = sum(bool(listed.classes(stem.lower() + ending)) for ending in endings) if stem else 0
    return stem if forms >= len(endings) - 1 else ""
