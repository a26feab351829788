"""Each lesson's parameters, and the values that they may take."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from clinsift.data.yaml_io import StrictModel, validate_document
from clinsift.errors import InputError, suggest_name

PatientCount = Annotated[int, Field(ge=100, le=5000)]
BestAuc = Annotated[float, Field(ge=0.5, le=0.9)]


class LessonSettings(StrictModel):
    """Validation is strict, because a lesson uses the notebook's raw values and not the coerced ones."""

    model_config = ConfigDict(strict=True)

    seed: int = Field(ge=0, lt=2**32)
    draws: int = Field(ge=5, le=2000)


class DictionarySettings(LessonSettings):
    respondents: int = Field(ge=500, le=50_000)
    smoking_odds_ratio: float = Field(ge=1, le=10)
    dropout_by_age: float = Field(ge=0, le=2)


class SelectionSettings(LessonSettings):
    patients: int = Field(ge=200, le=5000)
    noise_variables: int = Field(ge=1, le=30)
    correlation: float = Field(ge=0, le=0.9)
    best_auc: float = Field(ge=0.5, le=0.85)

    @model_validator(mode="after")
    def _check_patient_count(self) -> Self:
        if self.patients < (min_patients := 15 * (5 + self.noise_variables)):
            raise ValueError(
                f"{self.noise_variables} noise variables need at least {min_patients} patients, "
                "or a model of half of them may separate the classes"
            )
        return self


class LeakageSettings(LessonSettings):
    patients: int = Field(ge=50, le=1000)
    markers: int = Field(ge=10, le=10_000)
    keep: int = Field(ge=1)
    visits: int = Field(ge=1, le=10)
    best_auc: BestAuc

    @model_validator(mode="after")
    def _check_keep_count(self) -> Self:
        if self.keep > self.markers:
            raise ValueError(f"keep is {self.keep}, but there are only {self.markers} markers")
        return self


class WinnersCurseSettings(LessonSettings):
    patients: PatientCount
    candidates: int = Field(ge=1, le=500)
    best_auc: BestAuc


class BeyondAccuracySettings(LessonSettings):
    years: int = Field(ge=1, le=10)
    event_weight: float = Field(ge=1, le=50)
    threshold: float = Field(ge=0.01, le=0.6)


class SampleSizeSettings(LessonSettings):
    at_hand: PatientCount
    predictors: int = Field(ge=5, le=30)
    prevalence: float = Field(ge=0.1, le=0.5)
    best_auc: float = Field(ge=0.6, le=0.9)


class SurveyDesignSettings(LessonSettings):
    clusters: int = Field(ge=40, le=2000)
    cluster_size: int = Field(ge=5, le=200)
    oversampling: float = Field(ge=0, le=1)
    icc: float = Field(ge=0, le=0.5)


class CostsSettings(LessonSettings):
    patients: PatientCount
    margin: float = Field(ge=0, le=0.2)
    scan_price: float = Field(ge=5, le=100_000)


SETTINGS_BY_LESSON: dict[str, type[LessonSettings]] = {
    "dictionary": DictionarySettings,
    "selection": SelectionSettings,
    "leakage": LeakageSettings,
    "winners-curse": WinnersCurseSettings,
    "beyond-accuracy": BeyondAccuracySettings,
    "sample-size": SampleSizeSettings,
    "survey-design": SurveyDesignSettings,
    "costs": CostsSettings,
}


def parse_lesson_settings(lesson: str, namespace: Mapping[str, Any]) -> LessonSettings:
    """Collect and check the values that a lesson's parameters cell has set."""
    if lesson not in SETTINGS_BY_LESSON:
        raise InputError(f"There is no lesson called {lesson!r}.{suggest_name(lesson, SETTINGS_BY_LESSON)}")
    values = {name: namespace[name] for name in SETTINGS_BY_LESSON[lesson].model_fields if name in namespace}
    return validate_document(SETTINGS_BY_LESSON[lesson], values, "The parameters cannot be used")
