"""The source's modelling, faithfully, flaws included.

Variable sets are derived before cross-validation, and the best model and the cut-off are selected on the test set.
"""

from dataclasses import astuple, dataclass, replace

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import NeighbourImputer
from clinsift.models.risk_model import FittedEnsemble
from clinsift.parallel import run_single_threaded
from clinsift.privacy.aggregation import coarsen_thresholds
from clinsift.privacy.policy import DisclosurePolicy, get_policy
from clinsift.protocols.risk_protocol import get_stated_prevalence
from clinsift.selection.candidates import Candidate, ModelSpec, VariableSet, make_ensemble_candidate
from clinsift.selection.families import ForestFamily
from clinsift.selection.grid import CandidateGrid, FoldPreprocessor
from clinsift.studies.bacteraemia.exploration import BacteraemiaExploration
from clinsift.studies.bacteraemia.models import ENSEMBLE_LABEL, make_source_models, select_ensemble_members
from clinsift.studies.bacteraemia.parameters import Parameters
from clinsift.studies.bacteraemia.patients import BacteraemiaPatients
from clinsift.validation.auc import delong
from clinsift.validation.cut_off import ClassificationRates, CutOffRule, ThresholdMetrics
from clinsift.validation.engine import OutOfFold, cross_validate, derive_seed, make_folds
from clinsift.validation.interval import Interval
from clinsift.validation.metrics import Accuracy, Auc

PARSIMONY_SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30)
# The source states no minimum. Without one, a single patient would give a PPV of 100%.
MIN_FLAGGED_IN_TEST = 5


@dataclass(frozen=True)
class EnsembleCutOff:
    """The ensemble's cut-off, chosen and scored on the test set. `curve` has a row for every possible one.

    In private data the curve is coarse, and `is_masked` is whether masking changed the rates.
    """

    risk: float
    meets_target: bool
    prevalence: float
    rates: ClassificationRates
    curve: pd.DataFrame
    is_masked: bool


@dataclass(frozen=True)
class BacteraemiaReplicationResult:
    """`table` has a row for each model and then the ensemble, and `test_risks` the same rows × test patients."""

    variable_sets: dict[str, tuple[str, ...]]
    table: pd.DataFrame
    test_y: Ints
    test_risks: Floats
    ensemble_member_indices: list[int]
    auc_by_variable_count: pd.Series
    winner_index: int
    winner_model: FittedEnsemble
    ensemble_model: FittedEnsemble
    cut_off: EnsembleCutOff
    policy: DisclosurePolicy

    @property
    def model_table(self) -> pd.DataFrame:
        return self.table.iloc[:-1]

    @property
    def auc(self) -> Interval:
        return self.get_test_auc(self.winner_index)

    @property
    def accuracy(self) -> float:
        accuracy = Accuracy().score_rows(self.test_y, self.test_risks[self.winner_index]).mean()
        return self.policy.mask_proportion(float(accuracy), len(self.test_y))

    def get_test_auc(self, row: int) -> Interval:
        return Interval(*self.table[["test_auc", "low", "high"]].iloc[row])


@dataclass(frozen=True)
class BacteraemiaPlan:
    """The models with their variables fixed, and forests on ever fewer of the most important variables."""

    grid: CandidateGrid
    training_sample: Sample
    models: list[ModelSpec]
    reduced_forests: list[ModelSpec]


def run_published(
    patients: BacteraemiaPatients, exploration: BacteraemiaExploration, parameters: Parameters
) -> BacteraemiaReplicationResult:
    plan, policy = make_plan(patients, exploration, parameters), get_policy(patients.cohort)
    models, model_count = [*plan.models, *plan.reduced_forests], len(plan.models)
    tuned = tune_models(models, cross_validate_models(plan, models, parameters))
    members = [plan.models.index(model) for model in select_ensemble_members(plan.models)]
    candidates = [result.candidate for result in tuned[:model_count]]
    candidates.append(make_ensemble_candidate(ENSEMBLE_LABEL, [candidates[index] for index in members]))
    grid, seed = plan.grid.select_candidates(candidates), derive_seed(parameters.seed, "published")
    fitted = run_single_threaded(grid.fit, plan.training_sample, seed)
    ensemble = fitted.make_ensemble(candidates[-1])

    test = exploration.sample.take(patients.split.test_indices)
    test_risks = fitted.predict(test.X)
    rows = [
        {
            "label": model.label,
            "family": model.family.label,
            "set": model.variable_set.label,
            "variables": len(fitted.prepared_sets[model.variable_set].variables),
            "setting": model.family.setting_labels[result.candidate.model_settings[0][1]],
            "cv_auc": result.cv_auc,
            "share_converged": result.converged_proportion,
        }
        for model, result in zip(plan.models, tuned, strict=False)
    ]
    rows.append({"label": ENSEMBLE_LABEL, "family": "Ensemble", "variables": len(ensemble.variables)})
    table = pd.DataFrame(rows).assign(converged=fitted.converged)
    table[["test_auc", "low", "high"]] = [astuple(delong(test.y, risks)) for risks in test_risks]
    winner = int(table["test_auc"].round(12).argmax())
    sizes = [len(model.variable_set.variables) for model in plan.reduced_forests]
    rule = CutOffRule(parameters.target_ppv, MIN_FLAGGED_IN_TEST, get_stated_prevalence(patients.cohort, parameters))
    return BacteraemiaReplicationResult(
        variable_sets={key.label: entry.variables for key, entry in fitted.prepared_sets.items() if not key.basis},
        table=table,
        test_y=test.y,
        test_risks=test_risks,
        ensemble_member_indices=members,
        auc_by_variable_count=pd.Series([result.cv_auc for result in tuned[model_count:]], sizes),
        winner_index=winner,
        winner_model=fitted.make_ensemble(candidates[winner]),
        ensemble_model=ensemble,
        cut_off=_select_ensemble_cut_off(test.y, test_risks[-1], rule, policy),
        policy=policy,
    )


def make_plan(
    patients: BacteraemiaPatients, exploration: BacteraemiaExploration, parameters: Parameters
) -> BacteraemiaPlan:
    """Derive every variable set once, on the whole training set."""
    # A post hoc exclusion leaves its own variable constant.
    training_values = exploration.values.iloc[patients.split.train_indices]
    constant = [name for name in exploration.full_set if training_values[name].nunique() < 2]
    excluded = {entry.variable for entry in exploration.dropped_variables}
    if constant != exploration.full_set:
        excluded.update(constant)
    schema = patients.cohort.schema.update_variables(excluded, exclude="Screened out")
    imputer = NeighbourImputer(parameters.neighbours)
    grid = CandidateGrid(schema, (), imputer, formulas=exploration.formulas, training_rows=parameters.training_rows)
    train, seed = exploration.sample.take(patients.split.train_indices), derive_seed(parameters.seed, "sets")
    models = make_source_models(schema, parameters)
    sets = {model.variable_set.name: model.variable_set for model in models}

    # The univariate set is read off Table 1, which was made before the post hoc exclusions.
    significant = tuple(row.variable for row in exploration.table_one if row.p_value < parameters.alpha)
    preprocessor = FoldPreprocessor(grid, train, seed, variable_overrides={sets["univariate"]: significant})
    fixed = {
        key: VariableSet(key.name, key.label, preprocessor.resolve_variables(key), basis=key.basis)
        for key in sets.values()
    }
    full = preprocessor.resolve_variables(sets["full"])
    ranked = [full[index] for index in np.argsort(-preprocessor.selectors[sets["forest"]].importances_, kind="stable")]
    sizes = [*(size for size in PARSIMONY_SIZES if size < len(ranked)), len(ranked)]
    top_sets = (VariableSet(f"top {size}", f"top {size}", tuple(ranked[:size])) for size in sizes)
    forests = [ModelSpec(ForestFamily(parameters.trees), variable_set) for variable_set in top_sets]
    models = [replace(model, variable_set=fixed[model.variable_set]) for model in models]
    return BacteraemiaPlan(grid, train, models, forests)


def cross_validate_models(plan: BacteraemiaPlan, models: list[ModelSpec], parameters: Parameters) -> OutOfFold:
    grid = plan.grid.select_candidates([candidate for model in models for candidate in model.make_candidates()])
    seed = derive_seed(parameters.seed, "tuning")
    folds = make_folds(plan.training_sample, parameters.folds, parameters.repeats, seed)
    return cross_validate(grid.fit, plan.training_sample, folds, seed, parameters.jobs, "Published folds")


@dataclass(frozen=True)
class TunedCandidate:
    candidate: Candidate
    cv_auc: float
    converged_proportion: float


def tune_models(models: list[ModelSpec], predictions: OutOfFold) -> list[TunedCandidate]:
    scores = zip(Auc().score_candidates(predictions).tolist(), predictions.share_converged.tolist(), strict=True)
    options = ([TunedCandidate(candidate, *next(scores)) for candidate in model.make_candidates()] for model in models)
    return [max(results, key=lambda result: result.cv_auc) for results in options]


def mask_rates(
    sensitivity: float, specificity: float, y: Ints, prevalence: float | None, policy: DisclosurePolicy
) -> ClassificationRates:
    """Compute all the rates of one cut-off from its masked `sensitivity` and `specificity` in `y`."""
    sizes = np.bincount(y, minlength=2)
    correct = policy.mask_proportion(np.array([specificity, sensitivity]), sizes) * sizes
    counts = np.concatenate([correct, sizes - correct])
    cells = ThresholdMetrics(np.array([0, 1, 0, 1]), np.array([0.0, 1, 1, 0]), counts)
    return cells.compute_rates(np.ones(1), prevalence)


def _select_ensemble_cut_off(y: Ints, risk: Floats, rule: CutOffRule, policy: DisclosurePolicy) -> EnsembleCutOff:
    metrics = ThresholdMetrics(y, risk, np.ones(len(y)))
    cut_off, meets_target = metrics.select_cut_off(rule, np.ones(len(y)))
    thresholds = np.unique(risk[risk <= metrics.sorted_risks[min(rule.min_flagged, len(y)) - 1]])
    thresholds = coarsen_thresholds(y, risk, thresholds, policy)
    rates = metrics.compute_rates(thresholds, rule.prevalence)
    curve = pd.DataFrame({"ppv": rates.ppv, "sensitivity": rates.sensitivity, "flagged": rates.flagged}, thresholds)
    exact = reported = metrics.compute_rates(np.array([cut_off]), rule.prevalence)
    if policy.is_private:
        reported = mask_rates(exact.sensitivity[0], exact.specificity[0], y, rule.prevalence, policy)
    is_masked = not np.allclose([reported.sensitivity, reported.specificity], [exact.sensitivity, exact.specificity])
    return EnsembleCutOff(cut_off, meets_target, rule.prevalence or float(y.mean()), reported, curve, is_masked)
