"""Executing a notebook, and removing machine-specific details from the result."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import papermill
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from papermill.translators import PythonTranslator

from clinsift.data.schema import find_packaged_schemas
from clinsift.errors import InputError, RunError, raise_if_storage_error
from clinsift.output_directory import MANIFEST_FILE
from clinsift.protocols.parameters import RunParameters
from clinsift.publish.exercises import remove_exercises
from clinsift.publish.kernel import Kernel
from clinsift.publish.notebooks import get_notebook_path, get_tags, read_notebook, write_notebook
from clinsift.publish.outputs import check_outputs
from clinsift.studies.catalogue import find_study, is_named_dataset

NOTEBOOK_FILE = "notebook.ipynb"
SCHEMA_FILE = "schema.yml"
_START_TIMEOUT_SECONDS = 600  # a kernel responds only after its first imports, which are slow on a network drive


def load_study_notebook(study: str) -> NotebookNode:
    """Read the study's notebook without its exercises, as a single run executes it."""
    return remove_exercises(read_notebook(find_study(study).notebook or get_notebook_path(study)))


def execute_study(
    notebook: NotebookNode, parameters: RunParameters, out: Path, in_book: bool = False, kernel: Kernel | None = None
) -> NotebookNode:
    """Write a run's results, figures, tables, model and executed notebook to the directory `out`."""
    values = parameters.model_dump(mode="json", exclude_unset=True)
    paths = resolve_path_parameters(values, [] if is_named_dataset(parameters.data) else ["data"])
    file_names = {name: SCHEMA_FILE if name == "schema" else Path(path).name for name, path in paths.items()}
    return execute_to_directory(out, notebook, values | paths, values | file_names, in_book, kernel)


def resolve_path_parameters(parameters: Mapping[str, Any], names: Sequence[str]) -> dict[str, str]:
    """Return absolute paths for the parameters in `names`, and for `schema` unless it is empty or packaged."""
    if parameters.get("schema") and parameters["schema"] not in find_packaged_schemas():
        names = [*names, "schema"]
    return {name: str(Path(parameters[name]).expanduser().absolute()) for name in names}


def execute_to_directory(
    directory: Path,
    notebook: NotebookNode,
    parameters: Mapping[str, Any],
    recorded_parameters: Mapping[str, Any],
    in_book: bool = False,
    kernel: Kernel | None = None,
) -> NotebookNode:
    """Execute a notebook that has an `out` parameter, and put its files and the executed notebook in `directory`."""
    out = directory.absolute() / "saved"
    executed = execute_notebook(notebook, {**parameters, "out": str(out)}, recorded_parameters, in_book, kernel)
    for path in out.iterdir():
        if path.name != MANIFEST_FILE:
            path.move_into(directory)
    shutil.rmtree(out)
    write_notebook(executed, directory / NOTEBOOK_FILE)
    return executed


def execute_notebook(
    notebook: NotebookNode,
    parameters: Mapping[str, Any],
    recorded_parameters: Mapping[str, Any] | None = None,
    in_book: bool = False,
    kernel: Kernel | None = None,
) -> NotebookNode:
    """Execute in `kernel` or a new one, then close it. It runs in a temporary directory, so paths must be absolute.

    The result shows `recorded_parameters` (default: `parameters`) and has no stream output. With `in_book` the data
    are public, so stdout is kept, and a warning or a raw object in the output raises `RunError`.
    """
    with closing(kernel or Kernel(parameters.get("jobs", 1))) as manager:
        try:
            executed: NotebookNode = papermill.execute_notebook(
                notebook, None, dict(parameters), progress_bar=False, start_timeout=_START_TIMEOUT_SECONDS, km=manager
            )
        except papermill.PapermillExecutionError as error:
            if error.ename in (InputError.__name__, *(subclass.__name__ for subclass in InputError.__subclasses__())):
                raise InputError(error.evalue) from None
            raise_if_storage_error(f"{error.evalue} {error.traceback}")
            raise RunError(f"{error.ename}: {error.evalue}\nThe cell that failed:\n{error.source}") from error
        except DeadKernelError as error:
            raise RunError("The notebook's process was killed, possibly because memory ran out.") from error
    if any(cell.metadata.papermill.status != "completed" for cell in executed.cells):
        raise KeyboardInterrupt  # papermill suppresses it
    if in_book:
        check_outputs(executed)
    _remove_paths(executed, parameters if recorded_parameters is None else recorded_parameters, keep_stdout=in_book)
    return executed


def _remove_paths(notebook: NotebookNode, recorded_parameters: Mapping[str, Any], keep_stdout: bool) -> None:
    """Remove papermill's metadata and stream output in place, since both can contain paths."""
    del notebook.metadata["papermill"]
    dropped_streams = {"stderr"} if keep_stdout else {"stderr", "stdout"}
    for cell in notebook.cells:
        cell.metadata = {"tags": get_tags(cell)}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") not in dropped_streams]
        if "injected-parameters" in get_tags(cell):
            cell.id = "parameters-of-this-run"
            values = {name: value for name, value in recorded_parameters.items() if name not in ("jobs", "out")}
            cell.source = PythonTranslator.codify(values, "Parameters of this run")
            cell.metadata["tags"].append("hide-input")
