"""The study's methods paragraph, and its headings that answer TRIPOD+AI items."""

from functools import cached_property

from pydantic import BaseModel

from clinsift.report.formatting import format_list, format_plural
from clinsift.report.reporting.methods import Reporting

_BOOSTED_SETS = {"all": "every set", "frontier": "the sets on each fold's frontier of cost and AUC"}


class _SavedScenario(BaseModel):
    weights: dict[str, float]


class _SavedCostDetails(BaseModel, from_attributes=True):
    search: str
    costs_from_schema: bool
    categories: dict[str, int]
    scenarios: list[_SavedScenario]


class AlzheimerReporting(Reporting):
    headings = Reporting.headings | {
        "gaps": ("Was it the result, or the referral?",),
        "winner": ("Every set, scored once", "The recommended set"),
        "performance": ("The recommended set",),
    }
    training_limit = "at most about"

    @cached_property
    def details(self) -> _SavedCostDetails:
        return _SavedCostDetails.model_validate(self.saved.details)

    def describe_candidates(self) -> str:
        parameters, details = self.parameters, self.details
        costs = "each with the same cost"
        if details.costs_from_schema:
            criteria = (f"{name} (weight {weight:g})" for name, weight in details.scenarios[0].weights.items())
            costs = f"costed as a weighted mean of {format_list(criteria, 50)}"
        search = "Every set of categories was scored"
        if details.search != "exact":
            search = (
                f"Sets were found by a forward search (shortlist of {parameters['search_width']}, at most "
                f"{format_plural(parameters['search_steps'], 'step')}), which was itself rerun in each fold, and scored"
            )
        text = (
            f"They formed {len(details.categories):,} categories of test, {costs}. {search} by ridge logistic "
            "regression, in which a missing value was replaced by the mean."
        )
        if boosted_sets := _BOOSTED_SETS.get(parameters["boosted_sets"]):
            rounds = format_plural(parameters["boosting_rounds"], "round")
            splits = format_plural(parameters["boosting_splits"], "split")
            text += (
                f" Boosted trees ({rounds}, {splits}, learning rate {parameters['boosting_rate']:g}) competed on "
                f"{boosted_sets}; in their training, a missing value was replaced by another record's, drawn at random."
            )
        budget = "" if parameters["budget"] == "none" else f" that cost at most {parameters['budget']:g}"
        return (
            f"{text} Where the classes had clearly been tested at different rates, records were weighted to even that "
            f"out. We chose the cheapest set whose AUC was within {parameters['margin']:g} of the best set{budget}."
        )

    def describe_selection(self) -> str:
        if self.details.search == "exact":
            return self.describe_bias_correction()
        resample_count = self.parameters["bootstraps"]
        return f"The 95% intervals came from {resample_count:,} bootstrap resamples of those predictions."

    def describe_metrics(self) -> str:
        return (
            "We report the AUC (the mean of each class against the rest), accuracy, the Brier score, and the "
            "calibration intercept, slope and curve. The model gives a risk for each class, and no threshold was set."
        )
