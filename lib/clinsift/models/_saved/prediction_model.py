"""The base class of fitted and published models: decoding new data and predicting risks."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import pandas as pd

from clinsift._typing import Bools, Floats
from clinsift.data.cells import ColumnCells, normalize_code
from clinsift.data.checking import decode_variables
from clinsift.data.cohort import read_tables
from clinsift.data.decoding import NOT_ASKED, Decoder
from clinsift.data.io.reading import convert_dataframe
from clinsift.data.metadata import get_file_metadata
from clinsift.data.schema import Schema
from clinsift.data.variable import Bounds, Condition, Variable
from clinsift.errors import InputError, suggest_name
from clinsift.models._saved.case_mix import CaseMix

TableSource = Path | str | pd.DataFrame
# The key in a score table's `attrs` for the input's non-data rows, by reason.
SKIPPED_ROWS_KEY = "set_aside"
MODEL_SCHEMA_HINT = (
    "The file is read as the model describes it. --schema and --decimal can describe it otherwise, but cannot add a "
    "level that the model has never seen: recode such a cell, or leave it blank to have it treated as missing."
)


class ModelSchema(Schema):
    """The part of a schema that a model reads. It has no variables if the model selected none."""

    variables: dict[str, Variable]

    def _check_condition(self, condition: Condition) -> None:
        # Levels inferred from the data may omit a condition's codes, or spell them differently.
        super()._check_condition({name: test for name, test in condition.items() if isinstance(test, Bounds)})


@dataclass(frozen=True)
class PredictionModel(ABC):
    """A final model. `development` summarises its development cohort, if known."""

    label: str
    simulated: bool
    cut_off: float | None
    schema: ModelSchema
    development: CaseMix | None = field(default=None, kw_only=True)

    @property
    @abstractmethod
    def inputs(self) -> list[str]:
        """The names of the variables that the risk depends on."""

    @abstractmethod
    def risk(self, values: pd.DataFrame) -> Floats:
        """Return each decoded row's event risk, or rows × classes. NaN where a missing value cannot be imputed."""

    def predict(self, table: pd.DataFrame) -> Floats:
        """Decode a raw table with the model's schema, and return its `risk`."""
        return self.risk(self.decode_table(load_input_table(table, self.schema)))

    def score(self, data: TableSource, sheet: str | None = None) -> pd.DataFrame:
        """Return `risk`, any per-class risks and `values_missing`, indexed by the input's row numbers."""
        table = self.override_read_options(sheet)._load_patient_rows(data)
        values = self.decode_table(table)
        risks = self.risk(values)
        columns = {"risk": risks if risks.ndim == 1 else risks[:, -1]}
        for index, label in enumerate(self.schema.outcome.classes if risks.ndim > 1 else ()):
            columns[f"risk of {label}"] = risks[:, index]
        missing = self.mask_unusable_values(values)[self.inputs].isna().sum(axis=1).to_numpy(dtype=int)
        scores = pd.DataFrame(columns, table.index.rename("row")).assign(values_missing=missing)
        scores.attrs[SKIPPED_ROWS_KEY] = dict(get_file_metadata(table).non_data_rows)
        return scores

    def _load_patient_rows(self, data: TableSource) -> pd.DataFrame:
        """Load `data`. An empty row counts as a patient only if the file has no columns beyond the required ones."""
        table = load_input_table(data, self.schema)
        column_names = get_file_metadata(table).column_names
        if isinstance(data, pd.DataFrame) or len(column_names) > len(self.get_required_columns()):
            return table
        return read_tables(Path(data).expanduser(), self.schema, keep_empty_rows=True)

    def decode_table(self, table: pd.DataFrame) -> pd.DataFrame:
        """Decode the model's variables, keeping the table's row numbers."""
        self.check_required_columns(table)
        try:
            variables = decode_variables(table, self.infer_decimal_mark(table).schema)
        except InputError as error:
            raise InputError(f"{error}\n{MODEL_SCHEMA_HINT}") from None
        values = {name: variable.values for name, variable in variables.items()}
        decoded = pd.DataFrame(values, index=pd.RangeIndex(len(table))).set_axis(table.index)
        for name, rows in self.find_unseen_levels(decoded).items():
            ColumnCells(name, decoded[name].astype("str")).report_invalid_cells(
                rows,
                "is a level that the model has never seen: nobody that it was built on had it",
                "Recode it, or leave the cell blank to have it treated as missing.",
            )
        return decoded

    def mask_unusable_values(self, values: pd.DataFrame) -> pd.DataFrame:
        """Replace values that the model cannot use with NaN."""
        return values

    def find_unseen_levels(self, values: pd.DataFrame) -> dict[str, Bools]:
        """Return each variable's mask of rows with a level that is declared but was absent in development."""
        return {}

    def override_read_options(self, sheet: str | None = None, decimal: str | None = None) -> Self:
        """Return a copy that reads with this workbook `sheet` and `decimal` mark."""
        overrides = {name: value for name, value in {"sheet": sheet, "decimal": decimal}.items() if value}
        return replace(self, schema=self.schema.model_copy(update=overrides))

    def infer_decimal_mark(self, table: pd.DataFrame) -> Self:
        """Return a copy with the decimal mark detected in `table`, or with the schema's if that is ambiguous."""
        if not self.schema.decimal:
            return self
        decoder, marks = Decoder(table, self.schema), set[str]()
        for name, spec in self.schema.variables.items():
            if spec.is_continuous and not spec.derive and decoder.has_column(name):
                marks.update(decoder.get_cells(name).detect_decimal_marks())
        return self.override_read_options(decimal=marks.pop()) if len(marks) == 1 else self

    def check_required_columns(self, table: pd.DataFrame) -> None:
        has_column = Decoder(table, self.schema).has_column
        if absent := {name: reason for name, reason in self.get_required_columns().items() if not has_column(name)}:
            labels = [f"{name!r} ({reason})" if reason else repr(name) for name, reason in absent.items()]
            more = f" and {len(labels) - 10} more" if len(labels) > 10 else ""
            hint = suggest_name(next(iter(absent)), map(str, table.columns))
            raise InputError(f"The model needs columns that the data lack: {', '.join(labels[:10])}{more}.{hint}")

    def get_required_columns(self) -> dict[str, str]:
        """Map each required column to the reason for it, which is empty for the model's own variables."""
        specs = self.schema.variables
        required = {name: "" for name in self.inputs if not specs[name].derive}
        for name, spec in specs.items():
            sources = dict.fromkeys(spec.gate_condition, f"it decides who is asked {name}")
            sources |= dict.fromkeys(spec.derive.inputs if spec.derive else (), f"{name} is computed from it")
            for source, reason in sources.items():
                if not (source in specs and specs[source].derive):
                    required.setdefault(source, reason)
        return required

    def adapt_to_schema(self, other: Schema) -> Self:
        """Return a copy that reads data with the column names and codes of `other`."""
        specs = self.schema.variables
        fitted = [name for name, spec in specs.items() if spec.is_fitted]
        shared = other.list_with_dependencies(name for name in specs if name in other.variables and name not in fitted)
        variables = specs | {name: other.variables[name] for name in shared}
        variables |= {name: _adapt_spec(specs[name], variables[name], name) for name in self.inputs if name in shared}
        layout = {name: getattr(other, name) for name in _LAYOUT_FIELDS}
        schema = self.schema.model_copy(update=layout | {"variables": variables})
        used = {name: variables[name] for name in schema.list_with_dependencies(self.inputs + fitted)}
        return replace(self, schema=schema.model_copy(update={"variables": used}))


_LAYOUT_FIELDS = ("id", "decimal", "header", "tables", "sheet", "carried_forward")


def load_input_table(data: TableSource, schema: Schema) -> pd.DataFrame:
    return convert_dataframe(data) if isinstance(data, pd.DataFrame) else read_tables(Path(data).expanduser(), schema)


def _adapt_spec(spec: Variable, other: Variable, name: str) -> Variable:
    """Return `other` with the transform and the level spelling of the model's `spec`."""
    if spec.is_continuous != other.is_continuous:
        raise InputError(f"The schema makes {name!r} {other.type}, but in the model it is {spec.type}.")
    if spec.unit and other.unit and normalize_code(spec.unit) != normalize_code(other.unit):
        raise InputError(
            f"The schema has {name!r} in {other.unit}, but the model needs {spec.unit}. Convert it with `scaled` or "
            "`derive`, or spell the unit as the model does."
        )
    encodes_not_asked = spec.gate_condition and spec.skipped is None
    changes = {"transform": spec.transform, "skipped": None if encodes_not_asked else other.skipped}
    if spec.is_continuous:
        return other.model_copy(update=changes)
    known = {normalize_code(label): label for label in spec.level_labels}
    if encodes_not_asked:
        known[NOT_ASKED] = NOT_ASKED
    labels = list(other.level_labels)
    if other.gate_condition and changes["skipped"] is None:
        labels.append(NOT_ASKED)
    if unknown := [label for label in labels if normalize_code(label) not in known]:
        raise InputError(
            f"The schema gives {name!r} the level {unknown[0]!r}, which the model has never seen. Its levels are "
            f"{', '.join(spec.level_labels)}. Relabel the code as one of those, or list it under `missing`."
        )
    if other.derive:
        if not set(other.level_labels) <= set(spec.level_labels):
            raise InputError(f"The schema derives {name!r} as no or yes, but the model spells its levels otherwise.")
        return other
    levels = {code: known[normalize_code(label)] for code, label in other.levels.items()} or spec.levels
    return other.model_copy(update=changes | {"levels": levels or {label: label for label in spec.level_labels}})
