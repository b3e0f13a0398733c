"""Untidy text: other casing and misread letters. Each word stays one word."""

from random import Random

from nomen.training.recipe import Recipe

# Shapes that OCR confuses, in either direction.
_ALIKE = (
    "e/c e/o n/u n/ri m/rn m/in h/b i/l l/I l/1 t/l f/s s/8 o/0 a/o a/ä a/å ä/å o/ö u/ü v/w k/c r/t g/q S/G B/V R/N"
)
_MISREAD: dict[str, list[str]] = {}
for _one, _other in (pair.split("/") for pair in _ALIKE.split()):
    _MISREAD.setdefault(_one, []).append(_other)
    _MISREAD.setdefault(_other, []).append(_one)
_MISREAD_WORDS = 0.2


def recased(words: list[str], recipe: Recipe, random: Random) -> list[str]:
    draw = random.random()
    if draw < recipe.lower_cased:
        return [word.lower() for word in words]
    if draw < recipe.lower_cased + recipe.capitals:
        return [word.upper() for word in words]
    return words


def untidy(words: list[str], recipe: Recipe, random: Random) -> list[str]:
    if random.random() < recipe.ocr:
        words = [_misread(word, random) if random.random() < _MISREAD_WORDS else word for word in words]
    return recased(words, recipe, random)


def _misread(word: str, random: Random) -> str:
    if len(word) < 3:
        return word
    place = random.randrange(len(word))
    letter = word[place]
    return (
        word[:place] + random.choice(_MISREAD.get(letter, [letter * 2, ""] if place else [letter])) + word[place + 1 :]
    )
