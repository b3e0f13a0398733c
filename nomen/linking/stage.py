"""The last stage: gives each name its base form, its referent and its id, and times and measures their values."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import TagSet, is_name_type
from nomen.linking.ids.finder import Finder
from nomen.linking.names.base_forms import BaseForms
from nomen.linking.names.customs import load_customs
from nomen.linking.names.keys import Keys
from nomen.linking.names.listed import Listed
from nomen.linking.names.names import Mention, Names
from nomen.linking.names.user_ids import UserIds
from nomen.linking.referents.clues import Clues
from nomen.linking.referents.identities import identify, settle_names
from nomen.linking.referents.others import referents_of
from nomen.linking.referents.persons import persons_of
from nomen.linking.referents.referent import Referent
from nomen.lists.gazetteer import Gazetteer
from nomen.lists.index import ListIndex
from nomen.text.language import Language

if TYPE_CHECKING:
    from nomen.linking.values.interpreter import Interpreter


class Linking:
    def __init__(
        self,
        language: Language,
        indexes: Sequence[ListIndex],
        user_lists: Sequence[Gazetteer],
        tags: TagSet,
        encoding: str,
    ) -> None:
        customs = load_customs(language)
        keys = Keys(language, customs)
        users = UserIds(user_lists, language, keys, tags, encoding).get if user_lists else lambda type_, key: ()
        self._language, self._has_users = language, bool(user_lists)
        listed = Listed(language, indexes)
        self._names = Names(language, customs, keys, listed, users)
        self._base_forms = BaseForms(language, customs, keys, listed)
        self._clues = Clues(language, customs)
        self._finder = Finder(language, listed.is_ordinary)

    @cached_property
    def _interpreter(self) -> "Interpreter":
        # A short text with no time or measure does without it.
        from nomen.linking.values.interpreter import Interpreter

        return Interpreter(self._language)

    def __call__(self, document: Document) -> Document:
        """Fills in the entities of a tagger's own copy. What a person has filled in stays."""
        spans = list(all_spans(document.entities))
        if names := [span for span in spans if is_name_type(span.type) and span.text.strip()]:
            came_linked = any(name.referent or name.id or name.coordinates for name in names)
            referents = self._referents(names, document.text)
            identities = identify(referents, has_users=self._has_users, came_linked=came_linked)
            self._finder.add_ids(names, document.text)
            settle_names(identities)
        if amounts := [span for span in spans if span.type in ("TME", "MSR") and span.value is None]:
            self._interpreter.fill_in(amounts, document)
        return document

    def _referents(self, entities: list[Entity], text: str) -> list[Referent]:
        persons: list[Mention] = []
        others: list[Mention] = []
        for entity, base in zip(entities, self._base_forms(entities, text), strict=True):
            if not (entity.base and _still_fits(entity.base, base)):
                entity.base = base
            named = self._names.get(entity.base, entity.type or entity.label)
            (persons if entity.type == "PRS" else others).append((entity, named))
        return [*persons_of(persons, text, self._clues), *referents_of(others, text, self._names)]


def _still_fits(given: str, found: str) -> bool:
    """Not if the name's edges have been moved since it got its base."""
    return given.count(" ") == found.count(" ") and given[0].lower() == found[0].lower()
