"""A small standalone report, and the kernel that executes its notebook."""

import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from clinsift.errors import InputError, RunError
from clinsift.publish.concurrency import run_concurrently
from clinsift.publish.execute import execute_notebook, load_study_notebook
from clinsift.publish.kernel import Kernel
from clinsift.publish.notebooks import get_tags
from clinsift.publish.render import render_report
from tiny_book import make_code_cell, make_markdown_cell, make_notebook, patch_content_root, write_content

# The kernel client leaves its sockets and event loop to the garbage collector.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")

PROBE = """
import ipykernel, numpy, os, threadpoolctl
print("private", directory)
threads = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
f"{ipykernel.get_connection_info(unpack=True)['transport']} {threads} {os.environ['CLINSIFT_PROBE']}"
"""


@pytest.fixture(scope="module")
def executed():
    cells = [make_markdown_cell("# Report\n\n[More](more.md), and [a lesson](methods/leakage.ipynb).")]
    cells += [make_code_cell('directory = ""\njobs = 0', "parameters"), make_code_cell(PROBE)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLINSIFT_PROBE", "inherited")
        return execute_notebook(
            make_notebook(*cells), {"directory": "/secret/ward", "jobs": 2}, recorded_parameters={"directory": "ward"}
        )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has encrypted TCP instead")
def test_the_kernel_uses_private_sockets_and_one_blas_thread_and_inherits_the_environment(executed):
    assert [output.data["text/plain"] for output in executed.cells[-1].outputs] == ["'ipc {1} inherited'"]


def test_a_kernel_started_ahead_has_its_imports_and_thread_limit_and_ends_with_the_notebook():
    kernel = Kernel("1", ["wave"])
    process = kernel.provisioner.process
    probe = make_code_cell("import os, sys; 'wave' in sys.modules, os.environ['POLARS_MAX_THREADS']")
    cell = execute_notebook(make_notebook(probe), {}, kernel=kernel).cells[-1]
    assert (cell.execution_count, cell.outputs[0].data["text/plain"]) == (1, "(True, '1')")
    assert process.poll() is not None
    assert not Path(kernel.connection_file).parent.exists()


def test_a_report_has_its_extra_pages_and_no_path_or_dead_link(executed, tmp_path):
    (tmp_path / "run").mkdir()
    index_page = render_report(executed, tmp_path / "run", {"more": "# More\n\nA second page."})
    article = BeautifulSoup(index_page.read_text(encoding="utf-8"), "html.parser").article
    assert {link["href"] for link in article.select("a.reference")} == {"more.html"}
    assert "More, and a lesson." in article.text
    assert "A second page." in (index_page.parent / "more.html").read_text(encoding="utf-8")
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    assert not [path for path in index_page.parent.rglob("*.*") if path.is_file() and b"/secret" in path.read_bytes()]


def test_a_single_run_drops_the_exercises_before_executing(tmp_path, monkeypatch):
    write_content(tmp_path)
    patch_content_root(tmp_path, monkeypatch)
    assert [get_tags(cell) for cell in load_study_notebook("bacteraemia").cells] == [
        [],
        ["parameters", "hide-input"],
        ["hide-input"],
        [],
    ]


def test_a_kernel_that_dies_is_one_failure_among_others():
    dying = make_notebook(make_code_cell("jobs = 0", "parameters"), make_code_cell("import os; os._exit(1)"))
    worker_counts = []

    def raise_input_error(worker_count):
        raise InputError("no")

    tasks = {
        "dies": lambda worker_count: execute_notebook(dying, {}),
        "refuses": raise_input_error,
        "works": worker_counts.append,
    }
    errors = run_concurrently(tasks, jobs=2)
    assert {name: type(error) for name, error in errors.items()} == {"dies": RunError, "refuses": InputError}
    assert worker_counts == [1]


@pytest.mark.parametrize(
    ("task_count", "memory", "worker_count"), [(1, 64e9, 4), (2, 64e9, 2), (9, 64e9, 1), (9, 1e9, 4)]
)
def test_cores_are_divided_within_the_available_memory(monkeypatch, task_count, memory, worker_count):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": memory}))
    worker_counts = []
    assert run_concurrently(dict.fromkeys(map(str, range(task_count)), worker_counts.append), jobs=4) == {}
    assert worker_counts == [worker_count] * task_count
