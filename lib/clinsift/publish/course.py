"""The course pack: the book's lessons and case studies as notebooks, in a student and an instructor edition."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from clinsift.output_directory import replace_directory
from clinsift.publish.chapters import Chapter, read_chapters
from clinsift.publish.exercises import count_exercises, make_instructor_edition, make_student_edition
from clinsift.publish.links import rewrite_links, rewrite_notebook_links
from clinsift.publish.notebooks import write_notebook
from clinsift.resources import get_content_root

_EDITIONS = (
    ("student", make_student_edition, ["glossary.md"]),
    ("instructor", make_instructor_edition, ["glossary.md", "teaching.md"]),
)
_CONTENTS_HEADER = "## Contents\n\n| Notebook | Subject | Exercises |\n|---|---|--:|\n"


def write_course(out: Path) -> None:
    """Write `out/student` and `out/instructor`. Each is self-contained, so the first can be distributed alone."""
    chapters, book_directory = _assign_paths(read_chapters()), get_content_root() / "book"
    with replace_directory(out) as staging_directory:
        for edition, make_edition, page_names in _EDITIONS:
            directory = staging_directory / edition
            path_map = {f"book/{name}": name for name in page_names}
            path_map |= {chapter.repository_path: path for path, chapter in chapters.items()}
            for path, chapter in chapters.items():
                notebook = make_edition(chapter.make_standalone_notebook("quick"))
                write_notebook(rewrite_notebook_links(notebook, chapter.repository_path, path_map), directory / path)
            for name in page_names:
                text = rewrite_links((book_directory / name).read_text(encoding="utf-8"), f"book/{name}", path_map)
                (directory / name).write_text(_remove_glossary_markup(text), encoding="utf-8")
            readme = (book_directory / "course" / f"{edition}.txt").read_text(encoding="utf-8")
            (directory / "README.md").write_text(f"{readme}\n{_format_contents(chapters)}", encoding="utf-8")


def _assign_paths(chapters: list[Chapter]) -> dict[str, Chapter]:
    """Map paths in the pack to the lessons, numbered in book order, and to each study's first chapter."""
    lessons = enumerate((chapter for chapter in chapters if chapter.is_lesson), 1)
    paths = {f"lessons/{number}-{Path(lesson.repository_path).name}": lesson for number, lesson in lessons}
    for chapter in chapters:
        if chapter.study:
            paths.setdefault(f"case-studies/{chapter.study}.ipynb", chapter)
    return paths


def _remove_glossary_markup(text: str) -> str:
    """JupyterLab has no glossary directive, and would join each term to its definition."""
    embolden_terms = partial(re.sub, r"(?m)^(\S.*)\n +", r"**\1.** ")
    return re.sub(r"(?ms)^:::\{glossary\}\n(.*?)^:::\n", lambda match: embolden_terms(match[1]), text)


def _format_contents(chapters: Mapping[str, Chapter]) -> str:
    return _CONTENTS_HEADER + "".join(
        f"| [{path}]({path}) | {chapter.heading} | {count_exercises(chapter.load_notebook())} |\n"
        for path, chapter in chapters.items()
    )
