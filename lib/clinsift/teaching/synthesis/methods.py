"""Each study's variable selection method, applied to one training set."""

import numpy as np

from clinsift._typing import Bools, Floats
from clinsift.data.cohort import Cohort
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer
from clinsift.selection.candidates import VariableSet
from clinsift.selection.cfs import CfsSelector
from clinsift.selection.frontier import recommend
from clinsift.selection.grid import CandidateGrid, FoldPreprocessor
from clinsift.selection.importance import ImportanceSelector
from clinsift.selection.lasso import LassoSelector
from clinsift.selection.stepwise import ForwardAicSelector
from clinsift.selection.univariate import UnivariateSelector
from clinsift.selection.variable_groups import VariableGroups
from clinsift.studies import alzheimer, groc
from clinsift.studies.alzheimer.algorithms import forward_sets
from clinsift.studies.alzheimer.algorithms.set_models import InnerFoldScorer, SetLearner
from clinsift.studies.groc.algorithms.item_sweep import sweep_items
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial
from clinsift.teaching.synthesis.parameters import Parameters
from clinsift.validation.engine import make_rng

ALL_VARIABLES, UNIVARIATE, LASSO, STEPWISE = "Everything", "Univariate filter", "LASSO", "Forward AIC"
FOREST, RANKS, CFS = "Forest importance", "Rank aggregation", "CFS"
GREEDY, FRONTIER = "Cost-aware greedy", "Cost frontier"
METHODS = ALL_VARIABLES, UNIVARIATE, LASSO, STEPWISE, FOREST, RANKS, CFS, GREEDY, FRONTIER

type Selections = dict[str, tuple[str, ...]]  # the selected variables, by method


def run_selection_methods(training: Cohort, parameters: Parameters, seed: int) -> Selections:
    """Return the variables that each method selects, at the default threshold of its study."""
    schema, sample = training.schema, Sample.from_cohort(training)
    full_set = VariableSet(ALL_VARIABLES, ALL_VARIABLES, tuple(schema.list_predictors("candidate", "forced")))
    selectors = {
        UNIVARIATE: UnivariateSelector(),
        LASSO: LassoSelector(),
        STEPWISE: ForwardAicSelector(most_steps=parameters.aic_steps),
        FOREST: ImportanceSelector("forest", trees=parameters.trees),
        CFS: CfsSelector(like_weka=False),
    }
    sets = {ALL_VARIABLES: full_set}
    for method, selector in selectors.items():
        sets[method] = VariableSet(method, method, parent_set=full_set, selector=selector)
    selected = {RANKS: _select_by_rank(training, parameters, seed)}
    selected |= _select_by_cost(training, sample, parameters, seed)
    sets |= {method: VariableSet(method, method, tuple(variables)) for method, variables in selected.items()}
    preprocessor = FoldPreprocessor(CandidateGrid(schema, (), MedianImputer()), sample, seed)
    return {name: preprocessor.resolve_variables(sets[name]) for name in METHODS}


def _select_by_rank(training: Cohort, parameters: Parameters, seed: int) -> list[str]:
    """Select by the survey study's mean rank, excluding its neural network."""
    survey, schema = groc.Parameters.parse({"profile": parameters.profile}), training.schema
    items = [name for name in schema.list_predictors("candidate", "forced") if not schema.variables[name].is_fitted]
    class_rows = [np.flatnonzero(training.outcome == label) for label in (0, 1)]
    class_size, rng = min(survey.subsample, *map(len, class_rows)), make_rng(seed, "trials")
    trials = [Trial.from_class_rows(class_rows, class_size, survey.tuning_folds, rng) for _ in range(parameters.trials)]
    answers = GrocAnswers.from_table(training.values[items])
    sweep = sweep_items(answers, trials, survey.tuning_grid, seed, include_network=False)
    return list(sweep.mean_rank.index[: min(survey.top, len(items) // 2)])


def _select_by_cost(training: Cohort, sample: Sample, parameters: Parameters, seed: int) -> dict[str, list[str]]:
    """Run both cost-aware searches on one inner cross-validation, with equal weights on the cost criteria."""
    study, groups = alzheimer.Parameters(), VariableGroups.from_schema(training.schema)
    learner = SetLearner(training.schema, groups, study.ridge_penalties, study.boosting_settings)
    compute_auc = forward_sets.memoize_scorer(InnerFoldScorer(learner, sample, seed).compute_auc, {})
    cost_matrix, weights = groups.cost_matrix, np.ones(len(groups.cost_matrix.criteria))
    width, max_steps, singletons = parameters.search_width, parameters.search_steps, groups.singleton_sets

    def compute_cost(sets: Bools) -> Floats:
        return np.where(sets.any(axis=1), cost_matrix.compute_cost(sets, weights), np.inf)

    shortlist = forward_sets.select_shortlist(compute_auc(singletons) - 0.5, compute_cost(singletons), width)
    path = forward_sets.compute_greedy_path(compute_auc, cost_matrix, weights, study.cost_penalty, shortlist, max_steps)
    sets = forward_sets.run_bounded_search(compute_auc, cost_matrix, weights, width, max_steps)
    recommended = sets[recommend(compute_cost(sets), compute_auc(sets), np.inf, parameters.margin)]
    return {GREEDY: groups.get_variables(path.sets[path.best_step]), FRONTIER: groups.get_variables(recommended)}
