"""The course pack."""

import re

import nbformat
import pytest

from clinsift.cli import main
from clinsift.publish.chapters import read_chapters
from clinsift.publish.notebooks import get_tags, read_notebook, write_notebook
from small_runs import run_python_module
from tiny_book import patch_content_root, write_content

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    out = tmp_path_factory.mktemp("course") / "pack"
    assert main(["course", "--out", str(out)]) == 0
    return out


def test_no_solution_reaches_students_through_source_outputs_or_metadata(tmp_path, monkeypatch):
    write_content(tmp_path)
    patch_content_root(tmp_path, monkeypatch)
    path = tmp_path / "notebooks" / "methods" / "tiny.ipynb"
    executed = read_notebook(path)
    executed.metadata["widgets"] = executed.cells[2].metadata["note"] = {"state": "Secret"}
    executed.cells[2].outputs = [nbformat.v4.new_output("stream", text="Secret")]
    write_notebook(executed, path)

    assert main(["course", "--out", str(tmp_path / "pack")]) == 0
    for name in ("lessons/1-tiny.ipynb", "case-studies/bacteraemia.ipynb"):
        student, instructor = (tmp_path / "pack" / edition / name for edition in ("student", "instructor"))
        assert not re.search(r"Secret|6 \* 7|solution", student.read_text())
        assert [cell.source[:22] for cell in read_notebook(student).cells[4:8]] == [
            "### Exercise 1: Multip",
            "",
            "### Exercise 2: Reflec",
            "",
        ]
        assert "Secret reasoning" in instructor.read_text()
    first_cell = read_notebook(tmp_path / "pack" / "student" / "lessons" / "1-tiny.ipynb").cells[0].source
    assert "[the study](../case-studies/bacteraemia.ipynb) and the manual." in first_cell


def test_every_lesson_and_study_is_there_with_exercises(pack):
    expected = {chapter.repository_path for chapter in read_chapters() if chapter.study or chapter.is_lesson}
    notebooks = list((pack / "instructor").rglob("*.ipynb"))
    assert len(notebooks) == len(expected)
    for path in notebooks:
        student_notebook = read_notebook(pack / "student" / path.relative_to(pack / "instructor"))
        solutions = {cell.source for cell in read_notebook(path).cells if "solution" in get_tags(cell)}
        assert solutions
        assert solutions.isdisjoint(cell.source for cell in student_notebook.cells)


def test_an_exercise_with_no_code_is_answered_in_prose(pack):
    cells = read_notebook(pack / "student" / "lessons" / "3-leakage.ipynb").cells
    assert [cell.cell_type for cell in cells if not cell.source] == ["markdown", "code", "code", "code"]


def test_the_glossary_is_plain_markdown(pack):
    glossary = (pack / "student" / "glossary.md").read_text(encoding="utf-8")
    assert ":::" not in glossary
    assert "\n\n**Accuracy.** The share of people" in glossary


def test_no_link_in_the_pack_is_dead(pack):
    for path in [*pack.rglob("*.md"), *pack.rglob("*.ipynb")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+\.(?:md|ipynb))", path.read_text(encoding="utf-8")):
            assert (path.parent / target).is_file(), f"{path.name}: {target}"


@pytest.mark.parametrize("edition", ["student", "instructor"])
def test_a_lesson_runs_cleanly_from_the_pack(pack, edition, tmp_path):
    (lesson,) = (pack / edition / "lessons").glob("*-leakage.ipynb")
    environment = {"CLINSIFT_DATA": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    process = run_python_module("papermill", lesson.name, tmp_path / "out.ipynb", cwd=lesson.parent, **environment)
    assert process.returncode == 0, process.stderr
    executed = read_notebook(tmp_path / "out.ipynb")
    assert "Warning" not in str([cell.get("outputs") for cell in executed.cells])
    assert any(cell.get("outputs") for cell in executed.cells if "solution" in get_tags(cell)) == (
        edition == "instructor"
    )


def test_work_done_in_the_pack_is_never_overwritten(tmp_path, capsys):
    assert main(["course", "--out", str(tmp_path / "pack")]) == 0
    (tmp_path / "pack" / "student" / "README.md").write_text("my notes")
    assert main(["course", "--out", str(tmp_path / "pack")]) == 2
    assert "student/README.md" in capsys.readouterr().err
    assert (tmp_path / "pack" / "student" / "README.md").read_text() == "my notes"
