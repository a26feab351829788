"""Building a tiny book, and building it again."""

import os
import shutil
import signal
import sys
import threading
import time

import psutil
import pytest
import yaml
from bs4 import BeautifulSoup

from clinsift.errors import InputError, RunError
from clinsift.publish.book import build_book, plan_build
from clinsift.publish.chapters import read_chapters
from clinsift.publish.notebooks import read_notebook, write_notebook
from clinsift.resources import get_content_root
from small_runs import run_python_module
from tiny_book import make_code_cell, patch_content_root, write_content

BUILT = {"lesson-tiny", "first", "second", "closing"}
# The kernel client leaves its sockets and event loop to the garbage collector.
pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"),
]


@pytest.fixture(scope="module")
def built_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("content")
    write_content(root)
    with pytest.MonkeyPatch.context() as patch:
        patch_content_root(root, patch)
        build_book(root / "out", jobs=2)
    return root


@pytest.fixture
def root(built_root, tmp_path, monkeypatch):
    """A copy of the content and its built book, which a test may modify."""
    shutil.copytree(built_root, tmp_path / "copy")
    patch_content_root(tmp_path / "copy", monkeypatch)
    return tmp_path / "copy"


def read_page(root, name):
    return BeautifulSoup((root / "out" / "html" / f"{name}.html").read_text(encoding="utf-8"), "html.parser").article


def run_build(root, **options):
    messages = []
    build_book(root / "out", log=messages.append, **options)
    return messages


def list_stale_chapters(root, profile="quick"):
    return {run.chapter.name for run in plan_build(read_chapters(), root / "out", profile, (), print) if run.is_stale}


def replace_in_file(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def add_cell(root, name, source):
    path = root / "notebooks" / f"{name}.ipynb"
    notebook = read_notebook(path)
    notebook.cells.insert(2, make_code_cell(source))
    write_notebook(notebook, path)


def test_an_absent_cohort_is_listed_with_the_command_that_gets_it(root):
    assert "clinsift data fetch vienna" in read_page(root, "chapters/absent").text
    assert "One to fetch: clinsift data fetch vienna" in read_page(root, "index").text
    assert any("clinsift data fetch vienna" in line for line in run_build(root))
    with pytest.raises(InputError, match="clinsift data fetch vienna"):
        run_build(root, chapter_names=["absent"])


def test_the_front_page_shows_each_result_and_labels_the_simulated(built_root):
    front_page = read_page(built_root, "index")
    assert "The first cohort (simulated): as published 0.91, validated 0.70" in front_page.img["alt"]
    assert "The second: as published" in front_page.img["alt"]
    assert "above the validated interval in 2, and below it in none" in front_page.text
    assert [row.select("td")[1].text for row in front_page.select("tbody tr")] == ["simulated", "real"]


def test_the_bibliography_has_each_work_once_with_where_it_is_cited(built_root):
    works = [" ".join(item.text.split()) for item in read_page(built_root, "index").select("li:has(small)")]
    assert works == [
        "Abel (1990). First. Cited in: A lesson",
        "Riley and others (2019). Sample size. A Journal. Cited in: A lesson; A study",
        "Zhou (2001). Last. Cited in: A study",
    ]


def test_solutions_are_executed_and_closed(built_root):
    for name in ("first", "lesson-tiny"):
        chapter = read_page(built_root, f"chapters/{name}")
        first_solution, second_solution = chapter.select("details.solution:not([open])")
        assert "The product is 42" in first_solution.text
        assert "Secret reasoning" in first_solution.text
        assert second_solution.summary.text == "Solution 2"
        assert "Exercise 2: Reflect" in chapter.find(id=f"{name}-exercise-2").parent.text


def test_one_notebook_as_two_chapters_has_its_own_labels_and_exercises_once(built_root):
    for name in ("first", "second"):
        links = {link["href"] for link in read_page(built_root, f"chapters/{name}").select("a.reference")}
        assert links >= {f"#equation-{name}-square", f"#{name}-method"}
    assert "Exercise" not in read_page(built_root, "chapters/second").text
    assert "product" not in (built_root / "out" / "runs" / "second" / "notebook.ipynb").read_text()


def test_a_lesson_takes_typed_parameters_and_links_to_other_pages(built_root):
    lesson = read_page(built_root, "chapters/lesson-tiny")
    assert "total 7" in lesson.text
    assert "sizes = [3, 4]" in lesson.select_one("#rerun-this-page").text
    assert {link["href"] for link in lesson.select("a.reference")} >= {"first.html", "../docs/usage.html"}


def test_a_download_runs_with_its_chapters_parameters(built_root, tmp_path):
    link = read_page(built_root, "chapters/second").select_one("a[download]")["href"]
    download = built_root / "out" / "html" / "chapters" / link
    assert not any(cell.get("outputs") for cell in read_notebook(download).cells)
    assert "second-method" not in download.read_text()
    assert run_python_module("papermill", download, "out.ipynb", cwd=tmp_path).returncode == 0
    assert read_notebook(tmp_path / "out.ipynb").cells[2].outputs[0].text == "seed 7 on heart\n"


def test_with_no_change_nothing_is_run_or_rendered(root):
    messages = run_build(root, jobs=1)
    assert {f"{name}: unchanged" for name in BUILT} <= set(messages)
    assert "Rendering" not in messages


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("notebooks/bacteraemia.ipynb", "A study", "The study", {"first", "second"}),
        ("notebooks/bacteraemia.ipynb", "6 * 7", "7 * 6", {"first"}),
        ("notebooks/methods/tiny.ipynb", "total", "sum", {"lesson-tiny"}),
        ("lib/clinsift/resources.py", "", "x = 1", BUILT),
        ("lib/clinsift/frequencies.txt", "1", "2", BUILT),
        ("data_schema/heart.yml", "title: ", "title: New ", {"second", "closing"}),
        ("data_schema/kdhtb_simulated.yml", "title: ", "title: New ", {"first", "lesson-tiny", "closing"}),
        ("data_schema/brfss.yml", "label: ", "label: New ", {"lesson-tiny", "closing"}),  # through `extends`
        ("data_schema/adnimerge.yml", "title: ", "title: New ", set()),
        ("data_schema/sources.yml", "Turney", "Another", {"second", "closing"}),
        ("book/chapters.yml", "seed: 7", "seed: 8", {"second"}),
        ("book/chapters.yml", "- 4", "- 5", {"lesson-tiny"}),
        ("book/chapters.yml", "data: heart", "data: craig_schapiro", {"second"}),
        ("book/chapters.yml", "The second", "Another title", set()),
        ("book/results/stored.json", "1", "2", {"closing"}),
    ],
)
def test_a_change_reruns_just_the_chapters_that_depend_on_it(root, file, old, new, expected):
    replace_in_file(root / file, old, new)
    assert list_stale_chapters(root) == expected


def test_the_profile_packages_and_lost_files_count_as_changes(root, monkeypatch):
    assert list_stale_chapters(root, "paper") == {"first", "second", "closing"}
    (root / "out" / "runs" / "first" / "results.json").unlink()
    assert list_stale_chapters(root) == {"first"}
    monkeypatch.setattr("clinsift.publish.fingerprint._list_installed_versions", lambda: ["numpy 99"])
    assert list_stale_chapters(root) == BUILT


def test_changed_data_are_refused_and_removed_data_rerun_what_could_read_them(root):
    file = root / "data" / "heart" / "processed.cleveland.data"
    file.write_text("other patients")
    with pytest.raises(InputError, match=r"Chapter second: .* sha256 differs"):
        run_build(root)
    file.unlink()
    assert list_stale_chapters(root) == {"closing"}


def test_a_changed_prose_page_is_rendered_without_running_anything(root):
    replace_in_file(root / "docs" / "usage.md", "It costs", "The price is")
    assert not any("running" in line for line in run_build(root))
    assert "The price is $1 and $5." in read_page(root, "docs/usage").text


def test_a_broken_link_fails_the_build(root):
    replace_in_file(root / "docs" / "usage.md", "It costs", "[Nowhere](nowhere.md)")
    with pytest.raises(RunError, match="nowhere"):
        run_build(root)


def test_a_failing_cell_names_the_chapter_and_keeps_the_last_book_and_the_finished_chapters(root):
    before, closing = read_page(root, "chapters/lesson-tiny"), root / "notebooks" / "synthesis" / "closing.ipynb"
    original = closing.read_bytes()
    add_cell(root, "synthesis/closing", "1 / 0")
    replace_in_file(root / "notebooks" / "methods" / "tiny.ipynb", "total", "sum")
    with pytest.raises(RunError, match="Chapter closing: ZeroDivisionError"):
        run_build(root, jobs=2)
    assert read_page(root, "chapters/lesson-tiny") == before
    closing.write_bytes(original)
    assert not any("running" in line for line in run_build(root))
    assert "sum 7" in read_page(root, "chapters/lesson-tiny").text
    assert not list(root.glob(".out*"))


def test_a_warning_in_a_cell_fails_the_build(root):
    add_cell(root, "synthesis/closing", "import warnings; warnings.warn('careful')")
    with pytest.raises(RunError, match=r"(?s)Chapter closing: A cell shows a warning.*careful"):
        run_build(root)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_interrupt_ends_the_kernels_and_keeps_the_finished_chapters(root):
    pid_file, messages = root / "kernel.pid", []
    add_cell(
        root,
        "synthesis/closing",
        f"import os, time; open({str(pid_file)!r}, 'w').write(str(os.getpid())); time.sleep(90)",
    )
    replace_in_file(root / "notebooks" / "methods" / "tiny.ipynb", "total", "sum")

    def send_interrupt():
        deadline = time.monotonic() + 60
        while (
            not (pid_file.exists() and any("lesson-tiny: done" in line for line in messages))
            and time.monotonic() < deadline
        ):
            time.sleep(0.1)
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=send_interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        build_book(root / "out", jobs=2, log=messages.append)
    signal.signal(signal.SIGINT, handler)
    assert not psutil.pid_exists(int(pid_file.read_text()))
    assert list_stale_chapters(root) == {"closing"}


@pytest.mark.parametrize(
    ("name", "value", "expected_message"), [("sises", "[3]", "Did you mean 'sizes'"), ("seed", "x", "integer")]
)
def test_a_lessons_bad_parameter_is_refused_before_anything_runs(root, name, value, expected_message):
    replace_in_file(root / "book" / "chapters.yml", "    sizes:", f"    {name}: {value}\n    sizes:")
    with pytest.raises(InputError, match=f"Chapter lesson-tiny: .*{expected_message}"):
        run_build(root)


def test_a_value_derived_in_a_lessons_parameters_cell_is_refused(root):
    replace_in_file(root / "notebooks" / "methods" / "tiny.ipynb", "sizes = [1]", "sizes = [seed + 1]")
    with pytest.raises(InputError, match=r"Chapter lesson-tiny: .* plain literals"):
        run_build(root)


def test_the_longest_chapter_starts_first_and_a_large_one_runs_alone(root, monkeypatch):
    replace_in_file(root / "book" / "chapters.yml", "closing:\n", "closing:\n  seconds: 99\n")
    replace_in_file(root / "book" / "chapters.yml", "first:\n", "first:\n  alone: true\n")
    batches = []
    monkeypatch.setattr("clinsift.publish.book.run_concurrently", lambda tasks, jobs: batches.append(list(tasks)) or {})
    with pytest.raises(RunError, match="changed during the build"):  # because nothing ran
        run_build(root, profile="paper")
    assert batches == [["closing", "second"], ["first"]]


def test_every_page_and_chapter_is_in_the_table_of_contents():
    root = get_content_root()
    parts = yaml.safe_load((root / "_toc.yml").read_text())["parts"]
    listed = {entry["file"] for part in parts for entry in part["chapters"]}
    prose = [path.relative_to(root).as_posix() for name in ("book", "docs") for path in (root / name).rglob("*.md")]
    pages = {name.removeprefix("book/").removesuffix(".md") for name in prose} - {"index"}
    assert listed == pages | {f"chapters/{chapter.name}" for chapter in read_chapters()}
