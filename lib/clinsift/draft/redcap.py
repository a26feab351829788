"""Reads a REDCap data dictionary, and matches its fields to the columns of an export."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from clinsift._typing import Bools
from clinsift.data.cells import ColumnCells
from clinsift.data.io.reading import read_table
from clinsift.data.metadata import ColumnMetadata
from clinsift.data.names import normalize_name
from clinsift.draft.identifiers import DATE_REASON, FREE_TEXT_REASON, PERSONAL_DATA_REASON, SYSTEM_COLUMN_REASON
from clinsift.errors import InputError

# The headings of the downloaded file, and of the API's metadata.
_HEADINGS = {
    "name": ("Variable / Field Name", "field_name"),
    "form": ("Form Name", "form_name"),
    "type": ("Field Type", "field_type"),
    "label": ("Field Label", "field_label"),
    "choices": ("Choices, Calculations, OR Slider Labels", "select_choices_or_calculations"),
    "validation": ("Text Validation Type OR Show Slider Number", "text_validation_type_or_show_slider_number"),
    "identifier": ("Identifier?", "identifier"),
    "logic": ("Branching Logic (Show field only if...)", "branching_logic"),
    "annotation": ("Field Annotation", "field_annotation"),
}
_FIXED_CHOICES = {"yesno": {"0": "No", "1": "Yes"}, "truefalse": {"0": "False", "1": "True"}}
_CHECKBOX_CHOICES = {"0": "Unchecked", "1": "Checked"}
_EVENT_COLUMNS = ("redcap_event_name", "redcap_repeat_instrument", "event name", "repeat instrument")


@dataclass(frozen=True)
class RedcapField:
    """The field of one column. `key` is its name in logic: `name`, or `name(code)` for a checkbox."""

    key: str
    label: str
    choices: dict[str, str]
    variable_type: str | None = None
    exclusion_reason: str | None = None
    branching_logic: str = ""
    formula: str = ""
    checkbox_field: str | None = None
    is_exported_as_labels: bool = False

    @property
    def exported_codes(self) -> dict[str, str]:
        """The export's text for each code."""
        return {code: label if self.is_exported_as_labels else code for code, label in self.choices.items()}

    @property
    def metadata(self) -> ColumnMetadata:
        levels = {text: self.choices[code] for code, text in self.exported_codes.items()}
        return ColumnMetadata(label=self.label, levels=levels)


@dataclass(frozen=True)
class RedcapDictionary:
    """`fields` is keyed by the export's columns. `record_id` is the column of the first field."""

    fields: dict[str, RedcapField]
    record_id: str | None = None

    def find_column(self, key: str) -> str | None:
        return self._column_by_key.get(key.casefold())

    def find_referenced_columns(self, expression: str) -> set[str]:
        """Return the columns that a formula or branching logic refers to."""
        return set(filter(None, map(self.find_column, re.findall(r"\[([^\[\]]+)\]", expression))))

    def find_formula_inputs(self, column: str) -> set[str]:
        """Return the columns from which `column` is calculated, directly or indirectly."""
        inputs, pending = set[str](), [column]
        while pending:
            formula = self.fields[name].formula if (name := pending.pop()) in self.fields else ""
            pending += self.find_referenced_columns(formula) - inputs
            inputs.update(pending)
        return inputs

    @cached_property
    def _column_by_key(self) -> dict[str, str]:
        return {field.key.casefold(): name for name, field in reversed(self.fields.items())}


def find_baseline_columns(table: pd.DataFrame, names: Sequence[str], id_column: str, has_outcome: Bools) -> list[str]:
    """In an export with a row per event or repeated instrument, find the columns recorded on a baseline row.

    They have at most one value per subject, and none in some event or instrument that has an outcome.
    """
    event_cells = [ColumnCells(name, table[name]) for name in names if normalize_name(name) in _EVENT_COLUMNS]
    if not event_cells:
        return []
    events = np.unique([cells.distinct_indices for cells in event_cells], axis=1, return_inverse=True)[1].ravel()
    subject_ids = ColumnCells(id_column, table[id_column]).factorize_ids()
    outcome_events = set(events[has_outcome].tolist())
    baseline_columns = []
    for name in names:
        filled = ~ColumnCells(name, table[name]).get_blank_mask()
        if np.bincount(subject_ids[filled]).max(initial=0) == 1 and outcome_events - set(events[filled].tolist()):
            baseline_columns.append(name)
    return baseline_columns


def read_dictionary(path: Path, table: pd.DataFrame) -> RedcapDictionary:
    """Match the dictionary at `path` to an export, whose headings and cells may each be codes or labels."""
    rows, status_field = _read_rows(path), RedcapField("", "", {}, exclusion_reason=SYSTEM_COLUMN_REASON)
    pairs = [pair for row in rows for pair in _parse_fields(row)]
    label_counts = Counter(normalize_name(field.label) for _, field in pairs)
    label_pairs = [(field.label, field) for _, field in pairs if label_counts[normalize_name(field.label)] == 1]
    status_pairs = [(f"{row['form']}_complete", status_field) for row in rows]
    by_heading = {normalize_name(heading): field for heading, field in [*status_pairs, *label_pairs, *pairs]}
    names = [name for name, count in Counter(map(str, table.columns)).items() if count == 1]
    fields = {name: field for name in names if (field := by_heading.get(normalize_name(name)))}
    if not any(field.key for field in fields.values()):
        raise InputError(f"None of the fields in {path.name} is a column of the data. Is it this project's dictionary?")
    choice_cells = {name: ColumnCells(name, table[name]) for name, field in fields.items() if field.choices}
    if sum(_count_excess_labels(cells, fields[name]) for name, cells in choice_cells.items()) > 0:
        fields |= {name: _convert_to_labels(cells, fields[name]) for name, cells in choice_cells.items()}
    return RedcapDictionary(fields, RedcapDictionary(fields).find_column(rows[0]["name"]))


def _read_rows(path: Path) -> list[dict[str, str]]:
    table = read_table(path, [name for names in _HEADINGS.values() for name in names], read_all_columns=True)
    column_indices = {normalize_name(name): index for index, name in enumerate(table.columns)}
    columns = {key: [""] * len(table) for key in _HEADINGS}
    for key, headings in _HEADINGS.items():
        if indices := [column_indices[name] for name in map(normalize_name, headings) if name in column_indices]:
            cells = ColumnCells(key, table.iloc[:, indices[0]])
            columns[key] = cells.texts.to_numpy()[cells.distinct_indices].tolist()
        elif key in ("name", "type", "choices", "logic", "identifier"):
            raise InputError(f"{path.name} is not a complete REDCap data dictionary: it has no column {headings[0]!r}.")
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    rows = [row | {"type": row["type"].casefold()} for row in rows if row["name"]]
    if repeated := [name for name, count in Counter(normalize_name(row["name"]) for row in rows).items() if count > 1]:
        raise InputError(f"{path.name} describes the field {repeated[0]!r} twice.")
    return rows


def _parse_fields(row: dict[str, str]) -> Iterator[tuple[str, RedcapField]]:
    """Yield the raw export's heading and the field of each column that `row` describes."""
    name, field_type, label, validation = row["name"], row["type"], _strip_markup(row["label"]), row["validation"]
    has_choices = field_type in ("radio", "dropdown", "checkbox")
    choices = _parse_choices(row) if has_choices else _FIXED_CHOICES.get(field_type, {})
    annotation = row["annotation"] if "@CALC" in row["annotation"].upper() else ""
    formula = row["choices"] if field_type == "calc" else annotation
    is_numeric = validation.startswith(("number", "float")) or validation in ("integer", "int")
    variable_type = "continuous" if field_type == "slider" or (field_type == "text" and is_numeric) else None
    field = RedcapField(name, label, choices, variable_type, _get_exclusion_reason(row), row["logic"], formula)
    if field_type != "checkbox":
        yield name, field
        return
    checkbox = replace(field, choices=_CHECKBOX_CHOICES, checkbox_field=name)
    for code, choice in choices.items():
        heading = f"{name}___{re.sub('[^a-z0-9]', '_', code.casefold())}"
        yield heading, replace(checkbox, key=f"{name}({code})", label=f"{label} (choice={choice})")


def _parse_choices(row: dict[str, str]) -> dict[str, str]:
    pairs = [choice.partition(",") for choice in row["choices"].split("|") if choice.strip()]
    if not pairs or not all(comma and code.strip() for code, comma, _ in pairs):
        raise InputError(f"In the data dictionary, the choices of {row['name']!r} are not like `1, Yes | 0, No`.")
    return {code.strip(): _strip_markup(label) or code.strip() for code, _, label in pairs}


def _get_exclusion_reason(row: dict[str, str]) -> str | None:
    if row["identifier"].casefold() in ("y", "yes"):
        return "Identifier: flagged as one in the data dictionary"
    if row["type"] in ("notes", "file", "sql", "descriptive"):
        return FREE_TEXT_REASON if row["type"] == "notes" else SYSTEM_COLUMN_REASON
    validation = row["validation"] if row["type"] == "text" else ""
    if validation.startswith(("email", "phone", "zipcode", "postalcode", "ssn", "mrn")):
        return PERSONAL_DATA_REASON
    return DATE_REASON if validation.startswith(("date", "time")) else None


def _strip_markup(text: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", text)).split())


def _count_excess_labels(cells: ColumnCells, field: RedcapField) -> int:
    """Return the number of rows that hold a label of `field`, minus the number that hold a code."""
    return int((cells.match_codes(field.choices.values()) >= 0).sum() - (cells.match_codes(field.choices) >= 0).sum())


def _convert_to_labels(cells: ColumnCells, field: RedcapField) -> RedcapField:
    """A checked box may be exported as its choice's label, and then an unchecked box is blank."""
    if field.checkbox_field and not (cells.match_codes(_CHECKBOX_CHOICES.values()) >= 0).any():
        return replace(field, choices={})
    return replace(field, is_exported_as_labels=True)
