"""External validation of a saved or published model in another cohort."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.data.yaml_io import validate_document
from clinsift.models._saved.case_mix import CaseMix
from clinsift.models._saved.loading import get_run_directory, load_any_model
from clinsift.models._saved.prediction_model import PredictionModel, TableSource
from clinsift.models._saved.published_model import PublishedModel
from clinsift.protocols.stored_results import DevelopmentSummary
from clinsift.scoring.external_cohort import ScoredCohort, score_cohort
from clinsift.scoring.external_options import CohortOptions
from clinsift.validation.external import DesignBasedEvaluator, EventPerformance, compute_unclipped_log_odds
from clinsift.validation.external_size import ValidationSampleSize, compute_validation_sample_size
from clinsift.validation.interval import Interval

_EVENT_METRICS = ("auc", "brier", "observed_to_expected", "calibration_intercept", "calibration_slope")


class Parameters(CohortOptions):
    model: str
    data: str
    out: str = ""

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        options = {name: value for name, value in values.items() if value not in _UNSET_VALUES}
        options |= {name: str(value) for name, value in options.items() if isinstance(value, Path)}
        return validate_document(cls, options, "The options cannot be used")

    @classmethod
    def get_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def from_notebook(cls, namespace: Mapping[str, Any]) -> Self:
        return cls.parse({name: namespace.get(name) for name in cls.get_names()})


_UNSET_VALUES: tuple[Any, ...] = (None, "", [])


@dataclass(frozen=True)
class ExternalValidation:
    """The result of `validate`. `figures` holds the headline metrics, named as in a run's results.json.

    `performance_by_class` and `sample_sizes` hold the event of a binary model, or else each class against the rest.
    """

    model: PredictionModel
    development: DevelopmentSummary
    scored_cohort: ScoredCohort
    figures: dict[str, Interval]
    performance_by_class: dict[str, EventPerformance]
    sample_sizes: dict[str, ValidationSampleSize]
    case_mix: CaseMix

    @property
    def is_multiclass(self) -> bool:
        return len(self.performance_by_class) > 1

    @property
    def cohort(self) -> Cohort:
        return self.scored_cohort.cohort

    @property
    def is_development_data(self) -> bool:
        """Whether this is the development file, or a copy of its rows. A partial overlap cannot be seen."""
        same_file = bool(self.development.sha256) and self.development.sha256 == self.cohort.origin.sha256
        return same_file or (self.model.development or CaseMix({})).digest == self.case_mix.digest

    @property
    def baseline(self) -> dict[str, float]:
        """The metrics of a model that predicts this cohort's class proportions for every row."""
        weights = self.cohort.design.weights
        proportions = np.bincount(self.cohort.outcome, weights / weights.sum()).astype(float)
        brier = (1 - proportions @ proportions) / 2
        return {"prevalence": proportions[-1], "accuracy": proportions.max(), "brier": brier, "auc": 0.5}


def validate(model: Path | str, data: TableSource, **options: Any) -> ExternalValidation:
    """Validate a run's model or a coefficients file on `data`. `options` are those of `clinsift validate`."""
    return run_validation(Parameters.parse(options | {"model": model, "data": "table"}), data)


def load_inputs(
    parameters: Parameters, data: TableSource | None = None
) -> tuple[PredictionModel, DevelopmentSummary, ScoredCohort]:
    """Load the model and score `data` (default `parameters.data`). Raise `InputError` if they are incompatible."""
    model = load_any_model(parameters.model)
    if isinstance(model, PublishedModel):
        development = DevelopmentSummary.from_reported_metrics(model.coefficient_file.reported)
    else:
        development = DevelopmentSummary.from_run(get_run_directory(Path(parameters.model).expanduser()))
    return model, development, score_cohort(model, parameters.data if data is None else data, parameters, development)


def run_validation(parameters: Parameters, data: TableSource | None = None) -> ExternalValidation:
    """Validate `parameters.model` on `data` (default `parameters.data`)."""
    model, development, scored = load_inputs(parameters, data)
    cohort = scored.cohort
    evaluator, is_binary = DesignBasedEvaluator(cohort.design), len(cohort.classes) == 2
    development_auc = development.metrics.get("auc") if is_binary else None
    performance, sample_sizes = {}, {}
    for label in cohort.classes[1:] if is_binary else cohort.classes:
        y, risk = scored.select_class(label)
        performance[label] = event = evaluator.evaluate_event(y, risk)
        auc = development_auc if development_auc and development_auc.is_defined else event.auc
        prevalence, log_odds = event.prevalence.estimate, compute_unclipped_log_odds(risk)
        sample_sizes[label] = compute_validation_sample_size(prevalence, auc.estimate, log_odds, cohort.design.weights)
    metrics = {name: getattr(performance[cohort.classes[-1]], name) for name in _EVENT_METRICS}
    if not is_binary:
        metrics |= evaluator.evaluate_classes(cohort.outcome, scored.risks)
    elif model.cut_off is not None:
        metrics |= evaluator.evaluate_cut_off(*scored.select_class(cohort.classes[-1]), model.cut_off)
    case_mix = CaseMix.from_cohort(cohort, model.inputs)
    return ExternalValidation(model, development, scored, metrics, performance, sample_sizes, case_mix)
