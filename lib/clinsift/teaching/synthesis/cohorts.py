"""The cohorts on which selection methods are compared, each reduced to two classes and subsampled to a common size."""

from dataclasses import replace

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.data.sources import load_data_sources
from clinsift.errors import InputError, suggest_name
from clinsift.protocols.preconditions import exclude_constant_variables
from clinsift.studies import depression, groc
from clinsift.studies.catalogue import find_simulator, load_cohort
from clinsift.teaching.synthesis.parameters import Parameters
from clinsift.validation.engine import make_rng

COHORT_TITLES = {
    "kdhtb_simulated": "Tuberculosis",
    "mylymedata_simulated": "Lyme survey",
    "adni_simulated": "Alzheimer's tests",
    "brfss_simulated": "Depression survey",
    "craig_schapiro": "Spinal fluid",
    "heart": "Heart tests",
    "vienna": "Vienna bacteraemia",
    "proms_knee": "Knee replacement",
    "brfss_2020_raw": "BRFSS 2020",
}
_GROC_COHORTS = ("mylymedata_simulated", "proms_knee")
# About one simulated respondent in eleven is asked the childhood questions, and only they are modelled.
_ROWS_PER_MODELLED_RESPONDENT = 12


def list_missing_cohorts() -> list[str]:
    return [name for name, source in load_data_sources().items() if name in COHORT_TITLES and not source.is_available]


def load_cohorts(parameters: Parameters) -> list[Cohort]:
    names = list(dict.fromkeys(filter(None, map(str.strip, parameters.data.split(",")))))
    for name in names:
        if name not in COHORT_TITLES:
            hint = suggest_name(name, COHORT_TITLES) or f" They are: {', '.join(COHORT_TITLES)}."
            raise InputError(f"{name!r} is not one of the cohorts of this comparison.{hint}")
    names = names or [name for name in COHORT_TITLES if name not in list_missing_cohorts()]
    return [_load_binary_cohort(name, parameters) for name in names]


def get_signal_variables(cohort: Cohort) -> tuple[str, ...] | None:
    simulator = find_simulator(cohort.origin.name)
    return simulator.signal if simulator else None


def _load_binary_cohort(name: str, parameters: Parameters) -> Cohort:
    overrides = {"data": name, "seed": parameters.seed}
    if name in _GROC_COHORTS:
        cohort = groc.load(groc.Parameters.parse(overrides)).binary_cohort
    elif name == depression.SIMULATOR.name:
        row_count = _ROWS_PER_MODELLED_RESPONDENT * parameters.people
        cohort = depression.load(depression.Parameters.parse(overrides | {"rows": row_count})).modelled_cohort
    else:
        cohort = _keep_last_two_classes(load_cohort(name, seed=parameters.seed))
    row_indices = make_rng(parameters.seed, "compared").permutation(len(cohort))[: parameters.people]
    used_groups = {spec.group for spec in cohort.schema.variables.values()}
    groups = {name: group for name, group in cohort.schema.groups.items() if name in used_groups}
    cohort = replace(cohort, schema=cohort.schema.model_copy(update={"groups": groups}))
    return exclude_constant_variables(cohort.take(np.sort(row_indices)))


def _keep_last_two_classes(cohort: Cohort) -> Cohort:
    first_class, outcome = len(cohort.classes) - 2, cohort.schema.outcome
    subset = cohort.take(np.flatnonzero(cohort.outcome >= first_class), "In an earlier class")
    outcome = outcome.model_copy(update={"classes": dict(list(outcome.classes.items())[first_class:])})
    schema = cohort.schema.model_copy(update={"outcome": outcome})
    return replace(subset, schema=schema, outcome=subset.outcome - first_class)
