"""Reading a saved results.json, and a model's performance in its development cohort."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ValidationError

from clinsift.data.schema import Schema, load_schema
from clinsift.errors import InputError
from clinsift.models._saved.coefficients import ReportedMetrics
from clinsift.validation.interval import Interval


def _restore_nan(stored: Any) -> Any:
    """Convert null, which is how results.json stores NaN, back to NaN."""
    if not isinstance(stored, dict):
        return stored
    return {key: np.nan if stored.get(key) is None else stored[key] for key in ("estimate", "low", "high")}


type _StoredInterval = Annotated[Interval, BeforeValidator(_restore_nan)]


class _CutOff(BaseModel):
    prevalence: float | None = None


class _SampleSize(BaseModel):
    parameters: int
    minimum: int


class _HoldoutScore(BaseModel):
    auc: _StoredInterval


class _HoldoutScores(BaseModel):
    as_published: _HoldoutScore
    validated: _HoldoutScore


class _Recommendation(BaseModel):
    groups: list[str]


class SavedDetails(BaseModel, extra="allow"):
    """The details that shared code reads. Each is absent from the results of some studies or versions."""

    winner: str = ""
    model: str = ""
    candidates: int | None = None
    winner_calibration: dict[str, _StoredInterval | None] = {}
    nested_cv_auc: float | None = None
    cut_off: _CutOff | None = None
    sample_size: _SampleSize | None = None
    rows_compared: int | None = None
    rows_modelled: int | None = None
    final_set: tuple[str, ...] = ()
    final_set_named_in_advance: bool = False
    recommended: _Recommendation | None = None
    truth: _HoldoutScores | None = None


class _Data(BaseModel):
    name: str
    simulated: bool
    sha256: str
    rows_analysed: int


class SavedResults(BaseModel):
    """The fields of a run's results.json that other reports read."""

    study: str
    data: _Data
    parameters: dict[str, Any]
    versions: dict[str, str]
    as_published: dict[str, float | None] | None = None
    validated: dict[str, _StoredInterval | None]
    baseline: dict[str, float | None]
    selected: list[str] = []
    details: SavedDetails

    @classmethod
    def from_directory(cls, run_directory: Path) -> Self:
        path = run_directory / "results.json"
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError, ValidationError:
            raise InputError(f"{path} is damaged. Restore it from a copy, or run the study again.") from None

    @property
    def modelled_row_count(self) -> int:
        return self.details.rows_compared or self.details.rows_modelled or self.data.rows_analysed

    @property
    def published_auc(self) -> float:
        """The AUC of the published protocol, or NaN if there is none."""
        auc = (self.as_published or {}).get("auc")
        return np.nan if auc is None else auc

    def get_validated_metric(self, name: str = "auc") -> Interval:
        """Return a validated metric, or an interval of NaN if the study does not report it."""
        return self.validated.get(name) or Interval(np.nan, np.nan, np.nan)

    def get_holdout_auc(self, protocol: str) -> float:
        """Return the holdout AUC for `protocol` (`as_published` or `validated`), or NaN without a holdout sample."""
        return float(getattr(self.details.truth, protocol).auc.estimate) if self.details.truth else np.nan


@dataclass(frozen=True)
class DevelopmentSummary:
    """A model's development cohort and metrics. An unknown field keeps its default.

    PPV was stated at `ppv_prevalence`. Only subjects with a value for all `required_variables` were modelled.
    """

    metrics: dict[str, Interval] = field(default_factory=dict)
    row_count: int | None = None
    prevalence: float | None = None
    ppv_prevalence: float | None = None
    sha256: str = ""
    schema: Schema | None = None
    required_variables: tuple[str, ...] = ()

    @classmethod
    def from_run(cls, run_directory: Path) -> Self:
        """Read `run_directory`, which lacks results.json and schema.yml if model.json was shared alone."""
        schema = load_schema(run_directory / "schema.yml") if (run_directory / "schema.yml").is_file() else None
        if not (run_directory / "results.json").is_file():
            return cls(schema=schema)
        saved = SavedResults.from_directory(run_directory)
        details = saved.details
        # `validated` has the calibration of each bootstrap replicate's winner. Use the saved model's instead.
        calibration = {f"calibration_{name}": interval for name, interval in details.winner_calibration.items()}
        metrics = {name: interval for name, interval in (saved.validated | calibration).items() if interval}
        prevalences = saved.baseline.get("prevalence"), details.cut_off.prevalence if details.cut_off else None
        is_restricted = saved.parameters.get("population") == "answered" and details.final_set_named_in_advance
        required_variables = details.final_set if is_restricted else ()
        return cls(metrics, saved.modelled_row_count, *prevalences, saved.data.sha256, schema, required_variables)

    @classmethod
    def from_reported_metrics(cls, reported: ReportedMetrics) -> Self:
        metrics = {"auc": Interval(*[*reported.auc, np.nan, np.nan][:3])} if reported.auc else {}
        return cls(metrics, reported.people, reported.prevalence)
