"""Gives places their GeoNames ids and coordinates, and organisations their Wikidata ids."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from nomen.core.document import Entity
from nomen.linking.ids.atlas import Atlas
from nomen.linking.ids.choice import Follower, choose
from nomen.linking.ids.register import Register
from nomen.linking.ids.scores import Place
from nomen.linking.ids.settings import load_settings
from nomen.text.language import Language

# A street or a star is never the town of the same name.
_NOT_IN_ATLAS = ("STR", "AST")
# In characters.
_LONGEST_GAP, _LONGEST_WORD = 16, 20

# By their referent.
Mentions = dict[str, list[Entity]]


class Finder:
    def __init__(self, language: Language, is_ordinary: Callable[[str], bool]) -> None:
        self._language, self._settings, self._is_ordinary = language, load_settings(language), is_ordinary
        self._joints = {",", "(", *self._settings.within, *self._settings.beside}

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._language, self._settings, self._is_ordinary)

    @cached_property
    def _register(self) -> Register:
        return Register(self._language, self._settings)

    def add_ids(self, entities: Sequence[Entity], text: str) -> None:
        """All mentions of one referent get one id. An id that is already there stays, and reaches the others."""
        if places := [entity for entity in entities if entity.type == "LOC"]:
            self._locate(places, text)
        for mentions in _by_referent([entity for entity in entities if entity.type == "ORG"]).values():
            ids = (self._register.id_of(name, mentions[0].subtype) for name in _names(mentions))
            if id_ := _given_id(mentions) or next(filter(None, ids), ""):
                for entity in mentions:
                    entity.id = entity.id or id_

    def _locate(self, entities: list[Entity], text: str) -> None:
        places = _by_referent(entities)
        candidates = {referent: self._candidates(mentions, text) for referent, mentions in places.items()}
        chosen = choose(candidates, self._followers(entities, text), self._settings.home)
        for referent, mentions in places.items():
            place = chosen.get(referent)
            id_ = _given_id(mentions) or (place.id if place else "")
            for entity in mentions if id_ else ():
                entity.id = entity.id or id_
                own = place if place and place.id == entity.id else self._atlas.with_id(entity.id)
                entity.coordinates = entity.coordinates or (own and own.coordinates)

    def _candidates(self, mentions: list[Entity], text: str) -> list[Place]:
        if id_ := _given_id(mentions):
            return [place._replace(score=float("inf"))] if (place := self._atlas.with_id(id_)) else []
        subtype = mentions[0].subtype
        # A user's coordinates say where it lies, which need not be where the best-known namesake does.
        if subtype in _NOT_IN_ATLAS or mentions[0].coordinates:
            return []
        kind_word = self._kind_word(mentions, text)
        return next(filter(None, (self._atlas.candidates(name, subtype, kind_word) for name in _names(mentions))), [])

    def _kind_word(self, mentions: list[Entity], text: str) -> str:
        """A word such as `provinsen`, if one stands before every mention."""
        word = ""
        for entity in mentions:
            word = "".join(text[max(entity.start - _LONGEST_WORD, 0) : entity.start].lower().split()[-1:])
            if word not in self._atlas.kind_words:
                return ""
        return word

    def _followers(self, entities: list[Entity], text: str) -> dict[str, Follower]:
        followers = {}
        for first, second in pairwise(entities):
            if second.start - first.end <= _LONGEST_GAP and first.referent != second.referent:
                between = text[first.end : second.start].strip()
                if between in self._joints:
                    followers[first.referent] = Follower(second.referent, is_stated=between != ",")
        return followers


def _by_referent(entities: list[Entity]) -> Mentions:
    mentions: Mentions = {}
    for entity in entities:
        mentions.setdefault(entity.referent, []).append(entity)
    return mentions


def _names(mentions: list[Entity]) -> dict[str, None]:
    """The referent's own name, and then the fullest that the text has."""
    return dict.fromkeys((mentions[0].referent, max([entity.base for entity in mentions], key=len)))


def _given_id(mentions: list[Entity]) -> str:
    return next((entity.id for entity in mentions if entity.id), "")
