"""The cost study's parameters. The source's grid, weights and score are lost, so the defaults are this book's."""

import json
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from clinsift.models.softmax_boosting import Boosting
from clinsift.protocols.parameters import RunParameters, ValueList

Splits = Annotated[int, Field(ge=1, le=50)]
Rounds = Annotated[int, Field(ge=1, le=5000)]
# A mapping or list from a parameters file is kept as the text that the command line would take.
YamlText = Annotated[str, BeforeValidator(lambda value: json.dumps(value) if isinstance(value, dict | list) else value)]


class Parameters(RunParameters):
    quick_defaults: ClassVar[dict[str, Any]] = {
        "folds": 5,
        "repeats": 1,
        "boosted_sets": "frontier",
        "training_rows": 2500,
        "bootstraps": 500,
        "grid_splits": (1, 3),
    }

    data: str = Field("adni_simulated", description=RunParameters.model_fields["data"].description)
    scenarios: YamlText = Field(
        "",
        description="Named weightings of the cost criteria, as `{thrifty: {medical_cost: 4, invasiveness: 1}, ...}`. "
        "By default: equal weights, then each of the first two criteria stressed.",
    )
    weights: YamlText = Field(
        "", description="The first scenario's weights, as `medical_cost=2,invasiveness=1`. One left out weighs 0."
    )
    stress: float = Field(8, gt=0, description="The weight of a stressed criterion, against 1 for each other.")
    budget: Annotated[float, Field(ge=0)] | Literal["none"] = Field(
        "none", description="The most that a set may cost for one person, in weighted cost."
    )
    target_accuracy: float = Field(0.75, gt=0, le=1, description="The accuracy that the cheapest set is to reach.")
    margin: float = Field(0.02, ge=0, le=0.5, description="The loss of AUC that is acceptable for a lower cost.")
    cost_penalty: float = Field(
        0.5, ge=0, description="The accuracy that the stepwise score takes off for buying every category."
    )
    cost_spread: float = Field(0.3, ge=0, le=3, description="Standard deviation of each resampled cost's logarithm.")
    folds: int = Field(10, ge=2, le=100, description="Folds of cross-validation, in both protocols.")
    repeats: int = Field(2, ge=1, le=100, description="Times that the validated cross-validation is repeated.")
    boosted_sets: Literal["all", "frontier", "none"] = Field(
        "all", description="The sets that get a boosted model too: `frontier` is those on each training fold's own."
    )
    training_rows: int = Field(
        0, ge=0, description="About the most rows that one fit uses, sparing rare classes; 0 is no limit."
    )
    bootstraps: int = Field(1000, ge=20, le=20_000, description="Bootstrap draws behind each interval.")
    ridge_penalties: ValueList[Annotated[float, Field(ge=0.001)]] = Field(
        (0.03, 0.1, 0.3, 1.0, 3.0),
        description="Ridge penalties, as multiples of a category's width. Each takes one in each training fold.",
    )
    exact_up_to: int = Field(10, ge=1, le=12, description="Most categories for which every set is scored.")
    search_width: int = Field(24, ge=1, le=1000, description="Past that, the categories that a search shortlists.")
    search_steps: int = Field(12, ge=1, le=1000, description="Past that, the most categories that a search adds.")
    test_share: float = Field(0.2, ge=0.05, le=0.5, description="Share of people in the published test set.")
    neighbours: int = Field(5, ge=1, le=100, description="Neighbours in the published protocol's imputation.")
    grid_splits: ValueList[Splits] = Field((1, 3, 7), description="Splits per tree tried in tuning each category.")
    grid_rounds: ValueList[Rounds] = Field((25, 50, 100), description="Rounds of boosting tried in that tuning.")
    boosting_splits: Splits = Field(3, description="Splits per tree in the boosted model of a set.")
    boosting_rounds: Rounds = Field(100, description="Rounds in the boosted model of a set.")
    boosting_rate: float = Field(0.1, gt=0, le=1, description="Boosting's learning rate.")
    fresh_patients: int = Field(
        3000, ge=100, le=100_000, description="New patients that the simulator draws to measure the truth."
    )

    @property
    def max_cost(self) -> float:
        return float("inf") if self.budget == "none" else self.budget

    @property
    def boosting_settings(self) -> Boosting:
        return Boosting(self.boosting_rounds, self.boosting_splits, self.boosting_rate)
