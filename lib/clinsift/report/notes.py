"""The data notes that open each study's page, and the provenance section that closes it."""

import json
from collections.abc import Iterator

import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.describe.data_quality import find_excluded_columns, find_separating_variables
from clinsift.models.encoding import make_encoded_columns
from clinsift.privacy.policy import PRIVATE, get_policy
from clinsift.privacy.suppression import find_rare_levels
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.preconditions import CONSTANT_REASON, EMPTY_REASON
from clinsift.report.blocks import BlockGroup, Table, Text
from clinsift.report.formatting import count_subjects, describe_parameter, format_labels, format_plural, uppercase_first
from clinsift.report.sentences import describe_provenance, format_rerun_command

_MAX_EXPANDED_ROWS = 15
_RARE_LEVEL_NOTE = """\
A level is seen once, or in fewer than {threshold} rows, in {{labels}}. Such a level is kept and no row is dropped, \
but a fold that never saw it learns nothing about it, and its own effect cannot be trusted."""
_SEPARATION_NOTE = """\
There is perfect separation: the values of {labels} tell a class from the rest without error. Nothing is removed for \
that. Penalised models stay finite, and an unpenalised fit that does not converge is marked. If such a variable \
follows from the outcome, exclude it in the schema and run again."""
_WIDE_TABLE_NOTE = """\
There are more columns than rows: the predictors make {column_count:,} columns, for {row_count:,} rows. All are \
offered to the models. A model that selects or penalises can still be fitted, but an unpenalised one on every column \
has no unique answer, and another sample may select quite different variables."""
_REPEATED_ID_NOTE = """\
Some person ids are repeated. Every row is kept, and the validated analysis holds all of one person's rows in the \
same fold and the same bootstrap draw. Counts on this page are of rows."""
_DISCLOSURE_NOTE = """\
So that this report can be shared, a count from 1 to {largest} is written “<{threshold}”. A share that would give \
one away is hidden, or is shown as if the count were {substitute}. No point in a figure is one person's."""


def make_data_notes(cohort: Cohort) -> BlockGroup:
    """Report the excluded columns, the handling of data-quality problems, and the disclosure policy."""
    return BlockGroup([_tabulate_excluded_columns(cohort), *map(Text, _iterate_notes(cohort))])


def make_provenance_section(study: str, cohort: Cohort, parameters: RunParameters) -> BlockGroup:
    """Report the data's hash, the library versions, every parameter and the rerun command."""
    rows = [
        (name, value if isinstance(value, str) else json.dumps(value), describe_parameter(parameters, name))
        for name, value in parameters.get_analysis_settings().items()
    ]
    columns = dict.fromkeys(["Parameter", "Value", "Meaning"])
    caption = "Every parameter that can change the result."
    table = Table.from_rows("parameters", rows, columns, caption, collapsed_label="This run's parameters")
    heading, command = Text("How this page was made", "heading"), format_rerun_command(study, cohort, parameters)
    return BlockGroup([heading, describe_provenance(cohort), table, Text("To run it again:"), command])


def _tabulate_excluded_columns(cohort: Cohort) -> Table | Text:
    schema, reasons = cohort.schema, find_excluded_columns(cohort)
    if not reasons:
        return Text("No column is left out: every one but the outcome is offered to the models.")
    rows = [
        (name, schema.variables[name].label or "" if name in schema.variables else "", uppercase_first(reason))
        for name, reason in reasons.items()
    ]
    frame = pd.DataFrame(rows, columns=["Column", "Meaning", "Why it is left out"])
    frame = frame if frame["Meaning"].any() else frame.drop(columns="Meaning")
    summary = f"The {len(rows):,} columns that are left out of the predictors" if len(rows) > _MAX_EXPANDED_ROWS else ""
    return Table("left_out", frame, "Columns that are left out of the predictors.", collapsed_label=summary)


def _iterate_notes(cohort: Cohort) -> Iterator[str]:
    schema, policy = cohort.schema, get_policy(cohort)
    predictors = schema.list_predictors("candidate", "forced")
    if assumptions := " ".join(schema.assumptions):
        yield f"Reading the file took these assumptions, which schema.yml can change. {assumptions}"
    invariant_columns = [
        f"{format_plural(len(names), f'{kind} column')} ({format_labels(schema, names, 6)})"
        for reason, kind in ((EMPTY_REASON, "empty"), (CONSTANT_REASON, "constant"))
        if (names := [name for name, spec in schema.variables.items() if spec.exclude == reason])
    ]
    if invariant_columns:
        yield f"What never varies cannot predict, so the analysis leaves out {' and '.join(invariant_columns)}."
    if names := [name for name in predictors if find_rare_levels(cohort, name, PRIVATE)]:
        note = PRIVATE.format_note(_RARE_LEVEL_NOTE).format(labels=format_labels(schema, names, 6))
        yield note + policy.format_note(" This page does not name it.")
    if names := find_separating_variables(cohort):
        yield _SEPARATION_NOTE.format(labels=format_labels(schema, names, 6))
    if (column_count := len(make_encoded_columns(cohort, predictors))) > len(cohort):
        yield _WIDE_TABLE_NOTE.format(column_count=column_count, row_count=len(cohort))
    if count_subjects(cohort) < len(cohort):
        yield _REPEATED_ID_NOTE
    if note := policy.format_note(_DISCLOSURE_NOTE):
        yield note
