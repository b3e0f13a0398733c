"""The names that the built-in data has for a thing: its aliases, and the lists' own spelling of it."""

from collections.abc import Iterator
from pathlib import Path

from marisa_trie import BytesTrie

from nomen.core.tags import NAME_TYPES, type_of
from nomen.errors import NomenError
from nomen.linking.data_files import link_files
from nomen.linking.names.customs import customs_files
from nomen.linking.names.keys import Keys
from nomen.linking.names.thing import UNKNOWN, Thing
from nomen.lists.entries import parse_list
from nomen.storage.cache import cached
from nomen.storage.files import Input
from nomen.storage.resources import shown
from nomen.text.language import Language

_OWN_SPELLING_FROM_STRENGTH = 60
_MADE_BY_A_PROGRAM = ("generated", "learned")
_IN_DOUBT = "?"
# The code that shapes what is stored.
COMPILERS = [Path(__file__).with_name(name) for name in ("aliases.py", "customs.py", "keys.py", "user_ids.py")]


class Aliases:
    def __init__(self, language: Language, keys: Keys) -> None:
        files = link_files(language, "aliases*.tsv")
        # The largest files hold no names but those of persons, whose spelling is their own.
        lists = [path for path in language.list_files() if path.stem not in ("lexicon", "persons")]
        sources = [*COMPILERS, *customs_files(language), *files, *lists]
        self._table = cached(f"aliases-{language.code}", sources, language, lambda: _compiled(files, lists, keys))

    def get(self, type_: str, key: str) -> tuple[str, tuple[Thing, ...]]:
        """The lists' own name for it, and the things that it is an alias of. One in doubt may be an `UNKNOWN` thing."""
        if not (found := self._table.get(f"{type_} {key}")):
            return "", ()
        name, *things = found[0].decode().split("\t")
        return name, tuple(map(Thing, things))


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
    sure: dict[str, str] = {}
    doubtful: dict[str, list[str]] = {}
    for path in files:
        for type_, names in read_aliases(path):
            for name in names:
                key = f"{type_} {keys.of(keys.on_one_line(name), type_)}"
                if name.endswith(_IN_DOUBT):
                    doubtful.setdefault(key, []).append(names[0])
                else:
                    sure[key] = names[0]

    def latest(key: str, name: str) -> str:
        """Where a later file has another name for a thing, the aliases that an earlier one gave it follow."""
        type_ = key.partition(" ")[0]
        return sure[f"{type_} {keys.of(keys.on_one_line(name), type_)}"]

    table = {key: [name] for key, name in _spellings(lists, keys).items()}
    table |= {key: ["", UNKNOWN.name, *{latest(key, name): 0 for name in names}] for key, names in doubtful.items()}
    table |= {key: [latest(key, name)] * 2 for key, name in sure.items()}
    return BytesTrie((key, "\t".join(cells).encode()) for key, cells in table.items())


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
