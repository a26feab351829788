"""Running one study, from parameters to a report."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from clinsift.data.schema import load_schema
from clinsift.draft import DraftRequest, draft_from_file
from clinsift.errors import InputError
from clinsift.output_directory import replace_directory
from clinsift.protocols.parameters import RunParameters
from clinsift.publish.execute import SCHEMA_FILE, execute_study, load_study_notebook
from clinsift.publish.kernel import Kernel
from clinsift.publish.render import render_report
from clinsift.publish.reporting import add_reporting_page, load_reporting_class
from clinsift.studies.catalogue import find_study, is_large_dataset, is_named_dataset


def run_study(
    study_name: str,
    overrides: Mapping[str, Any],
    request: DraftRequest | None = None,
    sheet: str | None = None,
    log: Callable[[str], None] = lambda message: None,
    kernel: Kernel | None = None,
) -> Path:
    """Write a run directory and return its path. Invalid input raises `InputError` before any analysis.

    With a `request`, the schema is drafted from the data file and its summary is passed to `log`. `sheet` overrides
    the sheet that an existing schema names.
    """
    study = find_study(study_name)
    parameters = study.Parameters.parse(overrides)
    out = Path(parameters.out or Path("runs") / study_name).expanduser()
    with replace_directory(out) as staging_directory:
        if schema_text := _make_schema_text(parameters, request, sheet, log):
            schema_path = staging_directory.parent / SCHEMA_FILE
            schema_path.write_text(schema_text, encoding="utf-8")
            parameters = study.Parameters.parse({**overrides, "schema": str(schema_path)})
        if not is_large_dataset(parameters.data):
            study.load(parameters)
        elif parameters.schema_name:
            load_schema(parameters.schema_name)
        with ThreadPoolExecutor(1) as background:
            background.submit(import_module, "myst_nb.sphinx_ext")  # the renderer's slowest import
            background.submit(load_reporting_class, study_name)
            executed = execute_study(load_study_notebook(study_name), parameters, staging_directory, kernel=kernel)
        if schema_text and request:
            (staging_directory / SCHEMA_FILE).write_text(schema_text, encoding="utf-8")
        render_run(executed, staging_directory)
    return out


def render_run(executed: NotebookNode, run_directory: Path) -> None:
    """Add the HTML pages to the directory of an executed study."""
    notebook, pages = add_reporting_page(executed, run_directory)
    render_report(notebook, run_directory, pages)


def _make_schema_text(
    parameters: RunParameters, request: DraftRequest | None, sheet: str | None, log: Callable[[str], None]
) -> str | None:
    """Return the drafted or modified schema as YAML, or None to use `parameters.schema_name` unchanged."""
    if (request or sheet) and is_named_dataset(parameters.data):
        raise InputError(
            f"--outcome and --sheet are for a file of your own, and {parameters.data!r} is a named data set. "
            "Give the file with --data."
        )
    if request and parameters.schema_name:
        raise InputError("Give --schema or --outcome, not both: a schema names its own outcome.")
    if request:
        draft = draft_from_file(Path(parameters.data).expanduser(), request)
        draft.check_decided()
        log(draft.summary())
        return draft.text
    if sheet and parameters.schema_name:
        return load_schema(parameters.schema_name).model_copy(update={"sheet": sheet}).to_yaml()
    return None
