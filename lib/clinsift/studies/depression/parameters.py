"""The depression study's parameters. Where the paper is silent, the defaults follow Weka's."""

from typing import Any, ClassVar, Literal

from pydantic import Field, PositiveFloat

from clinsift.protocols.parameters import RiskParameters


def _get_description(name: str) -> str | None:
    return RiskParameters.model_fields[name].description


class Parameters(RiskParameters):
    quick_defaults: ClassVar[dict[str, Any]] = {"trees": 50, "training_rows": 20_000, "bootstraps": 200, "refits": 20}

    data: str = Field("brfss_simulated", description=_get_description("data"))
    repeats: int = Field(1, ge=1, le=100, description=_get_description("repeats"))
    target_ppv: float = Field(0.5, gt=0, le=1, description=_get_description("target_ppv"))
    rows: int = Field(0, ge=0, le=5_000_000, description="Respondents that the simulator draws; 0 is its default.")
    exclude: str = Field("", description="Variables to add to the expert filter, separated by commas.")
    restore: str = Field("", description="Variables to take off the expert filter, separated by commas.")
    final_set: str = Field(
        "",
        description="The variables that the five algorithms get, separated by commas, or `consensus`. By default, the "
        "schema's set `final` if the data have all of it, and otherwise the consensus.",
    )
    final_size: int = Field(3, ge=1, le=50, description="Variables in a consensus.")
    population: Literal["answered", "everyone"] = Field(
        "answered", description="Who is modelled if the final set is named: those who answered all of it, or everyone."
    )
    shortlist: int = Field(10, ge=1, le=50, description="Variables that each ranking puts forward for the consensus.")
    cfs_patience: int = Field(5, ge=1, le=100, description="Steps with no gain that end CFS's best-first search.")
    pca_variance: float = Field(0.95, gt=0, le=1, description="Share of variance that the components must hold.")
    confidence: float = Field(0.25, gt=0, le=0.5, description="C4.5's pruning confidence. Lower prunes more.")
    min_leaf: int = Field(2, ge=1, description="Fewest people that two branches of a C4.5 split must each hold.")
    tree_depth: int = Field(4, ge=1, le=8, description="Depth of the shallow risk tree, and of the trees as drawn.")
    trees: int = Field(100, ge=5, le=5000, description="Trees in the random forest, and in gradient boosting.")
    adaboost_rounds: int = Field(10, ge=1, le=1000, description="Stumps in AdaBoost.M1.")
    perceptron_iterations: int = Field(200, ge=5, le=10_000, description="Most L-BFGS steps for the perceptron.")
    svm_cost: PositiveFloat = Field(1.0, description="The linear SVM's cost.")
