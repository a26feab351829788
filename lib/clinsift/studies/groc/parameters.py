"""The survey study's parameters. The paper does not give its grids, so those are this book's."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, PositiveFloat

from clinsift.protocols.parameters import RiskParameters, ValueList
from clinsift.studies.groc.algorithms.trials import TuningGrid

Count = Annotated[int, Field(ge=1, le=1000)]


class Parameters(RiskParameters):
    quick_defaults: ClassVar[dict[str, Any]] = {
        "folds": 5,
        "repeats": 1,
        "training_rows": 3000,
        "bootstraps": 300,
        "refits": 40,
        "trials": 2,
        "tuning_folds": 3,
        "svm_costs": (0.001, 0.01, 0.1),
        "learning_rates": (0.005, 0.05),
    }

    data: str = Field("mylymedata_simulated", description=RiskParameters.model_fields["data"].description)
    refits: int = Field(200, ge=2, le=2000, description="Half-samples behind the interval of each rank.")
    subsample: int = Field(
        819, ge=15, le=20_000, description="People of each class in a published trial, or all of the smaller class."
    )
    trials: int = Field(10, ge=1, le=100, description="Times that the published subsample and split are drawn.")
    tuning_folds: int = Field(5, ge=2, le=10, description="Folds that tune each published model.")
    svm_costs: ValueList[PositiveFloat] = Field((0.0001, 0.001, 0.01, 0.1, 1.0), description="The SVM's grid of costs.")
    neighbours: ValueList[Count] = Field((5, 11, 21, 41, 81), description="KNN's grid of k.")
    tree_depths: ValueList[Count] = Field((2, 3, 4, 6, 8), description="The entropy tree's grid of depths.")
    learning_rates: ValueList[Annotated[float, Field(gt=0, le=1)]] = Field(
        (0.002, 0.005, 0.01, 0.02, 0.05), description="The network's grid of learning rates."
    )
    epochs: Count = Field(35, description="Full-batch steps that train a network.")
    top: Count = Field(30, description="Items in the top set, or half of all items if that is fewer.")
    topics: int = Field(3, ge=1, le=6, description="Topics that SSNMF and supervised PCA extract.")
    label_weight: float = Field(10.0, ge=0, description="SSNMF's weight on reconstructing the class.")
    chart_item: str = Field("", description="The item charted by class; by default the best one that all are asked.")
    restating_auc: float = Field(
        0.9, gt=0.5, le=1, description="An item with this AUC among those who answer it is said to restate the outcome."
    )
    tolerance: float = Field(0.01, ge=0, lt=0.5, description="AUC that the short form may lose against all items.")
    simulated_cohorts: int = Field(
        20, ge=0, le=1000, description="Cohorts on which both rankings meet a simulator's planted truth."
    )

    @property
    def tuning_grid(self) -> TuningGrid:
        return TuningGrid(self.svm_costs, self.neighbours, self.tree_depths, self.learning_rates, self.epochs)
