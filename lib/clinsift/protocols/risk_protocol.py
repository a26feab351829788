"""The validated protocol for a two-class outcome. Each study supplies its own candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats
from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.models.encoding import Sample, get_column_indices
from clinsift.models.preprocessing import Splines
from clinsift.models.risk_model import RiskModel
from clinsift.parallel import run_single_threaded, run_tasks
from clinsift.protocols.parameters import RiskParameters
from clinsift.selection.candidates import Candidate, ModelSpec, VariableSet
from clinsift.selection.families import LogisticFamily, RidgeFamily
from clinsift.selection.grid import CandidateGrid, FittedGrid, FoldPreprocessor
from clinsift.validation.bias_correction import Contest
from clinsift.validation.cut_off import CutOffRule, ThresholdMetrics
from clinsift.validation.engine import OutOfFold, derive_seed, make_rng
from clinsift.validation.evaluation import Resampling, evaluate
from clinsift.validation.interval import Interval
from clinsift.validation.nested import nested_auc
from clinsift.validation.performance import Performance, assess
from clinsift.validation.sample_size import SampleSize, riley_sample_size
from clinsift.validation.stability import RiskInstability, compute_risk_instability, nogueira_stability

# Instability is measured on a random sample of at most this many rows.
_MAX_INSTABILITY_ROWS = 3000
_BATCH_ROW_COUNT = 10_000
# A small cohort's folds hold few case-control pairs, and more repeats compare more of them.
SMALL_COHORT_REPEATS = 5


@dataclass(frozen=True)
class ReferenceComparison:
    """A candidate that was named in advance, and the winner's paired gain in AUC over it."""

    label: str
    auc: Interval
    winner_gain: Interval


@dataclass(frozen=True)
class ValidationResult:
    """`candidates` has a row for each: label, family, set, cv_auc, share_won, share_converged, eligible."""

    grid: CandidateGrid
    contest: Contest
    candidates: pd.DataFrame
    performance: Performance
    penalised: tuple[ReferenceComparison, ...]
    forced_only: ReferenceComparison | None
    nested_auc: float | None
    sample_size: SampleSize
    model: RiskModel
    predictions: OutOfFold | None = None

    @property
    def winner(self) -> Candidate:
        return self.grid.candidates[self.contest.winner]


@dataclass(frozen=True)
class StabilityResult:
    """`frequency` is variables × selection methods: the proportion of refits that selected each variable."""

    refit_count: int
    frequency: pd.DataFrame
    index: dict[str, Interval]
    risk_instability: RiskInstability


def check_binary_outcome(cohort: Cohort) -> None:
    if len(cohort.classes) != 2:
        raise InputError(
            f"This study needs an outcome with two classes, and the schema has {len(cohort.classes)}. "
            "Merge some: `--classes A+B,C` on the command line, or several codes under one class in a schema."
        )
    if cohort.event_count in (0, len(cohort)):
        raise InputError(f"The outcome has one class only: every row is {cohort.classes[cohort.outcome[0]]!r}.")
    if not cohort.schema.list_predictors("candidate", "forced"):
        raise InputError(
            "Every variable in the schema is excluded or unavailable, so there is nothing to predict from."
        )


def get_stated_prevalence(cohort: Cohort, parameters: RiskParameters) -> float | None:
    """Return the prevalence at which PPV is stated, or None for the cohort's prevalence."""
    if isinstance(parameters.prevalence, float):
        return parameters.prevalence
    return cohort.schema.outcome.prevalence if parameters.prevalence == "schema" else None


def make_reference_candidates(cohort: Cohort, penalised: ModelSpec | None = None) -> list[Candidate]:
    """Return penalised logistic models without and with splines, then a model of the forced variables, if any.

    If `penalised` is given, its candidates replace the first two.
    """
    predictors = tuple(cohort.schema.list_predictors("candidate", "forced"))
    linear = VariableSet("penalised", "all variables", predictors, is_screened=False)
    splines = VariableSet("splines", "all variables, with splines", predictors, basis=Splines(), is_screened=False)
    models = [penalised] if penalised else [ModelSpec(RidgeFamily(), linear), ModelSpec(RidgeFamily(), splines)]
    if cohort.schema.list_predictors("forced"):
        models.append(ModelSpec(LogisticFamily(), VariableSet("forced", "forced variables only")))
    return [candidate for model in models for candidate in model.make_candidates()]


def validate_grid(
    cohort: Cohort,
    grid: CandidateGrid,
    parameters: RiskParameters,
    sample: Sample | None = None,
    penalised: ModelSpec | None = None,
) -> ValidationResult:
    """Cross-validate the reference candidates and those of `grid`, select the winner, and refit it on all rows.

    For a large cohort, pass a packed `sample` and a cheaper `penalised` reference.
    """
    references = make_reference_candidates(cohort, penalised)
    penalised_count = len(references) - bool(cohort.schema.list_predictors("forced"))
    grid = grid.select_candidates([*references, *grid.candidates])
    sample, seed, jobs = sample or Sample.from_cohort(cohort), parameters.seed, parameters.jobs
    eligible = np.array([parameters.allow_stored_rows or not candidate.stores_rows for candidate in grid.candidates])

    is_small = np.bincount(sample.y, sample.design.subject_fractions).min().round(6) < parameters.nested_below
    resampling = Resampling.from_parameters(parameters)
    if is_small:
        resampling = replace(resampling, repeats=max(resampling.repeats, SMALL_COHORT_REPEATS))
    costs = np.where(eligible, 0, np.inf)
    evaluation = evaluate(grid.fit, sample, resampling, costs=costs, description="Validated folds")
    predictions, contest = evaluation.predictions, evaluation.contest
    nested = nested_auc(grid.fit, sample, eligible, parameters.folds, seed, jobs) if is_small else None
    contest = contest if nested is None else contest.average_with_nested(nested)
    rule = CutOffRule(parameters.target_ppv, parameters.min_flagged, get_stated_prevalence(cohort, parameters))

    winner = grid.candidates[contest.winner]
    fitted = run_single_threaded(grid.select_candidates([winner]).fit, sample, derive_seed(seed, "final"))
    performance = assess(predictions, contest, rule, jobs, run_single_threaded(_find_max_cut_off, fitted, sample, rule))
    cut_off = None if np.isnan(performance.cut_off.risk) else performance.cut_off.risk
    comparisons = [
        ReferenceComparison(label, contest.estimate_candidate_auc(index), contest.compute_paired_difference(index))
        for index, label in enumerate(reference.label for reference in references)
    ]
    parameter_count = len(get_column_indices(sample.columns, cohort.schema.list_predictors("candidate", "forced")))
    return ValidationResult(
        grid=grid,
        contest=contest,
        candidates=_tabulate_candidates(grid, contest, predictions, eligible),
        performance=performance,
        penalised=tuple(comparisons[:penalised_count]),
        forced_only=comparisons[-1] if len(comparisons) > penalised_count else None,
        nested_auc=nested,
        sample_size=riley_sample_size(parameter_count, float(sample.y.mean()), parameters.anticipated_auc),
        model=RiskModel.from_ensemble(winner.label, fitted.make_ensemble(winner), cohort, cut_off),
        predictions=predictions,
    )


def measure_stability(
    cohort: Cohort, validated: ValidationResult, parameters: RiskParameters, sample: Sample | None = None
) -> StabilityResult:
    """Rerun every selection method, and refit the final model, on bootstrap samples."""
    sample, seed = sample or Sample.from_cohort(cohort), parameters.seed
    models = (model for candidate in validated.grid.candidates for model, _ in candidate.model_settings)
    selector_sets = list(dict.fromkeys(model.variable_set for model in models if model.variable_set.selector))
    rows = np.sort(make_rng(seed, "watched").permutation(len(sample))[:_MAX_INSTABILITY_ROWS])
    winner_grid = validated.grid.select_candidates([validated.winner])
    refit = partial(_refit_replicate, winner_grid, sample, selector_sets, sample.get_matrix(rows), seed)
    refits = run_tasks(refit, range(parameters.refits), parameters.jobs, "Refitting")

    names = cohort.schema.list_predictors("candidate")
    masks = {
        variable_set.label: np.array([np.isin(names, selections[index]) for selections, _ in refits])
        for index, variable_set in enumerate(selector_sets if names else [])
    }
    frequency = pd.DataFrame({label: mask.mean(axis=0) for label, mask in masks.items()}, names)
    stability_indices = {label: nogueira_stability(mask) for label, mask in masks.items()}
    risk, cut_off = validated.model.pipeline.predict_risk(cohort.values.iloc[rows]), validated.performance.cut_off.risk
    refit_risks = np.array([risks for _, risks in refits])
    instability = compute_risk_instability(risk, refit_risks, sample.design.weights[rows], cut_off)
    return StabilityResult(parameters.refits, frequency, stability_indices, instability)


def _find_max_cut_off(fitted: FittedGrid, sample: Sample, rule: CutOffRule) -> float:
    """Bound the cut-off: one from the fold models could exceed every risk of the final model, and flag no row."""
    batches = (slice(start, start + _BATCH_ROW_COUNT) for start in range(0, len(sample), _BATCH_ROW_COUNT))
    risk = np.concatenate([fitted.predict(sample.get_matrix(rows))[0] for rows in batches])
    metrics = ThresholdMetrics(sample.y, risk, sample.design.weights)
    return metrics.find_max_cut_off(rule, sample.design.subject_fractions)


def _refit_replicate(
    grid: CandidateGrid, sample: Sample, variable_sets: Sequence[VariableSet], X: Floats, seed: int, index: int
) -> tuple[list[tuple[str, ...]], Floats]:
    """Return the variables that each set selects in bootstrap replicate `index`, and the refit's risks for `X`."""
    row_counts = sample.design.draw_bootstrap_counts(make_rng(seed, "refit rows", index))
    resampled = sample.take(np.repeat(np.arange(len(sample)), row_counts))
    preprocessor = FoldPreprocessor(grid, resampled, derive_seed(seed, "refit", index))
    return list(map(preprocessor.resolve_variables, variable_sets)), preprocessor.fit().predict(X)[0]


def _tabulate_candidates(
    grid: CandidateGrid, contest: Contest, predictions: OutOfFold, eligible: Bools
) -> pd.DataFrame:
    models = [candidate.model for candidate in grid.candidates]
    columns = {
        "label": [candidate.label for candidate in grid.candidates],
        "family": [model.family.label if model else "Ensemble" for model in models],
        "set": [model.variable_set.label if model else "" for model in models],
        "cv_auc": contest.cv_auc,
        "share_won": np.bincount(contest.winners, minlength=len(models)) / len(contest.winners),
        "share_converged": predictions.share_converged,
        "eligible": eligible,
    }
    return pd.DataFrame(columns)
