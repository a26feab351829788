"""The bibliography, built from the "Sources" cell of each notebook."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from nbformat import NotebookNode

from clinsift.publish.chapters import Chapter
from clinsift.publish.links import rewrite_links
from clinsift.publish.notebooks import find_markdown_cells, get_title

_AUTHORS_AND_YEAR = re.compile(r".*?\(\d{4}[a-z]?\)")


def format_bibliography(chapters: Sequence[Chapter]) -> str:
    """List each work once, by its longest citation, with the chapters that cite it. The key is authors and year."""
    citations: dict[str, list[str]] = {}
    chapter_links: dict[str, dict[str, str]] = {}
    for chapter in chapters:
        notebook = chapter.load_notebook()
        link = f"[{get_title(notebook).partition(':')[0]}](chapters/{chapter.name})"
        for citation in list_cited_works(notebook):
            match = _AUTHORS_AND_YEAR.match(citation)
            key = re.sub(r"[^a-z0-9 ]", "", normalize("NFKD", match[0] if match else citation).casefold())
            citations.setdefault(key, []).append(rewrite_links(citation, chapter.repository_path, {}))
            chapter_links.setdefault(key, {}).setdefault(chapter.repository_path, link)
    return "".join(
        f"- {max(citations[key], key=len)}\\\n  <small>Cited in: {'; '.join(chapter_links[key].values())}</small>\n\n"
        for key in sorted(citations)
    )


def list_cited_works(notebook: NotebookNode) -> list[str]:
    text = "\n\n".join(cell.source for cell in find_markdown_cells(notebook, "## Sources"))
    return [" ".join(citation.split()) for citation in re.findall(r"^- (.+(?:\n(?!- ).+)*)", text, re.MULTILINE)]
