"""Gives places their GeoNames ids and coordinates, and organisations their Wikidata ids."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from nomen.core.document import Document, Entity
from nomen.linking.ids.atlas import Atlas
from nomen.linking.ids.choice import choose
from nomen.linking.ids.register import Register
from nomen.linking.ids.scores import Place
from nomen.linking.ids.settings import read_settings
from nomen.text.language import Language

# A street or a star is never the town of the same name.
_NOT_IN_ATLAS = ("STR", "AST")
_LONGEST_GAP = 10  # characters
_finders: dict[tuple[str, ...], "_Finder"] = {}

Mentions = dict[str, list[Entity]]


def add_ids(document: Document, language: Language) -> None:
    """All mentions of one referent get one id. An id that is already there stays, and reaches the others."""
    places: Mentions = {}
    organisations: Mentions = {}
    for entity in document.entities:
        if entity.type == "LOC" or entity.type == "ORG":
            (places if entity.type == "LOC" else organisations).setdefault(_referent(entity), []).append(entity)
    if places or organisations:
        if language.layers not in _finders:
            _finders[language.layers] = _Finder(language)
        _finders[language.layers].locate(places, document)
        _finders[language.layers].identify(organisations)


def _referent(entity: Entity) -> str:
    return entity.referent or entity.base or entity.text


class _Finder:
    def __init__(self, language: Language) -> None:
        self._language, self._settings = language, read_settings(language)

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._language, self._settings)

    @cached_property
    def _register(self) -> Register:
        return Register(self._language, self._settings)

    def locate(self, places: Mentions, document: Document) -> None:
        candidates = {referent: self._candidates(mentions) for referent, mentions in places.items()}
        chosen = choose(candidates, self._followers(document) if len(places) > 1 else {}, self._settings.home)
        for referent, mentions in places.items():
            place = chosen.get(referent)
            id_ = _given_id(mentions) or (place.id if place else "")
            for entity in mentions if id_ else ():
                entity.id = entity.id or id_
                own = place if place and place.id == entity.id else self._atlas.with_id(entity.id)
                entity.coordinates = entity.coordinates or (own and own.coordinates)

    def _candidates(self, mentions: list[Entity]) -> list[Place]:
        if id_ := _given_id(mentions):
            return [place._replace(score=float("inf"))] if (place := self._atlas.with_id(id_)) else []
        subtype = mentions[0].subtype
        for name in () if subtype in _NOT_IN_ATLAS else self._names(mentions):
            if found := self._atlas.candidates(name, subtype):
                return found
        return []

    def _followers(self, document: Document) -> dict[str, tuple[str, bool]]:
        followers = {}
        for first, second in pairwise(entity for entity in document.entities if entity.type == "LOC"):
            if second.start - first.end <= _LONGEST_GAP:
                between = document.text[first.end : second.start].strip()
                if between in (",", "(", *self._settings.within):
                    followers[_referent(first)] = _referent(second), between != ","
        return followers

    def identify(self, organisations: Mentions) -> None:
        for mentions in organisations.values():
            ids = (self._register.id_of(name, mentions[0].subtype) for name in self._names(mentions))
            if id_ := _given_id(mentions) or next(filter(None, ids), ""):
                for entity in mentions:
                    entity.id = entity.id or id_

    def _names(self, mentions: list[Entity]) -> Iterator[str]:
        """The referent's own name, and then the fullest that the text has."""
        first = mentions[0]
        yield _referent(first)
        if first.base:
            yield max((entity.base for entity in mentions), key=len)
        else:
            yield from (first.text.removesuffix(end) for end in self._language.genitive if first.text.endswith(end))


def _given_id(mentions: list[Entity]) -> str:
    for entity in mentions:
        if entity.id:
            return entity.id
    return ""
