"""External validation of a saved model, from its files to a report."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clinsift.errors import InputError
from clinsift.models.risk_model import MODEL_FILE
from clinsift.output_directory import replace_directory
from clinsift.publish.execute import execute_to_directory, resolve_path_parameters
from clinsift.publish.kernel import Kernel
from clinsift.publish.notebooks import get_notebook_path, read_notebook
from clinsift.publish.render import render_report
from clinsift.scoring import external
from clinsift.scoring.views.sentences import redact_options
from clinsift.studies.catalogue import is_large_dataset


def validate_model(overrides: Mapping[str, Any], kernel: Kernel | None = None) -> Path:
    """Write the report directory and return its path. Invalid input raises `InputError` before any analysis."""
    parameters = external.Parameters.parse(overrides)
    out = Path(parameters.out or Path("runs") / "validate").expanduser()
    if (out / MODEL_FILE).exists():
        raise InputError(f"{out} holds a run and its model, which would be lost. Choose another output directory.")
    if not is_large_dataset(parameters.data):
        external.load_inputs(parameters)
    values = parameters.model_dump(exclude_defaults=True, exclude={"out"})
    values |= resolve_path_parameters(values, ["model", "data"])
    with replace_directory(out) as staging_directory:
        notebook = read_notebook(get_notebook_path("validate"))
        executed = execute_to_directory(staging_directory, notebook, values, redact_options(parameters), kernel=kernel)
        render_report(executed, staging_directory, title="clinsift validation")
    return out
