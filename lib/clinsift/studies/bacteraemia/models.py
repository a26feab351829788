"""The source's 45 models, and its six-model ensemble."""

from collections.abc import Sequence

from clinsift.data.schema import Schema
from clinsift.models.preprocessing import PrincipalComponents
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.families import BoostingFamily, ForestFamily, LogisticFamily, SvmFamily, TreeFamily
from clinsift.selection.importance import ImportanceSelector
from clinsift.selection.lasso import LassoSelector
from clinsift.selection.stepwise import ForwardAicSelector
from clinsift.selection.univariate import UnivariateSelector
from clinsift.studies.bacteraemia.parameters import Parameters

# The sets that the source names in advance, by their key under `sets` in a schema.
SOURCE_SETS = {"prior_literature": "prior literature", "jacob": "Jacob's variables", "scores": "supervised scores"}
ENSEMBLE_LABEL = "Ensemble: logistic, forest and SVM on the univariate and LASSO sets"


def make_source_models(schema: Schema, parameters: Parameters) -> list[ModelSpec]:
    """Five families on each shared set, then five models with their own selection. Each named set adds five."""
    logistic, _, forest, boosting, svm = families = (
        LogisticFamily(),
        TreeFamily(parameters.tree_complexities),
        ForestFamily(parameters.trees, parameters.forest_spreads),
        BoostingFamily(parameters.boosting_depths, parameters.boosting_trees, parameters.boosting_rate),
        SvmFamily(parameters.svm_costs),
    )
    full = VariableSet("full", "full set", tuple(schema.list_predictors("candidate", "forced")))
    univariate = VariableSet("univariate", "univariate set", (), full, UnivariateSelector(parameters.alpha))
    components = PrincipalComponents(parameters.pca_variance)
    shared = [
        full,
        *(
            VariableSet(f"named {name}", get_set_label(schema, name), tuple(named.variables))
            for name, named in schema.sets.items()
        ),
        univariate,
        VariableSet("full pca", "PCA of the full set", parent_set=full, basis=components),
        VariableSet("univariate pca", "PCA of the univariate set", parent_set=univariate, basis=components),
        VariableSet("lasso", "LASSO set", parent_set=full, selector=LassoSelector()),
    ]
    threshold, stepwise = parameters.importance_threshold, ForwardAicSelector()
    by_forest = ImportanceSelector("forest", threshold, parameters.trees)
    by_boosting = ImportanceSelector("boosting", threshold, max(parameters.boosting_trees))
    specific = [
        (logistic, VariableSet("aic", "forward AIC from the full set", (), full, stepwise)),
        (logistic, VariableSet("univariate aic", "forward AIC from the univariate set", (), univariate, stepwise)),
        (forest, VariableSet("forest", "forest importance", (), full, by_forest)),
        (boosting, VariableSet("boosting", "boosting importance", (), full, by_boosting)),
        (svm, VariableSet("svm", "SVM importance", (), full, ImportanceSelector("auc", threshold))),
    ]
    pairs = [(family, variable_set) for variable_set in shared for family in families] + specific
    return [ModelSpec(family, variable_set) for family, variable_set in pairs]


def get_set_label(schema: Schema, name: str) -> str:
    return schema.sets[name].label or SOURCE_SETS.get(name, name)


def find_absent_sets(schema: Schema) -> list[str]:
    return [name for name in SOURCE_SETS if name not in schema.sets]


def select_ensemble_members(models: Sequence[ModelSpec]) -> list[ModelSpec]:
    models = [model for model in models if model.variable_set.name in ("univariate", "lasso")]
    return [model for model in models if isinstance(model.family, LogisticFamily | ForestFamily | SvmFamily)]
