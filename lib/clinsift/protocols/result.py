"""The typed result that a study returns, from which results.json is written."""

from dataclasses import asdict, dataclass
from typing import Any

from clinsift.data.cohort import Cohort
from clinsift.models.risk_model import RiskModel
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.risk_protocol import ReferenceComparison, StabilityResult, ValidationResult
from clinsift.validation.interval import Interval

# Metadata of a dataclass field whose key is left out of results.json when its value is None.
OMIT_IF_NONE = {"omit_if_none": True}


@dataclass(frozen=True)
class Result[Details = Any]:
    """The contents of `results.json`, and the final model.

    `details` is the study's own dataclass, whose fields are stored in order. Shared code reads those that
    `SavedDetails` declares, so a study that uses one of those names must use its type too.
    """

    study: str
    cohort: Cohort
    parameters: RunParameters
    as_published: dict[str, Any]
    validated: dict[str, Interval]
    baseline: dict[str, float]
    selected: list[str]
    details: Details
    model: RiskModel | None = None


@dataclass(frozen=True)
class RiskDetails:
    """The details that the validated protocol gives for a two-class outcome."""

    winner: str
    winner_uncorrected_auc: float
    winner_calibration: dict[str, Interval]
    candidates: int
    nested_cv_auc: float | None
    penalised: tuple[ReferenceComparison, ...]
    forced_only: ReferenceComparison | None
    cut_off: dict[str, float | bool | None]
    sample_size: dict[str, int]
    stability: dict[str, Interval]
    selection_frequency: dict[Any, dict[str, float]]  # by variable set, then by variable
    risk_instability: dict[str, float]


def make_binary_result[Details](
    study: str,
    cohort: Cohort,
    parameters: RunParameters,
    as_published: dict[str, Any],
    validated: ValidationResult,
    details: Details,
) -> Result[Details]:
    performance, cut_off, model = validated.performance, validated.performance.cut_off, validated.model
    metrics = {
        "auc": performance.auc,
        "accuracy": performance.accuracy,
        "brier": performance.brier,
        "calibration_slope": performance.calibration.slope,
        "calibration_intercept": performance.calibration.intercept,
        "ppv": cut_off.ppv,
        "npv": cut_off.npv,
        "sensitivity": cut_off.sensitivity,
        "specificity": cut_off.specificity,
        "share_flagged": cut_off.flagged,
    }
    baseline = asdict(performance.baseline)
    return Result(study, cohort, parameters, as_published, metrics, baseline, model.pipeline.variables, details, model)


def make_risk_details(validated: ValidationResult, stability: StabilityResult) -> RiskDetails:
    cut_off, calibration = validated.performance.cut_off, validated.performance.winner_calibration
    size, instability = validated.sample_size, stability.risk_instability
    mean_change, reclassified = instability.mean_change, instability.reclassified_proportion
    return RiskDetails(
        winner=validated.winner.label,
        winner_uncorrected_auc=validated.contest.cv_auc[validated.contest.winner],
        winner_calibration={"slope": calibration.slope, "intercept": calibration.intercept},
        candidates=len(validated.candidates),
        nested_cv_auc=validated.nested_auc,
        penalised=validated.penalised,
        forced_only=validated.forced_only,
        cut_off={
            "risk": cut_off.risk,
            "prevalence": cut_off.prevalence,
            "target_ppv": cut_off.rule.target_ppv,
            "meets_target_where_chosen": cut_off.meets_target,
        },
        sample_size={"parameters": size.parameters, "minimum": size.minimum},
        stability=stability.index,
        selection_frequency=stability.frequency.to_dict(),
        risk_instability={"mean_change": mean_change, "share_reclassified": reclassified},
    )
