"""The cohort: decoded variables, outcome and sampling design of the eligible rows."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints, Targets
from clinsift.data.carry_forward import carry_forward
from clinsift.data.checking import check_schema_plausibility, decode_valid_variables
from clinsift.data.compact import release_freed_memory
from clinsift.data.decoding import UNREADABLE, Decoder
from clinsift.data.design import Design
from clinsift.data.io.reading import join_tables, read_table
from clinsift.data.issues import IssueCollector
from clinsift.data.metadata import FileMetadata, get_file_metadata
from clinsift.data.names import list_name_variants
from clinsift.data.schema import EligibilityRule, Schema
from clinsift.errors import InputError

# Marks a simulated file, whatever the file's name.
SIMULATED_COLUMN = "simulated_by_clinsift"
# The marker in a SAS XPORT file, whose names have at most eight characters.
SHORT_SIMULATED_COLUMN = "_CLINSIM"
SIMULATION_MARKER_COLUMNS = (SIMULATED_COLUMN, SHORT_SIMULATED_COLUMN)

# In private data, a statistic of fewer subjects than this could identify one of them.
MIN_DISCLOSED_COUNT = 5


@dataclass(frozen=True)
class DataOrigin:
    """The provenance of a table. Small counts are masked unless `is_public`."""

    name: str
    sha256: str = ""
    is_simulated: bool = False
    is_public: bool = False
    credit: str = ""

    @property
    def is_private(self) -> bool:
        return not self.is_public


@dataclass(frozen=True)
class Exclusion:
    reason: str
    row_count: int


@dataclass(frozen=True)
class Cohort:
    """The eligible rows of a table, decoded with a schema. Create one with `make_cohort` or `load_cohort`.

    Attributes
    ----------
    schema : Schema
        The schema, with any labels, levels and missing codes that the file supplied.
    origin : DataOrigin
        The source's name and hash, and whether it is simulated or public.
    values : DataFrame of shape (row_count, variable_count)
        A float or categorical column for each variable.
    reasons : DataFrame of shape (row_count, variable_count)
        The reason for each missing or skipped value.
    outcome : array of shape (row_count,)
        Class indices in the schema's order, or the values that a custom outcome type decodes.
    design : Design
        Weights, strata, subjects and resampling units.
    exclusions : tuple of Exclusion
        The number of rows excluded for each reason.
    post_hoc : dict of str to bool array
        The rows that each post hoc eligibility rule would exclude, by reason.
    rating : array of shape (row_count,) or None
        The signed degree of change, for a two-part outcome.
    absent : tuple of str
        Optional variables that the data lack, and their dependants. `schema` does not list them.
    file : FileMetadata
        The file's column names, labels and layout.
    """

    schema: Schema
    origin: DataOrigin
    values: pd.DataFrame
    reasons: pd.DataFrame
    outcome: Targets
    design: Design
    exclusions: tuple[Exclusion, ...]
    post_hoc: dict[str, Bools]
    rating: Floats | None = None
    absent: tuple[str, ...] = ()
    file: FileMetadata = field(default_factory=FileMetadata)

    def __len__(self) -> int:
        return len(self.outcome)

    @property
    def classes(self) -> list[str]:
        return list(self.schema.outcome.classes)

    @property
    def event_count(self) -> int:
        return int((self.outcome == len(self.classes) - 1).sum())

    @property
    def rows_read(self) -> int:
        return len(self) + sum(exclusion.row_count for exclusion in self.exclusions)

    def take(self, rows: Ints, reason: str = "Not in this subset") -> Self:
        """Select `rows`. The other rows are counted in `exclusions` under `reason`."""
        dropped = (Exclusion(reason, len(self) - len(rows)),) if len(rows) < len(self) else ()
        return replace(
            self,
            values=self.values.iloc[rows].reset_index(drop=True),
            reasons=self.reasons.iloc[rows].reset_index(drop=True),
            outcome=self.outcome[rows],
            rating=None if self.rating is None else self.rating[rows],
            design=self.design.take(rows),
            exclusions=self.exclusions + dropped,
            post_hoc={rule: matches[rows] for rule, matches in self.post_hoc.items()},
        )


def read_cohort(
    path: Path, schema: Schema, origin: DataOrigin | None = None, require_two_classes: bool = False
) -> Cohort:
    """Read and decode a file, or a directory of tables. One `InputError` lists all issues."""
    issues = IssueCollector(path.name)
    table = read_tables(path, schema, compact=True, issues=issues)
    cohort = make_cohort(table, schema, origin or DataOrigin(path.name), issues, require_two_classes)
    del table  # so that its memory is released too
    release_freed_memory()
    return cohort


def read_tables(path: Path, schema: Schema, **read_options: Any) -> pd.DataFrame:
    """Read a file with `read_options` for `read_table`. If `path` is a directory, join `schema.tables` in it."""
    expected_columns = list_name_variants(*schema.columns, *SIMULATION_MARKER_COLUMNS)
    if path.is_dir() and not schema.tables:
        raise InputError(f"{path.name} is a directory, and the schema lists no `tables` to join.")
    if path.is_dir() and schema.id:
        return join_tables(path, schema.tables, schema.id, expected_columns)
    return read_table(path, expected_columns, schema.header, sheet=schema.sheet, **read_options)


def make_cohort(
    table: pd.DataFrame,
    schema: Schema,
    origin: DataOrigin | None = None,
    problems: IssueCollector | None = None,
    two_classes: bool = False,
) -> Cohort:
    """Decode a table with a schema. Eligibility rules apply first, so ineligible rows need not be valid.

    Parameters
    ----------
    table : DataFrame
        Raw cells. Error messages identify rows by its index.
    schema : Schema
        The outcome, variables, eligibility rules and design columns.
    origin : DataOrigin, optional
        The table's provenance. By default the table is private.
    problems : IssueCollector, optional
        Issues found while reading, to be reported with those found here.
    two_classes : bool, default False
        Whether an outcome with only one observed class is an error.

    Returns
    -------
    Cohort
        The eligible rows that have an outcome.

    Raises
    ------
    InputError
        One error that lists every issue.

    Examples
    --------
    >>> outcome = {"column": "culture", "classes": {"clear": "neg", "infected": "pos"}}
    >>> schema = Schema(format=1, outcome=outcome, variables={"age": {"type": "continuous"}})
    >>> table = pd.DataFrame({"age": [30, 45, 60], "culture": ["neg", "pos", None]})
    >>> cohort = make_cohort(table, schema)
    >>> len(cohort), cohort.event_count
    (2, 1)
    >>> cohort.exclusions
    (Exclusion(reason='Outcome missing', row_count=1),)
    """
    problems, declared_names = IssueCollector() if problems is None else problems, list(schema.variables)
    schema = _drop_absent_columns(table, schema)
    unfiltered_decoder = Decoder(carry_forward(table, schema.id, schema.carried_forward), schema, problems)
    stored_names = [name for name, spec in schema.variables.items() if not spec.derive]
    design_columns = dict(schema.design).values()
    unfiltered_decoder.require_columns(filter(None, [schema.outcome.column, schema.id, *design_columns, *stored_names]))
    decoder, eligible_rows, exclusions = _apply_eligibility(unfiltered_decoder)

    with problems.collect_errors():
        outcome = schema.outcome.outcome_type.decode(decoder)
        if two_classes and schema.outcome.classes and outcome.y.min() == outcome.y.max() >= 0:
            fault = f"The outcome has one class only: every row is {list(schema.outcome.classes)[outcome.y[0]]!r}."
            raise InputError(f"{fault} Check the outcome's classes and the eligibility rules.")
    decoded = decode_valid_variables(decoder)
    for name in filter(decoded.__contains__, stored_names):
        with problems.collect_errors():
            check_schema_plausibility(decoder, name)
    design = _read_design(decoder)
    post_hoc = {rule.reason: _compute_drop_mask(rule, decoder) for rule in schema.eligibility if rule.post_hoc}
    problems.raise_if_errors()

    if schema.design.stratum or schema.design.cluster:
        design = replace(design, sampled=_count_sampled_units(unfiltered_decoder)[eligible_rows])
    origin = origin or DataOrigin("table")
    is_simulated = origin.is_simulated or any(map(decoder.has_column, SIMULATION_MARKER_COLUMNS))
    return Cohort(
        schema=decoder.merge_file_metadata(),
        origin=replace(origin, is_simulated=is_simulated),
        values=pd.DataFrame({name: column.values for name, column in decoded.items()}, copy=False),
        reasons=pd.DataFrame({name: column.reasons for name, column in decoded.items()}, copy=False),
        outcome=outcome.y,
        rating=outcome.rating,
        absent=tuple(name for name in declared_names if name not in schema.variables),
        file=get_file_metadata(table),
        design=design,
        exclusions=tuple(exclusions),
        post_hoc=post_hoc,
    )


def _drop_absent_columns(table: pd.DataFrame, schema: Schema) -> Schema:
    """Remove from `schema` the optional variables and design columns that `table` lacks."""
    has_column = Decoder(table, schema).has_column
    optional_names = [name for name, spec in schema.variables.items() if spec.optional and not spec.derive]
    absent = [name for name in optional_names if not has_column(name)]
    schema = schema.drop_variables(absent) if absent else schema
    if not schema.variables:
        raise InputError("The data have none of the schema's variables.")
    absent_roles = [role for role in schema.optional_design if not has_column(getattr(schema.design, role) or "")]
    design = schema.design.model_copy(update=dict.fromkeys(absent_roles))
    return schema.model_copy(update={"design": design})


def _apply_eligibility(decoder: Decoder) -> tuple[Decoder, Ints, list[Exclusion]]:
    """Return a decoder of the eligible rows, their indices, and counts of the excluded rows."""
    non_data_rows = get_file_metadata(decoder.table).non_data_rows
    exclusions = [Exclusion(reason, len(rows)) for reason, rows in non_data_rows.items()]
    eligible_rows, issues = np.arange(len(decoder.table)), decoder.issues
    outcome_type = decoder.schema.outcome.outcome_type
    for rule in [*(rule for rule in decoder.schema.eligibility if not rule.post_hoc), None]:
        with issues.collect_errors():
            drop_mask = _compute_drop_mask(rule, decoder) if rule else outcome_type.decode(decoder).is_missing
            if len(issues):  # a row with an unreadable cell stays, so that its other cells are checked
                drop_mask = drop_mask & ~decoder.table.index.isin(issues.row_numbers)
            reason = rule.reason if rule else "Outcome missing"
            if drop_mask.all():
                raise InputError(f"No rows are left after this exclusion: {reason}.")
            if drop_mask.any():
                exclusions.append(Exclusion(reason, int(drop_mask.sum())))
                decoder, eligible_rows = decoder.select_rows(~drop_mask), eligible_rows[~drop_mask]
    return decoder, eligible_rows, exclusions


def _compute_drop_mask(rule: EligibilityRule, decoder: Decoder) -> Bools:
    with decoder.issues.collect_errors():
        return ~decoder.evaluate_condition(rule.keep_if) if rule.keep_if else decoder.evaluate_condition(rule.drop_if)
    return np.zeros(len(decoder.table), dtype=bool)


def _read_weights(decoder: Decoder, column: str) -> Floats:
    with decoder.issues.collect_errors():
        weights = decoder.decode_numbers(column)
        is_invalid = ~(weights > 0) & (decoder.decode_variable(column).reasons != UNREADABLE)
        remedy = "Every row needs one: correct it, or leave the row out with an eligibility rule."
        decoder.get_cells(column).report_invalid_cells(is_invalid, "is not a positive weight", remedy)
        return np.where(weights > 0, weights, 1)
    return np.ones(len(decoder.table))


def _read_design(decoder: Decoder) -> Design:
    schema, default = decoder.schema, Design.from_row_count(len(decoder.table))
    weights = _read_weights(decoder, schema.design.weight) if schema.design.weight else default.weights
    strata = _read_ids(decoder, schema.design.stratum) if schema.design.stratum else default.strata
    units = subject_ids = _read_ids(decoder, schema.id) if schema.id else default.people
    if schema.design.cluster:
        clusters = _read_ids(decoder, schema.design.cluster)
        nested = np.unique(strata * (clusters.max() + 1) + clusters, return_inverse=True)[1]
        units = _link_units(subject_ids, nested)
    return Design(weights, strata, subject_ids, units)


def _count_sampled_units(decoder: Decoder) -> Ints:
    """For each row of the file, eligible or not, count the clusters (or else subjects) in its stratum."""
    schema, row_count = decoder.schema, len(decoder.table)
    stratum_column = schema.design.stratum
    strata = decoder.get_cells(stratum_column).factorize_ids() if stratum_column else np.zeros(row_count, dtype=int)
    if not (column := schema.design.cluster or schema.id):
        return np.bincount(strata)[strata]
    cells = decoder.get_cells(column)
    pairs = pd.unique((strata * row_count + cells.factorize_ids())[~cells.get_blank_mask()])
    return np.bincount(pairs // row_count, minlength=strata.max() + 1)[strata]


def _read_ids(decoder: Decoder, column: str) -> Ints:
    with decoder.issues.collect_errors():
        cells = decoder.get_cells(column)
        remedy = "Every row needs a value here, to keep related rows in one fold."
        cells.report_invalid_cells(cells.get_blank_mask(), "is blank", remedy)
        return cells.factorize_ids()
    return np.arange(len(decoder.table))


def _link_units(subject_ids: Ints, clusters: Ints) -> Ints:
    """Return each row's unit: the connected components of the graph that links subjects to clusters."""
    from scipy.sparse import coo_array, csgraph  # slow to import

    offset = subject_ids.max() + 1
    size = offset + clusters.max() + 1
    links = coo_array((np.ones(len(subject_ids)), (subject_ids, clusters + offset)), shape=(size, size))
    component: Ints = csgraph.connected_components(links, directed=False)[1]
    return component[subject_ids]
