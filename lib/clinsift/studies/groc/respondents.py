"""The survey's items, their gates, and the two classes that are compared."""

from dataclasses import dataclass, replace

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.describe.skip_logic import SkipLogic
from clinsift.errors import InputError, suggest_name
from clinsift.protocols.preconditions import check_class_counts, exclude_constant_variables
from clinsift.protocols.risk_protocol import check_binary_outcome
from clinsift.studies.catalogue import load_study_cohort
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial
from clinsift.studies.groc.parameters import Parameters
from clinsift.validation.engine import make_rng

MIN_CLASS_SIZE = 15


@dataclass(frozen=True)
class GrocSurvey:
    """`binary_cohort` holds the first and last classes of `cohort`.

    `usable_items` may be predictors. `all_items`, which the paper's protocol uses, adds those that are not
    available at decision time. `branching` covers `all_items`.
    """

    cohort: Cohort
    binary_cohort: Cohort
    usable_items: list[str]
    all_items: list[str]
    branching: SkipLogic

    def get_ancestor_gates(self, items: list[str]) -> dict[str, list[str]]:
        """Map each of `items` to its ancestor gates that are also in `items`."""
        return {name: [gate for gate in self.branching.list_ancestors(name) if gate in items] for name in items}

    def encode_answers(self) -> GrocAnswers:
        """Encode `all_items` in `binary_cohort` as the paper does."""
        return GrocAnswers.from_table(self.binary_cohort.values[self.all_items])

    def get_top_item_count(self, parameters: Parameters) -> int:
        return min(parameters.top, len(self.all_items) // 2)

    def get_trial_class_size(self, parameters: Parameters) -> int:
        return int(min(parameters.subsample, *np.bincount(self.binary_cohort.outcome)))


def load_survey_cohort(parameters: Parameters) -> Cohort:
    """Read the data that the parameters name, ignoring the schema's `skipped` values."""
    # A value filled in for a skipped item would be treated as its answer, and leak its gate's information.
    return load_study_cohort(parameters, lambda schema: schema.update_variables(schema.variables, skipped=None))


def prepare_survey(cohort: Cohort, parameters: Parameters) -> GrocSurvey:
    """Call `make_groc_survey`, after checking that a private cohort was decoded without `skipped` values."""
    filled_items = [name for name, spec in cohort.schema.variables.items() if spec.skipped is not None]
    if filled_items and cohort.origin.is_private:
        raise InputError(
            f"The schema sets `skipped` for {', '.join(filled_items)}, and this study needs skipped items to be "
            "missing. Remove `skipped` before `make_cohort`, or read the data with the study's `load_cohort`."
        )
    return make_groc_survey(cohort, parameters)


def make_groc_survey(cohort: Cohort, parameters: Parameters) -> GrocSurvey:
    check_class_counts(cohort, parameters.folds)
    check_class_counts(_select_extreme_classes(cohort), parameters.folds, MIN_CLASS_SIZE)
    cohort = exclude_constant_variables(cohort)
    measured = {name: spec for name, spec in cohort.schema.variables.items() if not (spec.is_fitted or spec.exclude)}
    all_items = [name for name, spec in measured.items() if spec.role != "named_sets_only"]
    branching = SkipLogic(cohort, all_items)
    cohort = _propagate_unavailable_role(cohort, branching)
    binary_cohort = _select_extreme_classes(cohort)
    check_binary_outcome(binary_cohort)
    items = [name for name in cohort.schema.list_predictors("candidate", "forced") if name in measured]
    if len(items) < 2:
        raise InputError("This study ranks items, so the schema needs at least two that may be used to predict.")
    if parameters.chart_item and parameters.chart_item not in all_items:
        hint = suggest_name(parameters.chart_item, all_items)
        raise InputError(f"chart_item is {parameters.chart_item!r}, which is not an item.{hint}")
    return GrocSurvey(cohort, binary_cohort, items, all_items, branching)


def sample_trials(survey: GrocSurvey, parameters: Parameters) -> list[Trial]:
    by_class = [np.flatnonzero(survey.binary_cohort.outcome == label) for label in (0, 1)]
    class_size = survey.get_trial_class_size(parameters)
    rngs = (make_rng(parameters.seed, "trial", index) for index in range(parameters.trials))
    return [Trial.from_class_rows(by_class, class_size, parameters.tuning_folds, rng) for rng in rngs]


def _propagate_unavailable_role(cohort: Cohort, branching: SkipLogic) -> Cohort:
    """Mark an item unavailable if any of its gates is, because its missingness reveals the gate's answer."""
    usable = cohort.schema.list_predictors()
    unavailable = [name for name in usable if not set(branching.list_ancestors(name)) <= set(usable)]
    return replace(cohort, schema=cohort.schema.update_variables(unavailable, role="unavailable"))


def _select_extreme_classes(cohort: Cohort) -> Cohort:
    last, outcome = len(cohort.classes) - 1, cohort.schema.outcome
    subset = cohort.take(np.flatnonzero(np.isin(cohort.outcome, [0, last])), "In a middle class")
    classes = {label: outcome.classes[label] for label in (cohort.classes[0], cohort.classes[-1])}
    schema = cohort.schema.model_copy(update={"outcome": outcome.model_copy(update={"classes": classes})})
    return replace(subset, schema=schema, outcome=subset.outcome // last)
