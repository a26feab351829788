"""The options that describe an external cohort's file, and the outcome that they specify."""

from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import Field, ValidationInfo, field_validator, model_validator

from clinsift.data.cells import normalize_code
from clinsift.data.decoding import Decoder
from clinsift.data.metadata import format_code
from clinsift.data.schema import OutcomeSpec, Schema
from clinsift.data.variable import Codes
from clinsift.data.yaml_io import StrictModel, validate_document
from clinsift.draft.request import split_classes
from clinsift.errors import InputError, suggest_name
from clinsift.models._saved.prediction_model import PredictionModel
from clinsift.models._saved.published_model import PublishedModel


class CohortOptions(StrictModel):
    """The user's description of the cohort's file. Every other setting comes from the model."""

    schema_name: str = Field("", alias="schema")
    sheet: str = ""
    decimal: str = Field("", pattern=r"^[.,]?$")
    outcome: str = ""
    event: Codes | None = None
    no_event: Codes | None = None
    outcome_missing: Codes | None = None
    classes: Codes | None = None
    id: str = ""
    weight: str = ""
    stratum: str = ""
    cluster: str = ""

    @field_validator("event", "no_event", "outcome_missing", "classes", mode="before")
    @classmethod
    def _parse_codes(cls, value: Any, field: ValidationInfo) -> Any:
        """Convert DataFrame values, such as `True`, or command-line text to outcome codes."""
        if isinstance(value, str) and field.field_name == "classes":
            return split_classes(value)
        return value if value is None else [*map(format_code, value if isinstance(value, list | tuple) else [value])]

    @model_validator(mode="after")
    def _check_class_options(self) -> Self:
        if self.classes and (self.event or self.no_event):
            raise ValueError("give --event or --classes, not both")
        if self.no_event and not self.event:
            raise ValueError("--no-event needs --event")
        return self


def resolve_outcome(model: PredictionModel, schema: Schema, table: pd.DataFrame, options: CohortOptions) -> OutcomeSpec:
    """Return the outcome of `schema`, overridden by `options` or by a coefficients file."""
    outcome, event, no_event = schema.outcome, options.event, options.no_event
    missing = dict.fromkeys(options.outcome_missing or (), "unknown")
    if isinstance(model, PublishedModel) and not options.schema_name:
        declared = model.coefficient_file.outcome
        if not (outcome.column and (declared or event or options.classes)):
            raise InputError("Name the outcome with --outcome COLUMN --event VALUE, or under `outcome` in the model.")
        if declared and not (event or options.classes):
            event, no_event, missing = declared.event, declared.no_event, declared.missing | missing
    decoder = Decoder(table, schema)
    if not decoder.has_column(outcome.column):
        hint = suggest_name(outcome.column, map(str, table.columns))
        raise InputError(
            f"The data have no outcome column {outcome.column!r}.{hint} Name it with --outcome COLUMN --event VALUE."
        )
    if not (event or options.classes):
        entry = outcome.model_dump() | {"missing": outcome.missing | missing}
        return validate_document(OutcomeSpec, entry, "The outcome")

    model_classes = list(model.schema.outcome.classes)
    if event and len(model_classes) > 2:
        labels = ", ".join(model_classes)
        raise InputError(f"The model has the classes {labels}. Give their values in order with --classes.")
    if event:
        groups = [no_event or _infer_no_event(decoder, outcome, event, missing), event]
    else:
        groups = [_split_class_codes(decoder, outcome, value) for value in options.classes or ()]
    classes = {f"{outcome.column} = {' or '.join(codes)}": codes for codes in groups}
    actual, expected = [normalize_code(codes[0]) for codes in groups], list(map(normalize_code, model_classes))
    if not event and sorted(actual) == sorted(expected):
        classes = {codes[0]: codes for codes in groups}  # the model's own names are matched in any order
    elif event and actual == expected:
        classes = dict(zip(model_classes, groups, strict=True))
    elif len(model_classes) != len(groups) == len(outcome.classes):  # the model left the run's middle classes out
        classes = dict(zip(outcome.classes, groups, strict=True))
    class_codes = {code for codes in groups for code in codes}
    missing = {code: reason for code, reason in outcome.missing.items() if code not in class_codes} | missing
    entry = {"column": outcome.column, "aliases": outcome.aliases, "classes": classes, "missing": missing}
    return validate_document(OutcomeSpec, entry, "The outcome")


def _split_class_codes(decoder: Decoder, outcome: OutcomeSpec, value: str) -> list[str]:
    """Split `A+B` into two codes of one class, unless the outcome column contains `value` literally."""
    is_literal = (decoder.get_cells(outcome.column).match_codes([value]) >= 0).any()
    return [value] if is_literal else [part.strip() for part in value.split("+") if part.strip()] or [value]


def _infer_no_event(decoder: Decoder, outcome: OutcomeSpec, event: list[str], missing: dict[str, str]) -> list[str]:
    cells = decoder.get_cells(outcome.column)
    is_event = cells.match_codes(event) >= 0
    is_other = ~is_event & ~cells.get_blank_mask() & (cells.match_codes(outcome.missing | missing) < 0)
    texts = cells.texts.iloc[np.unique(cells.distinct_indices[is_other])]
    values = sorted({normalize_code(text): text for text in texts}.values())
    preview = ", ".join(repr(value[:30]) for value in values[:8]) + (", …" if len(values) > 8 else "")
    if not is_event.any():
        raise InputError(f"No row of {outcome.column!r} is {event[0]!r}. Its values are: {preview or 'all blank'}.")
    if not values:
        raise InputError(f"The outcome has one class only: every {outcome.column!r} that is known is {event[0]!r}.")
    if len(values) > 1:
        raise InputError(
            f"Beside the event, {outcome.column!r} holds {preview}. Say what each means, with --no-event VALUE or "
            "--outcome-missing VALUE (each can be repeated)."
        )
    return values
