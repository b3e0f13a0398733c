"""The names that the built-in data has for a thing: its aliases, and the lists' own spelling of it."""

from collections.abc import Iterator
from pathlib import Path

from marisa_trie import BytesTrie

from nomen.core.tags import NAME_TYPES, type_of
from nomen.errors import NomenError
from nomen.linking.customs import customs_files, link_files
from nomen.linking.spelling import Keys
from nomen.lists.entries import parse_list
from nomen.storage.cache import cached
from nomen.storage.files import Input
from nomen.storage.resources import shown
from nomen.text.language import Language

_OWN_SPELLING_FROM_STRENGTH = 60
_MADE_BY_A_PROGRAM = ("generated", "learned")
_ALIAS, _SPELLING = "=", "~"
# The code that shapes what is stored.
COMPILERS = [Path(__file__).with_name(name) for name in ("aliases.py", "customs.py", "spelling.py", "user_ids.py")]


class Aliases:
    def __init__(self, language: Language, keys: Keys) -> None:
        files = link_files(language, "aliases*.tsv")
        # The largest files hold no names but those of persons, whose spelling is their own.
        lists = [path for path in language.list_files() if path.stem not in ("lexicon", "persons")]
        sources = [*COMPILERS, *customs_files(language), *files, *lists]
        self._table = cached(f"aliases-{language.code}", sources, language, lambda: _compiled(files, lists, keys))

    def get(self, type_: str, key: str) -> tuple[str, bool]:
        """The lists' name for it, and whether that is the name of a thing with aliases. Empty if they have none."""
        found = self._table.get(f"{type_} {key}")
        name = found[0].decode() if found else ""
        return name[1:], name[:1] == _ALIAS


def read_aliases(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The type and the names of each thing. The first name is its own."""
    type_ = ""
    for number, line in enumerate(Input(path).lines(), 1):
        if line.startswith("# tag:"):
            type_ = line.partition(":")[2].strip()
        elif line.strip() and not line.startswith("#"):
            if type_ not in NAME_TYPES:
                raise NomenError("these names have no type: put a line such as '# tag: ORG' above", shown(path), number)
            yield type_, line.strip().split("\t")


def _compiled(files: list[Path], lists: list[Path], keys: Keys) -> BytesTrie:
    table = {key: _SPELLING + name for key, name in _spellings(lists, keys).items()}
    for path in files:
        for type_, names in read_aliases(path):
            table |= {f"{type_} {keys.of(name, type_)}": _ALIAS + names[0] for name in names}
    # Where a later file has another name for a thing, the aliases that an earlier one gave it follow.
    for key, name in table.items():
        if name[0] == _ALIAS:
            type_ = key.partition(" ")[0]
            table[key] = table[f"{type_} {keys.of(name[1:], type_)}"]
    return BytesTrie((key, name.encode()) for key, name in table.items())


def _spellings(lists: list[Path], keys: Keys) -> dict[str, str]:
    """Of the entries with one key, that which a written list has, then the strongest, and then the first."""
    best: dict[str, tuple[tuple[bool, int], str]] = {}
    for path in lists:
        is_written = path.parent.name not in _MADE_BY_A_PROGRAM
        for name, section, _ in parse_list(Input(path).lines(), shown(path)):
            if section.strength >= _OWN_SPELLING_FROM_STRENGTH and (type_ := type_of(section.tag)) in NAME_TYPES:
                key, rank = f"{type_} {keys.of(name, type_)}", (is_written, section.strength)
                if type_ != "PRS" and (key not in best or best[key][0] < rank):
                    best[key] = rank, name
    return {key: name for key, (_, name) in best.items()}
