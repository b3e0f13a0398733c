"""Works out where a table has its header, its names and its tags."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from nomen.core.tags import NEVER, USUAL_TAGS, type_of
from nomen.lists.rows import Row
from nomen.lists.table_words import TableWords, folded

_NAME_PARTS = ("given", "surname")
_MOST_TITLE_ROWS = 20
_ROWS_TO_JUDGE_BY = 200
# A column of towns has many times more different values than the columns of their counties and countries.
_TIMES_MORE_VARIED = 3
_LEAST_VARIETY = 20
_NOT_A_NAME = re.compile(r"://|@|^[A-Za-z]{0,3}[-_]?\d[\d\W]*$")
_YEAR = re.compile(r"(19|20)\d\d")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class TableLayout:
    # How many rows are title and header.
    skipped: int
    # The columns that are joined into a name.
    names: tuple[int, ...]
    tags: tuple[int, ...]
    # What the header says of the names: their tag, and the word class `given` or `surname`.
    tag: str
    classes: tuple[str, ...]
    # The columns of `id`, `latitude`, `longitude` and `coordinates`, as far as there are any.
    links: dict[str, int] = field(default_factory=dict)


def layout_of(sample: Sequence[Row], words: TableWords, tag: str, column: str, id_column: str = "") -> TableLayout:
    """Raises ValueError where the table is ambiguous. The last three are what the user has said, if anything."""
    skipped, header = _header(sample, words, f"{column}+{id_column}")
    columns = _columns(sample[skipped:], len(header))
    header = header + [""] * (len(columns) - len(header))
    links = _link_columns(header, columns, words, id_column)
    roles = ["other" if place in links.values() else words.role(cell) for place, cell in enumerate(header)]
    labels = [USUAL_TAGS["PRS"] if words.role(cell) in _NAME_PARTS else words.label(cell) for cell in header]

    filled = [place for place, cells in enumerate(columns) if cells]
    tags = [place for place in filled if roles[place] in ("", "tag") and _mostly(words.label, columns[place])]
    if tags == filled:
        tags = tags[1:]  # a man called Per
    # A column headed "type" may hold the user's own categories. They are a fault only if nothing else gives a tag.
    unread = [place for place in filled if roles[place] == "tag" and place not in tags]
    if column:
        names = [_column_number(part, header) for part in ([column] if column in header else column.split("+"))]
    elif filled:
        free = [place for place in filled if place not in tags + unread and roles[place] not in ("other", "total")]
        free = [place for place in free if not all(map(_is_number, columns[place]))]
        if not free:
            raise ValueError("no column seems to hold names: say which does, as in FILE=TAG,column=1")
        names = _name_columns(free, columns, roles, labels, tag) or _refuse(free, columns, header)
    else:
        return TableLayout(len(sample), (), (), "", ())
    implied = labels[names[0]] or (labels[names[-1]] if roles[names[0]] == "name" else "")
    tags = [place for place in tags + ([] if tag or implied else unread) if place not in names]
    classes = (roles[names[0]],) if len(names) == 1 and roles[names[0]] in _NAME_PARTS else ()
    return TableLayout(skipped, tuple(names), tuple(sorted(tags)), implied, classes, links)


def _link_columns(header: list[str], columns: list[list[str]], words: TableWords, id_column: str) -> dict[str, int]:
    """Of several for one thing, that with the plainest header: `id` before `father_id`, and else the first."""
    links = {"id": _column_number(id_column, header)} if id_column else {}
    for place in sorted(range(len(header)), key=lambda place: folded(header[place]) != "id"):
        if columns[place] and (link := words.link(header[place])):
            links.setdefault(link, place)
    return links


def _header(sample: Sequence[Row], words: TableWords, column: str) -> tuple[int, list[str]]:
    """How many rows stand above the names, and the header among them if there is one."""
    widths = [sum(map(bool, cells)) for _, cells in sample[:_ROWS_TO_JUDGE_BY]]
    is_wide = 2 * sum(width > 1 for width in widths) >= len(widths)
    asked_for = {folded(part) for part in column.split("+") if not part.strip().isdecimal() and len(part) > 1}
    title_rows = 0
    for place, (number, cells) in enumerate(sample[:_MOST_TITLE_ROWS]):
        if is_wide and widths[place] == 1 and place == title_rows:
            title_rows += 1
            continue
        below = _columns(sample[place + 1 : place + _ROWS_TO_JUDGE_BY], len(cells))
        pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if cell]
        roles = {words.role(cell) for cell, _ in pairs} - {""}
        if "name" not in roles and len(pairs) > 1 and any(_is_value(cell, under, words) for cell, under in pairs):
            continue
        is_unlike = any(_is_unlike(cell, under, words) for cell, under in pairs)
        if place == title_rows:
            is_header = is_unlike or any(words.knows(cell) or folded(cell) in asked_for for cell, _ in pairs)
            is_header = is_header or (len(pairs) > 1 and any(words.link(cell) == "id" for cell, _ in pairs))
        else:
            # Names above a word that could be a header would be lost, so they must be set apart from it.
            is_set_apart = number > sample[place - 1][0] + 1 or widths[place] > max(widths[:place])
            is_under_title = place <= 2 and all(" " in max(row, key=len) for _, row in sample[:place])
            is_header = bool(roles) and (is_unlike or is_set_apart or is_under_title)
        if is_header:
            return place + 1, cells
    # With no header, a lone cell above full rows is a title only if it reads as one.
    is_title = all(" " in max(cells, key=len) for _, cells in sample[:title_rows])
    return title_rows if is_title and min(widths[title_rows:], default=0) > 1 else 0, []


def _is_value(cell: str, under: list[str], words: TableWords) -> bool:
    """A number on top of numbers, or a tag on top of tags. A year may head a column of counts."""
    if _is_number(cell):
        return bool(folded(cell)) and not _YEAR.fullmatch(cell) and _mostly(_is_number, under)
    return bool(words.label(cell)) and (not under or _mostly(words.label, under)) and not words.role(cell)


def _is_unlike(cell: str, under: list[str], words: TableWords) -> bool:
    """A word on top of numbers or tags. A mistyped tag, such as ORG/BANK, is no header."""
    if not under or "/" in cell or cell.isupper():
        return False
    return (not _is_number(cell) and all(map(_is_number, under))) or (
        not words.label(cell) and all(map(words.label, under)) and len(under) > 1
    )


def _name_columns(
    free: list[int], columns: list[list[str]], roles: list[str], labels: list[str], tag: str
) -> list[int]:
    """The column of names, or those of given name and surname. Empty where several could be meant."""
    plain, given, surname = ([p for p in free if roles[p] == role] for role in ("name", "given", "surname"))
    if len(surname) == len(given or plain) == 1 and not (given and plain):
        is_full = not given and _mostly(lambda cell: " " in cell, columns[plain[0]])
        return plain if is_full else (given or plain) + surname
    free = plain or [place for place in free if _mostly(_is_like_a_name, columns[place])] or free
    if tag and tag != NEVER:
        free = [p for p in free if type_of(labels[p]) == type_of(tag)] or [p for p in free if not labels[p]] or free
    variety = {place: len(set(columns[place])) for place in free}
    best, *others = sorted(free, key=lambda place: -variety[place])
    rival = variety[others[0]] if others else 0
    is_clear = rival < 2 < variety[best] or variety[best] >= max(_LEAST_VARIETY, _TIMES_MORE_VARIED * rival)
    return [best] if is_clear or not others else []


def _refuse(free: list[int], columns: list[list[str]], header: list[str]) -> list[int]:
    likely = [place for place in free if _mostly(_is_like_a_name, columns[place])] or free
    choices = " or ".join(f"{place + 1} ({(header[place] or columns[place][0])[:30]})" for place in likely[:6])
    raise ValueError(f"the names could be in column {choices}: say which, as in FILE=TAG,column={likely[0] + 1}")


def _column_number(wanted: str, header: list[str]) -> int:
    """A column by its header, its number or its spreadsheet letter."""
    key, keys = folded(wanted), [folded(cell) for cell in header]
    if key and key in keys and not key.isdecimal():
        return keys.index(key)
    number = int(key) if key.isdecimal() else ord(key) - ord("a") + 1 if len(key) == 1 else 0
    if not 1 <= number <= len(header):
        known = ", ".join(cell or str(place) for place, cell in enumerate(header, 1))
        raise ValueError(f"no column {wanted!r}; the columns are {known}")
    return number - 1


def _columns(rows: Sequence[Row], least: int) -> list[list[str]]:
    """The filled cells of each column."""
    transposed = zip_longest([""] * least, *(cells for _, cells in rows), fillvalue="")
    return [list(filter(None, cells)) for cells in transposed]


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    judged = cells[:_ROWS_TO_JUDGE_BY]
    return 2 * sum(bool(test(cell)) for cell in judged) > len(judged)


def _is_number(cell: str) -> bool:
    return not _LETTER.search(cell)


def _is_like_a_name(cell: str) -> bool:
    return len(cell) > 1 and not _is_number(cell) and not _NOT_A_NAME.search(cell)
