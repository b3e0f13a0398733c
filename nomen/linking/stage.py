"""The last stage: gives each name its base form, its referent and its id."""

from collections.abc import Sequence

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import TagSet, is_name_type
from nomen.linking.base_forms import BaseForms
from nomen.linking.customs import load_customs
from nomen.linking.identities import identify
from nomen.linking.listed import Listed
from nomen.linking.names import Mention, Names
from nomen.linking.namesakes import Clues
from nomen.linking.others import referents_of
from nomen.linking.persons import Cast
from nomen.linking.spelling import Keys
from nomen.linking.user_ids import UserIds
from nomen.lists.gazetteer import Gazetteer
from nomen.lists.index import ListIndex
from nomen.text.language import Language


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
        self._language = language
        listed = Listed(language, indexes)
        self._names = Names(language, customs, keys, listed, users)
        self._base_forms = BaseForms(language, customs, keys, listed)
        self._clues = Clues(language, customs)

    def __call__(self, document: Document) -> Document:
        """Fills in the entities of a tagger's own copy. What a person has filled in stays."""
        text = document.text
        names = [
            (e, e.type or e.label) for e in all_spans(document.entities) if is_name_type(e.type) and e.text.strip()
        ]
        persons: list[Mention] = []
        others: list[Mention] = []
        for (entity, type_), base in zip(names, self._base_forms(names, text), strict=True):
            if not _has_its_base(entity, base):
                entity.base = base
            (persons if type_ == "PRS" else others).append((entity, self._names.get(entity.base, type_)))
        identify([*Cast(persons, text, self._clues).persons, *referents_of(others, text, self._names)])
        return document


def _has_its_base(entity: Entity, found: str) -> bool:
    """One that it came with, unless its edges have been moved since."""
    return (
        bool(entity.base) and entity.base.count(" ") == found.count(" ") and entity.base[0].lower() == found[0].lower()
    )
