"""The analysed rows and variables: the expert filter, the final set, and its complete cases."""

from dataclasses import dataclass, replace

import numpy as np

from clinsift.data.cohort import MIN_DISCLOSED_COUNT, Cohort
from clinsift.data.schema import Schema
from clinsift.errors import InputError, suggest_name
from clinsift.privacy.policy import get_policy
from clinsift.protocols.preconditions import check_class_counts, exclude_constant_variables
from clinsift.protocols.risk_protocol import check_binary_outcome
from clinsift.studies.catalogue import find_simulator, load_study_cohort
from clinsift.studies.depression.parameters import Parameters

CONSENSUS = "consensus"
_EXCLUSION_REASON = "left out for this run: named in the exclude parameter"


@dataclass(frozen=True)
class Respondents:
    """Variables are selected on `cohort`, and models are evaluated on `modelled_cohort`, which may be the same.

    `prespecified_set` is the final set if it was named in advance, and None if the consensus will select it.
    """

    cohort: Cohort
    modelled_cohort: Cohort
    prespecified_set: tuple[str, ...] | None


def load_survey_cohort(parameters: Parameters) -> Cohort:
    """Read the data that the parameters name. A simulator draws `parameters.rows` respondents."""
    if simulator := find_simulator(parameters.data):
        return simulator.simulate_cohort(parameters.rows, parameters.seed, parameters.schema_name)
    if parameters.rows:
        raise InputError("rows sets the size of a simulated survey. Leave it at 0 for other data.")
    return load_study_cohort(parameters)


def arrange(cohort: Cohort, parameters: Parameters) -> Respondents:
    cohort = exclude_constant_variables(replace(cohort, schema=_apply_expert_filter(cohort, parameters)))
    check_binary_outcome(cohort)
    check_class_counts(cohort, parameters.folds)
    prespecified = _get_prespecified_set(cohort.schema, parameters)
    if prespecified is None or parameters.population == "everyone":
        return Respondents(cohort, cohort, prespecified)
    measured = [name for name in prespecified if not cohort.schema.variables[name].is_fitted]
    rows = np.flatnonzero(cohort.values[measured].notna().all(axis=1))
    reason = "Not asked, or did not answer, all of the final set"
    modelled = cohort.take(rows, reason) if len(rows) < len(cohort) else cohort
    min_class_size = min(len(np.unique(modelled.design.units[modelled.outcome == label])) for label in (0, 1))
    if min_class_size < max(parameters.folds, MIN_DISCLOSED_COUNT):
        raise InputError(
            f"Too few people in each class answered all of {', '.join(prespecified)} for {parameters.folds} folds. "
            "Name another `final_set`, or set `population` to everyone."
        )
    # In private data, two nearly equal totals of either class would disclose their small difference.
    has_small_difference = get_policy(cohort).has_small(np.bincount(cohort.outcome) - np.bincount(modelled.outcome))
    return Respondents(modelled if has_small_difference else cohort, modelled, prespecified)


def get_set_variables(schema: Schema, set_name: str) -> list[str]:
    """Return the variables in the schema's set `set_name`, or an empty list if it has no such set."""
    return schema.sets[set_name].variables if set_name in schema.sets else []


def _apply_expert_filter(cohort: Cohort, parameters: Parameters) -> Schema:
    """Amend the schema's exclusions by `exclude` and `restore`. This does not use the outcome."""
    schema = cohort.schema
    added, restored = (_parse_names(parameters, key, schema) for key in ("exclude", "restore"))
    if both := set(added) & set(restored):
        raise InputError(f"{min(both)!r} is under both exclude and restore.")
    if forced := set(added) & set(schema.list_predictors("forced")):
        raise InputError(f"{min(forced)!r} is forced by the schema, so it cannot be excluded.")
    return schema.update_variables(restored, exclude=None).update_variables(added, exclude=_EXCLUSION_REASON)


def _get_prespecified_set(schema: Schema, parameters: Parameters) -> tuple[str, ...] | None:
    if parameters.final_set.strip() == CONSENSUS:
        return None
    requested = _parse_names(parameters, "final_set", schema)
    for name in requested:
        if reason := schema.get_exclusion_reason(name):
            raise InputError(f"final_set names {name!r}, which is left out ({reason}).")
    names = requested or get_set_variables(schema, "final")
    return tuple(names) if names and not any(map(schema.get_exclusion_reason, names)) else None


def _parse_names(parameters: Parameters, key: str, schema: Schema) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, getattr(parameters, key).split(",")))))
    for name in names:
        if name not in schema.variables:
            hint = suggest_name(name, schema.variables)
            raise InputError(f"{key} names {name!r}, which is not a variable here.{hint}")
    return names
