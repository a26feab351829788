"""Assembling the book's pages in one source directory for the renderer."""

import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from clinsift.publish import notebooks
from clinsift.publish.bibliography import format_bibliography
from clinsift.publish.chapters import Chapter
from clinsift.publish.data_page import describe_open_cohorts, describe_simulated_cohorts
from clinsift.publish.execute import NOTEBOOK_FILE
from clinsift.publish.exercises import make_book_edition
from clinsift.publish.front_page import make_front_page_fragments
from clinsift.publish.links import prefix_labels, rewrite_links, rewrite_notebook_links
from clinsift.report.run_directory import get_versions
from clinsift.resources import get_content_root

_RERUN_HEADING = "## Rerun"
_TOGGLE_LABELS = {"parameters": "default parameters", "injected-parameters": "parameters of this run"}
_PLACEHOLDER_PAGE = "# {}\n\nThis chapter is not built, because {}. To add it:\n\n```console\n{}clinsift build\n```\n"


def collect_pages(chapters: Sequence[Chapter], run_directories: Mapping[str, Path], profile: str, out: Path) -> None:
    """Fill `out` with book/ at the top level, docs/, chapters/, and generated/ for the included fragments."""
    root = get_content_root()
    shutil.copytree(root / "book", out)
    shutil.copytree(root / "docs", out / "docs")
    shutil.copyfile(root / "_toc.yml", out / "_toc.yml")
    prose = [path.relative_to(root).as_posix() for name in ("book", "docs") for path in (root / name).rglob("*.md")]
    path_map = {path: path.removeprefix("book/") for path in prose}
    for chapter in reversed(chapters):  # so that a notebook maps to its first chapter
        page_path = f"chapters/{chapter.name}.{'ipynb' if chapter.name in run_directories else 'md#'}"
        path_map[chapter.repository_path] = path_map[f"book/chapters/{chapter.name}"] = page_path

    for path in prose:
        text = (root / path).read_text(encoding="utf-8")
        _write_text(out / path_map[path], rewrite_links(text, path, path_map, keep_unmapped=True))
    for chapter in chapters:
        if chapter.name in run_directories:
            page = _make_chapter_page(chapter, run_directories[chapter.name], profile)
            page = rewrite_notebook_links(page, chapter.repository_path, path_map, keep_unmapped=True)
            notebooks.write_notebook(page, out / "chapters" / f"{chapter.name}.ipynb")
        else:
            _write_text(out / "chapters" / f"{chapter.name}.md", _format_placeholder_page(chapter))
    fragments = make_front_page_fragments(chapters, run_directories) | {
        "bibliography": format_bibliography(chapters),
        "simulated-cohorts": describe_simulated_cohorts(chapters),
        "open-cohorts": describe_open_cohorts(chapters),
    }
    for name, text in fragments.items():
        _write_text(out / "generated" / f"{name}.txt", text)


def write_downloads(chapters: Sequence[Chapter], profile: str, html_directory: Path) -> None:
    """Replace the source behind each page's download button with the chapter's standalone notebook."""
    for chapter in chapters:
        notebook = rewrite_notebook_links(chapter.make_standalone_notebook(profile), chapter.repository_path, {})
        notebooks.write_notebook(notebook, html_directory / "_sources" / "chapters" / f"{chapter.name}.ipynb")


def _write_text(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _make_chapter_page(chapter: Chapter, run_directory: Path, profile: str) -> NotebookNode:
    executed = notebooks.replace_title(notebooks.read_notebook(run_directory / NOTEBOOK_FILE), chapter.title)
    page = make_book_edition(prefix_labels(executed, chapter.name), chapter.name)
    for cell in page.cells:
        for tag in _TOGGLE_LABELS.keys() & notebooks.get_tags(cell):
            cell.metadata["mystnb"] = {"code_prompt_show": _TOGGLE_LABELS[tag]}
    if not notebooks.find_markdown_cells(page, _RERUN_HEADING):
        page.cells.append(notebooks.make_cell("markdown", _format_rerun_section(chapter, profile), "rerun"))
    rerun_cell = notebooks.find_markdown_cells(page, _RERUN_HEADING)[0]
    heading, _, body = rerun_cell.source.partition("\n")
    link = f'<a href="../_sources/chapters/{chapter.name}.ipynb" download>Download the notebook</a>'
    rerun_cell.source = f"{heading}\n\n{link}, which runs wherever clinsift is installed.\n{body}"
    return page


def _format_rerun_section(chapter: Chapter, profile: str) -> str:
    """Format the command, versions and parameters, for a notebook that has no such section."""
    parameters = notebooks.read_declared_parameters(chapter.make_standalone_notebook(profile))
    settings = ", ".join(f"`{name} = {value!r}`" for name, value in parameters.items() if name != "jobs")
    settings_note = f" The parameters were {settings}." if settings else ""
    versions = ", ".join(f"{name} {version}" for name, version in get_versions().items())
    command = shlex.join(["papermill", f"{chapter.name}.ipynb", "out.ipynb"])
    return f"{_RERUN_HEADING} this page\n\n```console\n{command}\n```\n\nMade with {versions}.{settings_note}"


def _format_placeholder_page(chapter: Chapter) -> str:
    if command := chapter.fetch_command:
        return _PLACEHOLDER_PAGE.format(chapter.heading, "its data have not been downloaded", f"{command}\n")
    return _PLACEHOLDER_PAGE.format(chapter.heading, "this build was limited to other chapters", "")
