"""The terminal summary of how a file was read. It shows small counts, so no report may include it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from clinsift.data.cohort import SIMULATION_MARKER_COLUMNS, Cohort
from clinsift.data.decoding import IMPLAUSIBLE, NOT_A_NUMBER, NOT_ASKED
from clinsift.data.issues import format_row_numbers, format_truncated_list
from clinsift.data.names import make_column_keys, normalize_name

MIN_REPORTED_MISSING_PROPORTION = 0.2
_MAX_LISTED_NAMES = 8


def describe_cohort_file(cohort: Cohort) -> str:
    entries = [*_describe_rows(cohort), *_describe_variables(cohort)]
    width = max(len(heading) for heading, _ in entries)
    lines = [f"  {heading:<{width}}  {text}" for heading, text in entries if text]
    suffix = " (simulated data)" if cohort.origin.is_simulated else ""
    return "\n".join([f"{cohort.origin.name} has no problems{suffix}.", *lines])


def _describe_rows(cohort: Cohort) -> Iterator[tuple[str, str]]:
    file = cohort.file
    yield "Sheet", file.sheet or ""
    yield "Header", f"row {file.header_row}" if (file.header_row or 1) > 1 else ""
    subject_count = len(np.unique(cohort.design.people))
    subject_note = f", of {subject_count:,} people" if subject_count < len(cohort) else ""
    yield "Rows", f"{cohort.rows_read:,} read, {len(cohort):,} kept{subject_note}"
    for exclusion in cohort.exclusions:
        location = f" ({format_row_numbers(rows)})" if (rows := file.non_data_rows.get(exclusion.reason)) else ""
        yield "Left out", f"{exclusion.row_count:,}: {exclusion.reason}{location}"
    class_sizes = zip(cohort.classes, np.bincount(cohort.outcome, minlength=len(cohort.classes)), strict=True)
    classes = ", ".join(f"{label} {size:,} ({size / len(cohort):.0%})" for label, size in class_sizes)
    yield "Outcome", f"{classes}; the event is {cohort.schema.outcome.event}"


def _describe_variables(cohort: Cohort) -> Iterator[tuple[str, str]]:
    schema, format_list = cohort.schema, partial(format_truncated_list, max_count=_MAX_LISTED_NAMES)
    yield "Variables", f"{len(schema.variables):,}, of which {len(schema.list_predictors()):,} may be predictors"
    names = [name for name, spec in schema.variables.items() if not spec.is_fitted]
    missing = {name: (cohort.values[name].isna() & (cohort.reasons[name] != NOT_ASKED)).mean() for name in names}
    often_missing = [name for name in names if missing[name] >= MIN_REPORTED_MISSING_PROPORTION]
    often_missing.sort(key=lambda name: -missing[name])
    yield "Often missing", format_list([f"{name} {missing[name]:.0%}" for name in often_missing])
    for heading, reason in ("Implausible", IMPLAUSIBLE), ("Not a number", NOT_A_NUMBER):
        counts = [f"{count:,} in {name}" for name in names if (count := (cohort.reasons[name] == reason).sum())]
        yield heading, f"{format_list(counts)}; read as missing" if counts else ""
    yield "One value only", format_list([name for name in names if cohort.values[name].nunique() == 1])
    yield "Not in the file", format_list(cohort.absent)
    schema_keys = make_column_keys(*schema.columns, *chain(*schema.unused.values()), *SIMULATION_MARKER_COLUMNS)
    undeclared = [name for name in cohort.file.column_names if normalize_name(name) not in schema_keys]
    yield "Not in the schema", format_list(undeclared)
