"""The winner's performance in subgroups, and at sites that were excluded from training."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.odds_ratios import discretize_variable
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.respondents import get_set_variables
from clinsift.studies.depression.validated import DepressionValidationResult
from clinsift.validation.engine import OutOfFold, cross_validate, derive_seed
from clinsift.validation.subgroups import SubgroupScore, SubgroupScorer, score_groups

# A subgroup with fewer rows than this in either class is counted but not scored.
MIN_SUBGROUP_CLASS_SIZE = 10
# Sites have a higher minimum, because dozens of imprecise estimates would make the chart unreadable.
MIN_SITE_CLASS_SIZE = 40


@dataclass(frozen=True)
class SubgroupPerformance:
    variable: str
    level: str
    subject_count: int
    event_count: int
    score: SubgroupScore | None


@dataclass(frozen=True)
class SitePerformance:
    """The same rows, scored by models that were trained with their site (internal) and without it (external)."""

    label: str
    internal_score: SubgroupScore
    external_score: SubgroupScore


@dataclass(frozen=True)
class LeaveSiteOutResult:
    """`overall` pools the folds. `sites` are those with `MIN_SITE_CLASS_SIZE` rows in each class."""

    variable: str
    site_count: int
    fold_count: int
    overall: SitePerformance
    sites: list[SitePerformance]


def score_subgroups(
    cohort: Cohort, validation: DepressionValidationResult, parameters: Parameters
) -> list[SubgroupPerformance]:
    """Score the winner's out-of-fold risks in each subgroup, at the overall cut-off."""
    validated, predictions = validation.validated, validation.predictions
    winner, cut_off = validated.contest.winner, validated.performance.cut_off.risk
    subgroups: list[tuple[str, str, int, int]] = []
    scorers = {}
    for name in get_set_variables(cohort.schema, "subgroups"):
        codes, labels = discretize_variable(cohort, name)
        for code, label in enumerate(labels):
            rows = np.flatnonzero(codes == code)
            if _has_class_size(cohort, rows):
                scorers[len(subgroups)] = SubgroupScorer(predictions, winner, rows, cut_off)
            subgroups.append((name, label, len(rows), int(cohort.outcome[rows].sum())))
    scores = score_groups(list(scorers.values()), predictions, parameters.bootstraps, parameters.seed, parameters.jobs)
    score_by_index = dict(zip(scorers, scores, strict=True))
    return [SubgroupPerformance(*subgroup, score_by_index.get(index)) for index, subgroup in enumerate(subgroups)]


def cross_validate_by_site(
    cohort: Cohort, validation: DepressionValidationResult, parameters: Parameters
) -> LeaveSiteOutResult | None:
    """Refit the winner without each site or, if there are more sites than folds, without each group of sites.

    Return None if the schema has no `place` set, or there are too few sites to train on some and test on others.
    """
    if not (site_names := get_set_variables(cohort.schema, "place")):
        return None
    codes, labels = discretize_variable(cohort, site_names[0])
    folds = assign_site_folds(codes, cohort.design.units, parameters.folds)
    if not all(_has_class_size(cohort, np.flatnonzero(folds != fold)) for fold in np.unique(folds)):
        return None
    validated, internal, seed = validation.validated, validation.predictions, derive_seed(parameters.seed, "places")
    fit = validated.grid.select_candidates([validated.winner]).fit
    external = cross_validate(fit, validation.sample, folds[None], seed, parameters.jobs, "Places left out")
    # Both are scored on the same pairs of rows: those that share a fold in both cross-validations.
    risks = np.stack(np.broadcast_arrays(internal.risks[:, validated.contest.winner], external.risks[:, 0]), axis=1)
    paired = OutOfFold(risks, folds * parameters.folds + internal.folds, internal.y, internal.design, np.ones(2))

    sites = [("All", np.arange(len(cohort)))]
    for code, label in enumerate(labels):
        if _has_class_size(cohort, rows := np.flatnonzero(codes == code), MIN_SITE_CLASS_SIZE):
            sites.append((label, rows))
    cut_off = validated.performance.cut_off.risk
    scorers = [SubgroupScorer(paired, candidate, rows, cut_off) for _, rows in sites for candidate in (0, 1)]
    scores = score_groups(scorers, paired, parameters.bootstraps, parameters.seed, parameters.jobs)
    overall, *by_site = map(SitePerformance, (label for label, _ in sites), scores[::2], scores[1::2], strict=True)
    return LeaveSiteOutResult(site_names[0], len(labels), len(np.unique(folds)), overall, by_site)


def assign_site_folds(site_codes: Ints, units: Ints, max_fold_count: int) -> Ints:
    """Assign sites to folds round-robin, largest first. A subject or cluster takes the site of its first row."""
    _, first_row, unit = np.unique(units, return_index=True, return_inverse=True)
    _, site, sizes = np.unique(site_codes[first_row][unit], return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[site] % max_fold_count


def _has_class_size(cohort: Cohort, rows: Ints, min_size: int = MIN_SUBGROUP_CLASS_SIZE) -> bool:
    return bool(np.bincount(cohort.outcome[rows], minlength=2).min() >= min_size)
