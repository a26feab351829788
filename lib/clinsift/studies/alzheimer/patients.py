"""The analysed cohort, its priced categories, and the published protocol's train-test split."""

from dataclasses import dataclass, replace

import numpy as np
import psutil

from clinsift._typing import Floats, Ints
from clinsift.data.cohort import Cohort
from clinsift.data.schema import Schema, load_schema
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.protocols.preconditions import exclude_constant_variables
from clinsift.protocols.splitting import check_split, sample_test_mask
from clinsift.selection.variable_groups import VariableGroups
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.referral import compute_raking_weights
from clinsift.studies.alzheimer.scenarios import Scenario, parse_scenarios

# A float64 risk and its int32 rank.
_BYTES_PER_PREDICTION = 12


@dataclass(frozen=True)
class CostPatients:
    """`absent_categories` labels the optional categories with no data. If `is_exact_search`, every set is scored."""

    cohort: Cohort
    sample: Sample
    categories: VariableGroups
    scenarios: tuple[Scenario, ...]
    train_indices: Ints
    test_indices: Ints
    absent_categories: tuple[str, ...]
    is_exact_search: bool
    reweighted_categories: tuple[int, ...]  # the categories for whose uneven testing `sample` is reweighted

    @property
    def criterion_weights(self) -> Floats:
        """The weights of the first scenario, under which the recommendation is made."""
        return self.scenarios[0].weights

    @property
    def outcome_defining_variables(self) -> list[str]:
        """The predictors that help to define the outcome, or are computed from one that does."""
        schema = self.cohort.schema
        defining = {name for name, spec in schema.variables.items() if spec.defines_outcome}
        predictors = self.categories.required_groups
        return [name for name in predictors if defining.intersection(schema.list_with_dependencies([name]))]


def prepare_patients(cohort: Cohort, parameters: Parameters) -> CostPatients:
    """Call `make_patients` with the schema that the parameters name, if any, as the declared schema."""
    schema_name = parameters.schema_name or parameters.data
    return make_patients(cohort, parameters, load_schema(schema_name) if cohort.absent and schema_name else None)


def make_patients(cohort: Cohort, parameters: Parameters, declared_schema: Schema | None = None) -> CostPatients:
    """`declared_schema` is the schema as written, before absent optional variables were dropped."""
    cohort, absent_groups = _drop_absent_categories(cohort, declared_schema or cohort.schema)
    cohort = exclude_constant_variables(cohort)
    categories = VariableGroups.from_schema(cohort.schema)
    if not categories.cost_matrix.criteria:
        raise InputError("No category on offer has a cost. Give each one costs, or remove all costs from the schema.")
    scenarios = parse_scenarios(parameters, categories.cost_matrix.criteria)
    _check_budget(categories, scenarios[0], parameters.max_cost)
    test_mask = sample_test_mask(cohort, parameters.test_share, parameters.seed, round)
    train, test = np.flatnonzero(~test_mask), np.flatnonzero(test_mask)
    check_split(cohort, train, test, parameters.folds)
    if is_exact := len(categories) <= parameters.exact_up_to:
        _check_memory(cohort, len(categories), parameters)
    sample = Sample.from_cohort(cohort, categories.required_groups)
    tested_mask = np.array([cohort.values[list(names)].notna().mean(axis=1) >= 0.5 for names in categories.members])
    weights, reweighted = compute_raking_weights(sample.y, sample.design.weights, tested_mask)
    sample = replace(sample, design=replace(sample.design, weights=weights))
    return CostPatients(cohort, sample, categories, scenarios, train, test, absent_groups, is_exact, tuple(reweighted))


def _is_empty(cohort: Cohort, name: str) -> bool:
    return not cohort.schema.variables[name].is_fitted and bool(cohort.values[name].isna().all())


def _drop_absent_categories(cohort: Cohort, declared: Schema) -> tuple[Cohort, tuple[str, ...]]:
    """Drop optional variables that have no observed value, and the categories that are left with none."""
    empty_variables = [
        name for name, spec in cohort.schema.variables.items() if spec.optional and _is_empty(cohort, name)
    ]
    schema = cohort.schema.drop_variables(empty_variables)
    before, after = ({spec.group for spec in version.variables.values()} for version in (declared, schema))
    undeclared = [name for name in cohort.absent if name not in declared.variables]
    if undeclared:  # the groups of these variables are unknown, so every empty group counts as absent
        before.update(schema.groups)
    absent_groups = [name for name in schema.groups if name in before - after]
    groups = {name: group for name, group in schema.groups.items() if name not in absent_groups}
    absent = tuple(name for name in [*undeclared, *declared.variables] if name not in schema.variables)
    cohort = replace(cohort, schema=schema.model_copy(update={"groups": groups}), absent=absent)
    return cohort, tuple(map(declared.get_group_label, absent_groups))


def _check_budget(categories: VariableGroups, scenario: Scenario, budget: float) -> None:
    costs = categories.cost_matrix.compute_cost(categories.singleton_sets, scenario.weights)
    if budget < costs.min():
        raise InputError(
            f"The budget of {budget:g} is below the cheapest test: {categories.labels[costs.argmin()]!r} costs "
            f"{costs.min():.10g} in the scenario {scenario.name!r}. Raise `budget`."
        )


def _check_memory(cohort: Cohort, category_count: int, parameters: Parameters) -> None:
    """Every candidate's out-of-fold risks are held at once, so that each bootstrap replicate can select among them."""
    candidate_count = 2**category_count * (2 if parameters.boosted_sets == "all" else 1)
    required_bytes = candidate_count * len(cohort) * len(cohort.classes) * parameters.repeats * _BYTES_PER_PREDICTION
    if required_bytes > (memory := psutil.virtual_memory().total):
        raise InputError(
            f"Scoring every set of {category_count} categories on {len(cohort):,} rows needs at least "
            f"{required_bytes / 1e9:.1f} GB of memory, and this machine has {memory / 1e9:.1f}. "
            f"Set `exact_up_to` below {category_count} to search among the sets instead."
        )
