"""The paper's five algorithms, and the other estimators that both protocols share."""

from clinsift.data.schema import Schema
from clinsift.models.mean_imputer import MeanImputer
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.cfs import CfsSelector
from clinsift.selection.families import ForestFamily, ModelFamily, SvmFamily
from clinsift.selection.grid import CandidateGrid
from clinsift.selection.mining_families import AdaBoostFamily, C45Family, PerceptronFamily, RiskTreeFamily
from clinsift.studies.depression.parameters import Parameters


def make_published_families(parameters: Parameters) -> list[ModelFamily]:
    """List the paper's five algorithms. C4.5, which the paper chose, is first."""
    return [
        C45Family(parameters.confidence, parameters.min_leaf),
        ForestFamily(parameters.trees),
        PerceptronFamily(parameters.perceptron_iterations),
        AdaBoostFamily(parameters.adaboost_rounds),
        SvmFamily((parameters.svm_cost,)),
    ]


def make_final_set_grid(schema: Schema, final_set: tuple[str, ...], families: list[ModelFamily]) -> CandidateGrid:
    """Make a grid with one candidate from each of `families`, on the variables in `final_set`."""
    models = (ModelSpec(family, VariableSet("final", "final set", final_set)) for family in families)
    return CandidateGrid(schema, tuple(model.make_candidates()[0] for model in models), MeanImputer())


def make_risk_tree_family(parameters: Parameters) -> RiskTreeFamily:
    return RiskTreeFamily(min_leaf=parameters.min_leaf, max_depth=parameters.tree_depth)


def make_cfs_selector(parameters: Parameters, as_published: bool) -> CfsSelector:
    return CfsSelector(parameters.cfs_patience, like_weka=as_published)
