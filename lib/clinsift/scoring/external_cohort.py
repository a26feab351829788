"""Decoding and scoring of an external cohort with a saved or published model."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.data.cells import normalize_code
from clinsift.data.cohort import MIN_DISCLOSED_COUNT, Cohort, DataOrigin, make_cohort
from clinsift.data.decoding import Decoder
from clinsift.data.schema import Schema, SurveyColumns, load_schema
from clinsift.errors import InputError
from clinsift.models._saved.prediction_model import MODEL_SCHEMA_HINT, PredictionModel, TableSource, load_input_table
from clinsift.models._saved.published_model import PublishedModel
from clinsift.protocols.stored_results import DevelopmentSummary
from clinsift.scoring.external_options import CohortOptions, resolve_outcome
from clinsift.studies.catalogue import hash_tables

UNSCORED_REASON = "A predictor is missing, and the model has no value to use in its place"
UNSEEN_LEVEL_REASON = "Has a level that nobody in the development cohort had"
UNANSWERED_REASON = "Not asked, or did not answer, all of the final set"
OTHER_CLASS_REASON = "In a class that the model was not built on"


@dataclass(frozen=True)
class ScoredCohort:
    """`risks` has a value for each row of `cohort`, whose classes are in the model's order.

    `rules_not_applied` and `missing_design_columns` are the development data's eligibility rules and design columns
    that this cohort's table cannot supply.
    """

    cohort: Cohort
    risks: Floats
    rules_not_applied: tuple[str, ...]
    missing_design_columns: tuple[str, ...]

    def select_class(self, label: str) -> tuple[Ints, Floats]:
        """Return the one-vs-rest outcome and the risk of class `label`. A binary model has only the event's risk."""
        index = self.cohort.classes.index(label)
        return (self.cohort.outcome == index).astype(int), self.risks if self.risks.ndim == 1 else self.risks[:, index]


def score_cohort(
    model: PredictionModel, data: TableSource, options: CohortOptions, development: DevelopmentSummary
) -> ScoredCohort:
    """Decode and score `data`. The development run's rules and design apply if `data` has their columns."""
    if not model.inputs:
        raise InputError("The model uses no variables: it gives everyone the same risk, so there is nothing to test.")
    user_schema = load_schema(options.schema_name) if options.schema_name else None
    model = model.adapt_to_schema(user_schema) if user_schema else model
    model = model.override_read_options(options.sheet, options.decimal)
    schema = _merge_schemas(model, user_schema or development.schema, options)
    table = load_input_table(data, schema)
    model = model.infer_decimal_mark(table)
    model.check_required_columns(table)
    schema, skipped_rules, missing_columns = (schema, [], []) if user_schema else _prune_schema(schema, table, options)
    fitted = {name for name, spec in schema.variables.items() if spec.is_fitted}
    required = [name for name in development.required_variables if name not in fitted]
    if not (set(required) <= set(schema.variables) and _can_decode(required, schema, table)):
        required, skipped_rules = [], [*skipped_rules, UNANSWERED_REASON]

    rule_inputs = [name for rule in schema.eligibility for name in rule.keep_if | rule.drop_if]
    rule_variables = [name for name in rule_inputs if name in schema.variables]
    names = schema.list_with_dependencies([*model.schema.variables, *rule_variables, *required])
    changes = {
        "variables": {name: schema.variables[name] for name in names},
        "decimal": model.schema.decimal,
        "carried_forward": schema.carried_forward if schema.id else [],
        "outcome": resolve_outcome(model, schema, table, options),
    }
    cohort = _decode_cohort(table, schema.model_copy(update=changes), _make_origin(data, schema), model)
    cohort = _align_classes(cohort, model)
    cohort = cohort.take(np.flatnonzero(cohort.values[required].notna().all(axis=1)), UNANSWERED_REASON)
    return ScoredCohort(*_score_rows(cohort, model, table), tuple(skipped_rules), tuple(missing_columns))


def _decode_cohort(table: pd.DataFrame, schema: Schema, origin: DataOrigin, model: PredictionModel) -> Cohort:
    """Call `make_cohort`, and add to an error in a model input that editing the schema cannot correct it."""
    try:
        return make_cohort(table, schema, origin)
    except InputError as error:
        if not any(f"Column {name!r}" in str(error) for name in model.schema.variables):
            raise
        raise InputError(f"{error}\n{MODEL_SCHEMA_HINT}") from None


def _score_rows(cohort: Cohort, model: PredictionModel, table: pd.DataFrame) -> tuple[Cohort, Floats]:
    """Return the rows that `model` can score, and their risks."""
    unseen_masks = model.find_unseen_levels(cohort.values).values()
    is_unseen = np.any([np.zeros(len(cohort), dtype=bool), *unseen_masks], axis=0)
    cohort = cohort.take(np.flatnonzero(~is_unseen), UNSEEN_LEVEL_REASON)
    _require_every_class(cohort)
    try:
        risks = model.risk(cohort.values)
    except InputError:
        model.risk(model.decode_table(table))  # raises the same error with the file's row number
        raise
    scored_indices = np.flatnonzero(~np.isnan(risks.reshape(len(risks), -1)).any(axis=1))
    cohort = cohort.take(scored_indices, UNSCORED_REASON)
    _require_every_class(cohort)
    return cohort, risks[scored_indices]


def _merge_schemas(model: PredictionModel, base: Schema | None, options: CohortOptions) -> Schema:
    """Combine the variables of `model` with the outcome, rules and design of `base` and `options`."""
    base = base or model.schema
    outcome = base.outcome
    if options.outcome:
        outcome = outcome.model_copy(update={"column": options.outcome, "aliases": []})
    design = {role: getattr(options, role) or getattr(base.design, role) for role in SurveyColumns.model_fields}
    changes = {
        "title": base.title if options.schema_name else None,
        "id": options.id or base.id,
        "carried_forward": base.carried_forward,
        "outcome": outcome,
        "design": SurveyColumns(**design),
        "optional_design": [role for role in base.optional_design if not getattr(options, role)],
        "eligibility": [rule for rule in base.eligibility if not rule.post_hoc],
        "variables": base.variables | model.schema.variables,
    }
    return model.schema.model_copy(update=changes)


def _prune_schema(schema: Schema, table: pd.DataFrame, options: CohortOptions) -> tuple[Schema, list[str], list[str]]:
    """Remove the rules and design columns that `table` cannot supply. Return the schema and both lists of names."""
    has_column = Decoder(table, schema).has_column
    rules = [rule for rule in schema.eligibility if _can_decode(list(rule.keep_if | rule.drop_if), schema, table)]
    columns = {"id": schema.id, **dict(schema.design)}
    absent = {role: name for role, name in columns.items() if name and not (getattr(options, role) or has_column(name))}
    columns |= dict.fromkeys(absent)
    changes = {"id": columns.pop("id"), "eligibility": rules, "design": SurveyColumns(**columns)}
    skipped_rules = [rule.reason for rule in schema.eligibility if rule not in rules]
    return schema.model_copy(update=changes), skipped_rules, list(absent.values())


def _can_decode(names: list[str], schema: Schema, table: pd.DataFrame) -> bool:
    has_column, specs = Decoder(table, schema).has_column, schema.variables
    dependencies = schema.list_with_dependencies(name for name in names if name in specs)
    columns = [*names, *dependencies, *(gate for name in dependencies for gate in specs[name].gate_condition)]
    return all(has_column(name) or (name in specs and specs[name].derive) for name in columns)


def _align_classes(cohort: Cohort, model: PredictionModel) -> Cohort:
    """Match classes by name if `cohort` has all those of `model`, and otherwise by order."""
    outcome, model_classes = cohort.schema.outcome, model.schema.outcome.classes
    actual, expected = list(map(normalize_code, outcome.classes)), list(map(normalize_code, model_classes))
    matches_by_name = set(expected) <= set(actual) and not isinstance(model, PublishedModel)
    if not matches_by_name and len(actual) != len(expected):
        raise InputError(
            f"The model has {len(expected)} classes ({', '.join(model_classes)}), "
            f"but the outcome has {len(actual)} ({', '.join(cohort.classes)})."
        )
    indices = [actual.index(label) for label in expected] if matches_by_name else list(range(len(actual)))
    subset = cohort.take(np.flatnonzero(np.isin(cohort.outcome, indices)), OTHER_CLASS_REASON)
    classes = {cohort.classes[index]: outcome.classes[cohort.classes[index]] for index in indices}
    schema = cohort.schema.model_copy(update={"outcome": outcome.model_copy(update={"classes": classes})})
    return replace(subset, schema=schema, outcome=pd.Index(indices).get_indexer(pd.Index(subset.outcome)))


def _require_every_class(cohort: Cohort) -> None:
    counts = [len(np.unique(cohort.design.people[cohort.outcome == index])) for index in range(len(cohort.classes))]
    if min(counts) < MIN_DISCLOSED_COUNT:
        cause = "The outcome has one class only" if np.count_nonzero(counts) == 1 else "Too few events"
        exclusions = "".join(f" Left out: {step.row_count:,} ({step.reason})." for step in cohort.exclusions)
        raise InputError(
            f"{cause}: {min(counts)} of those who can be scored are in the class "
            f"{cohort.classes[int(np.argmin(counts))]!r}, and each class needs {MIN_DISCLOSED_COUNT} or more."
            + exclusions
        )


def _make_origin(data: TableSource, schema: Schema) -> DataOrigin:
    if isinstance(data, pd.DataFrame):
        return DataOrigin("table")
    path = Path(data).expanduser()
    return DataOrigin("joined tables" if path.is_dir() else path.name, hash_tables(path, schema))
