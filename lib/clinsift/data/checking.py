"""Decoding all variables of a schema in one pass, so that all issues are reported together."""

import pandas as pd

from clinsift.data.carry_forward import carry_forward
from clinsift.data.decoding import NOT_ASKED, DecodedVariable, Decoder
from clinsift.data.issues import IssueCollector
from clinsift.data.schema import Schema
from clinsift.errors import InputError


def decode_variables(table: pd.DataFrame, schema: Schema) -> dict[str, DecodedVariable]:
    """Decode the variables of a table that may have no outcome. One `InputError` lists all issues."""
    issues = IssueCollector()
    decoder = Decoder(carry_forward(table, schema.id, schema.carried_forward), schema, issues)
    decoder.require_columns(name for name, spec in schema.variables.items() if not spec.derive)
    decoded = decode_valid_variables(decoder)
    issues.raise_if_errors()
    return decoded


def decode_valid_variables(decoder: Decoder) -> dict[str, DecodedVariable]:
    """Decode the variables that can be decoded, and record the others' errors in `decoder.issues`."""
    decoded = {}
    for name in decoder.schema.variables:
        with decoder.issues.collect_errors():
            decoded[name] = decoder.decode_variable(name)
    return decoded


def check_schema_plausibility(decoder: Decoder, name: str) -> None:
    """Raise if the data suggest a schema error: an id declared as nominal, or an inverted gate."""
    spec, decoded = decoder.schema.variables[name], decoder.decode_variable(name)
    if not (spec.is_continuous or spec.levels or spec.exclude) and len(decoded.values.cat.categories) >= 10:
        level_counts = decoded.values.value_counts()
        if level_counts[level_counts < 3].sum() > level_counts.sum() / 2:
            raise InputError(
                f"Column {name!r} looks like an id or free text: most of its values are seen once or twice. "
                "Take it out of the schema, make it continuous, or list its levels."
            )
    if spec.gate_condition:
        is_asked, has_value = (decoded.reasons != NOT_ASKED), ~decoder.get_cells(name).get_blank_mask()
        if min(is_asked.sum(), has_value.sum()) >= 10 and not has_value[is_asked].any():
            raise InputError(
                f"Column {name!r} has values only for people who, by its gate, were not asked it. "
                "Is the condition the wrong way round?"
            )
