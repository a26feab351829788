"""A simulated health survey: the raw coded table, and the true values behind it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from clinsift._typing import Floats
from clinsift.validation.engine import make_rng

MIN_AGE, MAX_AGE = 18, 90
MEAN_PRESSURE = 125.0
IMPUTATION_COUNT = 20


class HealthSurveySample(NamedTuple):
    raw: pd.DataFrame
    true_values: pd.DataFrame  # the numeric variables, with nothing coded or missing


@dataclass(frozen=True)
class HealthSurvey:
    """Heart disease depends on age and smoking, and never on menthol. Blood pressure is missing at random given age.

    `dropout_by_age` is the log odds ratio of having no blood pressure, for one standard deviation of age.
    """

    respondent_count: int
    smoking_odds_ratio: float
    dropout_by_age: float
    seed: int

    def sample_responses(self, draw: int = 0) -> HealthSurveySample:
        rng, row_count = make_rng(self.seed, "health survey", draw), self.respondent_count
        age = rng.integers(MIN_AGE, MAX_AGE + 1, row_count)
        age_z_score = (age - (MIN_AGE + MAX_AGE) / 2) / ((MAX_AGE - MIN_AGE) / np.sqrt(12))
        smokes = rng.random(row_count) < 0.25
        sick_days = np.where(rng.random(row_count) < 0.6, 0, np.minimum(rng.geometric(0.12, row_count), 30))
        cigarettes = smokes * np.minimum(1 + rng.negative_binomial(4, 0.25, row_count), 60)
        pressure = np.round(MEAN_PRESSURE + 12 * age_z_score + rng.normal(0, 13, row_count))
        has_disease = rng.random(row_count) < expit(-2 + 0.7 * age_z_score + np.log(self.smoking_odds_ratio) * smokes)

        def add_nonresponse(answers: np.ndarray, unknown_code: int, refused_code: int) -> np.ndarray:
            uniform = rng.random(row_count)
            return np.select([uniform < 0.03, uniform < 0.05], [unknown_code, refused_code], answers)

        smoker = add_nonresponse(np.where(smokes, 1, 2), 7, 9)
        raw = {
            "AGE": age,
            "SICKDAYS": add_nonresponse(np.where(sick_days == 0, 88, sick_days), 77, 99),
            "SMOKER": smoker,
            "CIGS": np.where(smoker == 1, add_nonresponse(cigarettes, 77, 99), np.nan),
            "MENTHOL": np.where(smoker == 1, np.where(rng.random(row_count) < 0.4, 1, 2), np.nan),
            "SBP": np.where(rng.random(row_count) < expit(-0.5 + self.dropout_by_age * age_z_score), np.nan, pressure),
            "HEART": np.where(has_disease, 1, 2),
        }
        true_values = {"AGE": age, "SICKDAYS": sick_days, "CIGS": cigarettes, "SBP": pressure}
        return HealthSurveySample(pd.DataFrame(raw), pd.DataFrame(true_values))

    def iterate_raw_tables(self, survey_count: int) -> Iterator[pd.DataFrame]:
        """Yield the raw tables of independent surveys. The first is that of `sample_responses()`."""
        return (self.sample_responses(draw).raw for draw in range(survey_count))


def simulate_imputation(survey: HealthSurvey, survey_count: int) -> pd.DataFrame:
    """Return the lesson's three estimates of mean blood pressure, with their 95% intervals, in each survey."""
    rng, rows = np.random.default_rng(survey.seed), []
    for raw in survey.iterate_raw_tables(survey_count):
        age, pressure = raw["AGE"].to_numpy(dtype=float), raw["SBP"]
        rows.append(("Drop the gaps", pressure.mean(), pressure.sem()))
        rows.append(("Fill with the mean", pressure.mean(), pressure.fillna(pressure.mean()).sem()))
        rows.append(("Multiple imputation", *_estimate_by_multiple_imputation(age, pressure.to_numpy(), rng)))
    results = pd.DataFrame(rows, columns=["method", "estimate", "se"])
    margin = 1.96 * results["se"]
    return results.assign(low=results["estimate"] - margin, high=results["estimate"] + margin)


def _estimate_by_multiple_imputation(age: Floats, pressure: Floats, rng: np.random.Generator) -> tuple[float, float]:
    """Return the mean pressure and its standard error, pooled by Rubin's rules."""
    observed, imputations = ~np.isnan(pressure), []
    for _ in range(IMPUTATION_COUNT):
        donors = rng.choice(np.flatnonzero(observed), observed.sum())
        expected = np.polyval(np.polyfit(age[donors], pressure[donors], 1), age)
        imputations.append(np.where(observed, pressure, expected + rng.choice((pressure - expected)[donors], len(age))))
    means, within_variance = np.mean(imputations, axis=1), np.var(imputations, axis=1, ddof=1).mean() / len(age)
    return float(means.mean()), float(np.sqrt(within_variance + (1 + 1 / IMPUTATION_COUNT) * means.var(ddof=1)))
