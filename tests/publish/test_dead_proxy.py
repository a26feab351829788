import weakref

import nbformat
import pytest

from clinsift.publish.render import render_report


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_report_renders_in_a_process_that_holds_a_dead_weakref_proxy(tmp_path):
    dead_proxy = weakref.proxy(set())
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Title")])
    assert render_report(notebook, tmp_path / "report").is_file()
    del dead_proxy
