"""The parameters of the comparison of selection methods."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from clinsift.protocols.parameters import RunParameters


class Parameters(RunParameters):
    quick_defaults: ClassVar[dict[str, Any]] = {
        "people": 800,
        "folds": 5,
        "bootstraps": 300,
        "trees": 100,
        "trials": 2,
        "aic_steps": 15,
        "search_width": 10,
        "search_steps": 8,
    }

    data: str = Field("", description="Named data sets, separated by commas. By default, all that are at hand.")
    model: Literal["logistic", "boosting"] = Field(
        "logistic", description="The model that every selection is given to."
    )
    people: int = Field(2000, ge=100, description="Most people from one cohort. A larger one is sampled at random.")
    folds: int = Field(10, ge=2, le=20, description="Folds of cross-validation, which all methods share.")
    repeats: int = Field(1, ge=1, le=20, description="Times that cross-validation is repeated.")
    bootstraps: int = Field(1000, ge=20, le=20_000, description="Draws behind each interval.")
    trees: int = Field(500, ge=5, le=5000, description="Trees in the forest that measures importance.")
    trials: int = Field(10, ge=1, le=100, description="Balanced subsamples behind the aggregated ranking.")
    aic_steps: int = Field(30, ge=1, description="Most variables that forward selection by AIC adds.")
    search_width: int = Field(24, ge=1, le=100, description="Most categories that a cost-aware search shortlists.")
    search_steps: int = Field(12, ge=1, le=100, description="Most categories that a cost-aware search adds.")
    margin: float = Field(0.02, ge=0, le=0.5, description="The loss of AUC that is acceptable for a smaller set.")
