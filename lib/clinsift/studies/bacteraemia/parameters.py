"""The bacteraemia study's parameters. Where the source is silent, the defaults follow caret's."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, PositiveFloat

from clinsift.protocols.parameters import RiskParameters, ValueList

Proportion = Annotated[float, Field(ge=0, le=1)]


class Parameters(RiskParameters):
    quick_defaults: ClassVar[dict[str, Any]] = {
        "repeats": 1,
        "trees": 150,
        "training_rows": 2000,
        "bootstraps": 500,
        "refits": 40,
    }

    data: str = Field("kdhtb_simulated", description=RiskParameters.model_fields["data"].description)
    events: int = Field(
        0, ge=0, description="Draw a cohort with this many events and keep the rest as truth; 0 analyses everyone."
    )
    fresh_patients: int = Field(
        10_000, ge=100, le=1_000_000, description="New patients that a simulator draws to measure the truth."
    )
    test_share: float = Field(0.25, ge=0.05, le=0.5, description="Share of patients in the published test set.")
    missing_limit: Proportion = Field(0.5, description="A variable missing more often than this is dropped.")
    redundancy_limit: Proportion = Field(
        0.85, description="A variable is dropped if three others explain this much of it."
    )
    alpha: float = Field(0.05, gt=0, le=1, description="The p value that admits a variable to the univariate set.")
    importance_threshold: float = Field(
        20, ge=0, le=100, description="Importance, from 0 to 100, that keeps a variable in model-specific selection."
    )
    neighbours: int = Field(5, ge=1, le=100, description="Neighbours in the published protocol's imputation.")
    pca_variance: float = Field(0.95, gt=0, le=1, description="Share of variance that PCA pre-processing keeps.")
    tree_complexities: ValueList[Proportion] = Field(
        (0.0, 0.02, 0.08), description="The pruned tree's grid of cp values."
    )
    trees: int = Field(500, ge=5, le=5000, description="Trees in each random forest.")
    forest_spreads: ValueList[Proportion] = Field(
        (0.0, 0.5, 1.0), description="The forest's grid of columns tried per split, from 0 (two) to 1 (all)."
    )
    boosting_depths: ValueList[Annotated[int, Field(ge=1, le=50)]] = Field(
        (1, 2, 3), description="Boosting's grid of splits per tree."
    )
    boosting_trees: ValueList[Annotated[int, Field(ge=1, le=10_000)]] = Field(
        (50, 100, 150), description="Boosting's grid of tree counts."
    )
    boosting_rate: float = Field(0.1, gt=0, le=1, description="Boosting's learning rate.")
    svm_costs: ValueList[PositiveFloat] = Field((0.25, 0.5, 1.0), description="The SVM's grid of costs.")
