"""Running one study over a parameter grid: a run directory for each point, and a page that compares them."""

import shlex
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from clinsift.errors import InputError, RunError
from clinsift.output_directory import replace_directory
from clinsift.publish.concurrency import combine_errors, run_concurrently
from clinsift.publish.execute import execute_study, execute_to_directory, load_study_notebook
from clinsift.publish.fingerprint import compute_study_fingerprint, is_up_to_date, write_fingerprint
from clinsift.publish.notebooks import get_notebook_path, read_notebook
from clinsift.publish.render import render_report
from clinsift.publish.run import render_run
from clinsift.studies.catalogue import find_study
from clinsift.sweeps.grid import GridPoint, expand_grid, redact_parameter
from clinsift.sweeps.results import SweepManifest

# Sphinx has global state and redirects stdout, so only one thread may render or log at a time.
_output_lock = threading.Lock()


def run_sweep(
    study: str, grid: Mapping[str, Sequence[Any]], overrides: Mapping[str, Any], log: Callable[[str], None] = print
) -> Path:
    """Execute the missing or stale runs, then render the comparison page and return its path.

    If some runs fail, the others are still executed and compared, and one combined error is raised at the end.
    """
    fixed = {name: value for name, value in overrides.items() if name != "out"}
    points = expand_grid(study, grid, fixed)
    out = Path(overrides.get("out") or Path("runs") / f"{study}-sweep").expanduser().absolute()
    if (out / "index.html").exists():
        raise InputError(f"{out} holds a report. Give the sweep a directory of its own.")
    page = out / "comparison" / "index.html"
    tasks = {point.directory_name: partial(_run_point, study, point, out, log) for point in points}
    with replace_directory(page.parent) as staging_directory:
        errors = run_concurrently(tasks, find_study(study).Parameters.parse(points[0].overrides).jobs)
        failed = [point for point in points if point.directory_name in errors]
        if len(failed) == len(points):
            raise _summarise_errors(failed, errors, "Every run failed.")
        finished = {point.directory_name: point.display_values for point in points if point not in failed}
        command, failed_labels = _format_command(study, grid, fixed), [point.label for point in failed]
        manifest = SweepManifest(study=study, command=command, finished=finished, failed_labels=failed_labels)
        _render_comparison(manifest, out, staging_directory)
    if failed:
        heading = f"{len(failed)} of {len(points)} runs failed. The others are compared at {page}"
        raise _summarise_errors(failed, errors, heading)
    return page


def _run_point(study: str, point: GridPoint, out: Path, log: Callable[[str], None], worker_count: int) -> None:
    notebook, run_directory = load_study_notebook(study), out / point.directory_name
    parameters = find_study(study).Parameters.parse(point.overrides | {"jobs": worker_count})
    fingerprint = compute_study_fingerprint(notebook, parameters)
    is_cached = is_up_to_date(run_directory, fingerprint)
    with _output_lock:
        log(f"{point.label}: {'already done' if is_cached else 'running'}")
    if not is_cached:
        with replace_directory(run_directory) as staging_directory:
            executed = execute_study(notebook, parameters, staging_directory)
            with _output_lock:
                render_run(executed, staging_directory)
            write_fingerprint(staging_directory, fingerprint)


def _render_comparison(manifest: SweepManifest, sweep_directory: Path, staging_directory: Path) -> None:
    manifest_file = staging_directory.parent / "manifest.json"
    manifest_file.write_text(manifest.model_dump_json(), encoding="utf-8")
    parameters = {"manifest_file": str(manifest_file), "sweep_directory": str(sweep_directory)}
    notebook = read_notebook(get_notebook_path("sweep"))
    executed = execute_to_directory(staging_directory, notebook, parameters, {"sweep_directory": ".."})
    render_report(executed, staging_directory, title="clinsift sweep")


def _format_command(study: str, grid: Mapping[str, Sequence[Any]], fixed: Mapping[str, Any]) -> str:
    arguments = ["clinsift", "sweep", study]
    for name, values in grid.items():
        arguments += ["--grid", name, *(redact_parameter(name, value) for value in values)]
    for name, value in fixed.items():
        if name != "jobs":
            option = [f"--{name}"] if name in ("data", "schema", "profile") else ["-p", name]
            arguments += [*option, redact_parameter(name, value)]
    return shlex.join(arguments)


def _summarise_errors(failed: list[GridPoint], errors: Mapping[str, InputError | RunError], heading: str) -> Exception:
    labels_by_message: dict[str, list[str]] = {}
    for point in failed:
        labels_by_message.setdefault(str(errors[point.directory_name]), []).append(point.label)
    lines = [f"{'; '.join(labels)}: {message}" for message, labels in labels_by_message.items()]
    return combine_errors(errors.values(), "\n".join([heading, *lines]))
