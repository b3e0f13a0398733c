"""One thing in a document, with its mentions."""

from collections.abc import Iterable

from nomen.linking.names.names import Mention, Named
from nomen.linking.names.thing import Thing

# A longer word in capitals is shouted, and no acronym.
_LONGEST_ACRONYM = 3


class Referent:
    __slots__ = ("mentions", "name", "title")

    def __init__(self, name: Named, mentions: Iterable[Mention] = ()) -> None:
        # Its fullest name, and the title that alone tells it from a namesake.
        self.name = name
        self.title = ""
        self.mentions = list(mentions)

    def label(self) -> str:
        """The lists' spelling of its fullest name, or else the best that the document has."""
        name = self.name
        written = name.listed_as or name.written
        if not name.listed_as and (written.isupper() or written.islower()):
            forms = (other.written for _, other in self.mentions if other.key == name.key)
            written = min(forms, key=lambda form: form.isupper() or form.islower(), default=written)
            if name.type == "PRS" and (written.islower() or (written.isupper() and len(written) > _LONGEST_ACRONYM)):
                written = written.title()
        return f"{self.title} {written}" if self.title else written

    def things(self) -> tuple[Thing, ...]:
        """What the lists know it as, by its fullest name or by a short form that a user's list has alone."""
        if self.title:
            return ()
        if (things := self.name.things) and things[0].is_users:
            return things
        for name in sorted({named: None for _, named in self.mentions if named.things}, key=lambda n: -len(n.key)):
            first = name.things[0]
            is_surname = name.type == "PRS" and len(name.words) == 1 and " " in first.name
            if first.is_users and not is_surname:
                return name.things
        return things


def are_two_things(short: Named, long: Named) -> bool:
    """Whether the lists know both, and not as one. A lone surname that stands for a fuller name may be anyone's."""
    if not (short.things and long.things) or not set(short.things).isdisjoint(long.things):
        return False
    return short.type != "PRS" or len(short.words) > 1 or " " not in short.things[0].name
