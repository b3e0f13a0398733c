"""The overview's markup. It has no script, and all of the users' text in it is escaped."""

from collections.abc import Iterator

from nomen.core.tags import TagSet
from nomen.formats.answers.groups import heading
from nomen.formats.answers.highlights import MOST_SHARES, Group, Highlights, TopName, TopOfType
from nomen.formats.rendering import escaped, type_names

_UNFOLDED = 10
_LEADING_TYPES = 3
_HEIGHT = 100


def title(highlights: Highlights) -> str:
    return f"Names in {_counted(highlights.documents, 'document')}"


def body(highlights: Highlights, texts: list[str], tags: TagSet) -> Iterator[str]:
    names = {top.type: escaped(type_names(tags).get(top.type, top.type)) for top in highlights.types}
    links = "".join(
        f'<a href="#type-{number}"><mark class="{escaped(top.type)}">{names[top.type]} {top.mentions:,}</mark></a>'
        for number, top in enumerate(highlights.types)
    )
    is_grouped = highlights.group_count > 1
    links += '<a href="#groups">Groups</a>' * is_grouped + '<a href="#texts">Texts</a>'
    yield f'<header><nav class="legend">{links}</nav></header>\n<main>\n<h1>{title(highlights)}</h1>\n'
    words = _counted(highlights.words, "word")
    yield f"<p>{words}. Open a name to see it in context. {_about_courses(highlights)}</p>\n"
    for number, top in enumerate(highlights.types):
        yield f'<section id="type-{number}"><h2>{names[top.type]}</h2>\n'
        yield from _type(top, highlights)
        yield "</section>\n"
    if is_grouped:
        yield from _leaders(highlights, names)
    yield '<section id="texts"><h2>Texts</h2>\n'
    if len(texts) < highlights.documents:
        held = f"only the first {_counted(len(texts), 'text')}" if texts else "none of the texts"
        yield f'<p class="faint">This page has room for {held}. <code>--to html-text</code> gives them all.</p>\n'
    yield '<p><label><input type="checkbox" id="tags" checked> Show the tags</label></p>\n' * bool(texts)
    yield from texts
    yield "</section>\n</main>\n</body>\n</html>\n"


def _about_courses(highlights: Highlights) -> str:
    groups = highlights.groups
    if len(groups) < 2:
        return ""
    ends = f"from {_label(groups[0].label)} to {_label(groups[-1].label)}"
    some = f" They cover the {len(groups)} largest of {highlights.group_count:,} groups."
    told = f"The bars beside it show how often it comes per word in each {_heading(highlights)}, {ends}."
    return told + some * (len(groups) < highlights.group_count)


def _type(top: TopOfType, highlights: Highlights) -> Iterator[str]:
    some = f" These are the top {len(top.names)}; <code>--to index</code> lists all." * (len(top.names) < top.count)
    yield f'<p class="faint">{_counted(top.mentions, "mention")} of {_counted(top.count, "name")}.{some}</p>\n'
    rows = [_name(name, highlights) for name in top.names]
    yield from rows[:_UNFOLDED]
    if folded := rows[_UNFOLDED:]:
        yield from (f'<details class="more"><summary>{len(folded)} more</summary>\n', *folded, "</details>\n")


def _name(name: TopName, highlights: Highlights) -> str:
    entry, is_grouped = name.entry, highlights.group_count > 1
    where = f"in {escaped(entry.only_in[:120])}" if entry.only_in else _counted(entry.documents, "document")
    summary = (
        f'<summary><span class="name">{escaped(entry.name)} <small>{where}</small></span>'
        f"{_course(name, highlights.groups) if is_grouped else ''}<b>{entry.mentions:,}</b></summary>"
    )
    about = f'<p class="faint">{escaped(" · ".join(filter(None, (entry.id, entry.forms[:600]))))}</p>'
    is_sample = len(name.contexts) < entry.mentions
    sample = f'<p class="faint">A sample of {len(name.contexts)} mentions:</p>' * is_sample
    contexts = "".join(
        f'<li>{escaped(each.before)}<mark class="{escaped(entry.type)}">{escaped(each.name)}</mark>'
        f"{escaped(each.after)} <cite>{escaped(each.document)}</cite></li>"
        for each in name.contexts
    )
    shares = _shares(name, highlights) if is_grouped else ""
    return f'<details class="thing">{summary}{about}{shares}{sample}<ul>{contexts}</ul></details>\n'


def _course(name: TopName, groups: list[Group]) -> str:
    rates = [name.course.get(group.label, 0) / max(group.words, 1) for group in groups]
    highest = max(rates)
    bars = "".join(
        f"M{number}.5 {_HEIGHT}v-{max(round(_HEIGHT * rate / highest), 4)}" for number, rate in enumerate(rates) if rate
    )
    peak = f"Most often in {_label(groups[rates.index(highest)].label)}" if highest else "In none of the largest groups"
    frame = f'viewBox="0 0 {len(groups)} {_HEIGHT}" preserveAspectRatio="none" role="img"'
    return f'<svg {frame}><title>{peak}</title><path d="{bars}"/></svg>'


def _shares(name: TopName, highlights: Highlights) -> str:
    is_cut = sum(share.mentions for share in name.shares) < name.entry.mentions
    caption = f"<caption>The {MOST_SHARES} groups that mention it most</caption>" * is_cut
    head = f"<tr><th>{_heading(highlights)}</th><th>mentions</th><th>per million words</th></tr>"
    rows = "".join(
        f"<tr><td>{_label(label)}<td>{mentions:,}<td>{mentions * 1e6 / max(words, 1):,.0f}"
        for label, mentions, words in name.shares
    )
    return f'<table class="shares">{caption}{head}{rows}</table>'


def _leaders(highlights: Highlights, names: dict[str, str]) -> Iterator[str]:
    yield f'<section id="groups"><h2>The most mentioned in each {_heading(highlights)}</h2>\n'
    for group in highlights.groups:
        size = f"{_counted(group.documents, 'document')}, {_counted(group.words, 'word')}"
        yield f'<div class="group"><h3>{_label(group.label)} <small>{size}</small></h3>'
        for top in highlights.types[:_LEADING_TYPES]:
            listed = (f"{escaped(name)}&nbsp;<b>{count:,}</b>" for name, count in top.leaders.get(group.label, ()))
            mark = f'<mark class="{escaped(top.type)}">{names[top.type]}</mark>'
            yield f"<p>{mark} {', '.join(listed)}</p>" if group.label in top.leaders else ""
        yield "</div>\n"
    yield "</section>\n"


def _heading(highlights: Highlights) -> str:
    return escaped(heading(highlights.group_by))


def _label(label: str) -> str:
    return escaped(label) or "(none)"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
