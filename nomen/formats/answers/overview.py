"""One page for a corpus: its top names, and as many of its texts as a page can hold. One document gets its text."""

from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import BUILT_IN
from nomen.formats.answers import overview_html
from nomen.formats.answers.census import Census
from nomen.formats.answers.contexts import Contexts
from nomen.formats.answers.highlights import Highlights
from nomen.formats.answers.scratch import scratch_database
from nomen.formats.answers.summary import mentions_in, summary_of
from nomen.formats.question import Question
from nomen.formats.rendering import page_opening
from nomen.formats.reports import html_page

# Of markup.
TEXT_CHARACTERS = 1 << 20


def write(documents: Iterable[Document], out: IO[bytes], question: Question) -> None:
    first = list(islice(rest := iter(documents), 2))
    if len(first) < 2 and not question.group_by:
        html_page.write(first, out)
        return
    by_year = replace(question, group_by=question.group_by or "year")
    texts: list[str] = []
    room, tags = TEXT_CHARACTERS, BUILT_IN
    with scratch_database() as database:
        census, contexts = Census(database, by_year.group_by), Contexts(database)
        for document in chain(first, rest):
            mentions = mentions_in(document, question)
            census.add(summary_of(document, mentions, by_year))
            contexts.add(document, census.documents, ((census.key(thing), entity) for thing, entity in mentions))
            tags = tags.including(document.new_tags)
            article = html_page.article(document) if len(document.text) < room else ""
            room = room - len(article) if article else -1
            texts += [article] if room >= 0 else []
        if question.group_by:
            census.check_groups()
        elif census.ungrouped == census.documents:
            census.group_by = ""
        census.close()
        highlights = Highlights(census, contexts)
    style = html_page.STYLE + files(__package__).joinpath("overview.css").read_text("utf-8")
    opening = page_opening(overview_html.title(highlights), style, tags)
    out.writelines(map(str.encode, chain([opening], overview_html.body(highlights, texts, tags))))
