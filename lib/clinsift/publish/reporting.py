"""Adding the reporting page to a run that is about to be rendered."""

from pathlib import Path
from pkgutil import resolve_name

from nbformat import NotebookNode

from clinsift.protocols.stored_results import SavedResults
from clinsift.publish.notebooks import make_cell
from clinsift.report.reporting import Reporting, render_reporting_page
from clinsift.report.reporting.page import METHODS_FILE
from clinsift.studies.catalogue import find_study

_LINK_SECTION = """\
## Writing this run up

[The reporting page](reporting.md) has a methods paragraph to paste, and says where this report answers each \
TRIPOD+AI item."""


def load_reporting_class(study: str) -> type[Reporting] | None:
    """Import the study's `Reporting` subclass, if it has one."""
    reference = find_study(study).reporting
    return resolve_name(reference) if reference else None


def add_reporting_page(notebook: NotebookNode, run_directory: Path) -> tuple[NotebookNode, dict[str, str]]:
    """Write methods.txt to `run_directory`, append a link to `notebook`, and return it with the page to render."""
    if not (reporting_class := load_reporting_class(SavedResults.from_directory(run_directory).study)):
        return notebook, {}
    reporting = reporting_class(run_directory)
    methods = reporting.describe_methods()
    (run_directory / METHODS_FILE).write_text(methods + "\n", encoding="utf-8")
    notebook.cells.append(make_cell("markdown", _LINK_SECTION, "reporting-page"))
    return notebook, {"reporting": render_reporting_page(reporting.headings, methods, reporting.saved.data.simulated)}
