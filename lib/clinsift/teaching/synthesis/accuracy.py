"""Bias and coverage of reported metrics over many cohorts: the summary, its verdicts, and the book's stored copy."""

from pathlib import Path

import numpy as np
import pandas as pd

from clinsift.resources import get_content_root
from clinsift.teaching.monte_carlo import compute_mean_interval, compute_proportion_interval
from clinsift.validation.interval import Interval

MONTE_CARLO_LEVEL = 0.99
MAX_BIAS, MAX_BIAS_QUARTER_SIZE, MIN_COVERAGE = 0.01, 0.03, 0.92

# The kinds of follow-up.
NESTED_FOLLOW_UP, TEN_FOLD_FOLLOW_UP = "follow-up", "ten folds"

AUC, PPV, PUBLISHED_AUC, UNCORRECTED_AUC, AUC_GAIN = "auc", "ppv", "published_auc", "uncorrected_auc", "gain"
BOOTSTRAP_AUC, NESTED_AUC, BLENDED_AUC = "bootstrap_auc", "nested_auc", "blended_auc"
SCALED_CORRECTION_AUC = "stronger_auc"
# An experimental correction subtracts this multiple of the bootstrap optimism. It was tuned on other seeds.
CORRECTION_SCALE = 1.4
# For each measure, the columns of a repeat that hold its estimate and its reference value.
_COMPARED_COLUMNS = {
    AUC: ("auc", "true_auc"),
    PPV: ("ppv", "true_ppv"),
    PUBLISHED_AUC: ("published_auc", "published_true_auc"),
    UNCORRECTED_AUC: ("uncorrected_auc", "true_auc"),
    BOOTSTRAP_AUC: ("bootstrap_auc", "true_auc"),
    NESTED_AUC: ("nested_auc", "true_auc"),
    BLENDED_AUC: ("blended_auc", "true_auc"),
    SCALED_CORRECTION_AUC: ("stronger_auc", "true_auc"),
    AUC_GAIN: ("true_auc", "published_auc_on_everyone"),
}


def get_results_path(name: str = "accuracy") -> Path:
    return get_content_root() / "book" / "results" / f"{name}.csv"


def read_accuracy_summary() -> pd.DataFrame:
    return pd.read_csv(get_results_path(), dtype={"follow_up": str}).fillna({"follow_up": ""})


def read_reduced_settings() -> pd.DataFrame:
    """Read the grids and variables that were reduced in each study to shorten a repeat."""
    return pd.read_csv(get_results_path("accuracy-cuts"))


def summarise_repeats(repeats: pd.DataFrame) -> pd.DataFrame:
    """Return one row per measure in one setting's `repeats`. Repeats with a NaN estimate or reference are excluded."""
    if AUC in repeats:
        optimism = repeats[UNCORRECTED_AUC] - repeats[BOOTSTRAP_AUC]
        repeats = repeats.assign(**{SCALED_CORRECTION_AUC: repeats[UNCORRECTED_AUC] - CORRECTION_SCALE * optimism})
    # In other settings only cohorts with few events use nested cross-validation, and they are a biased sample.
    if NESTED_AUC in repeats and repeats[NESTED_AUC].notna().mean() > 0.5:
        shift = (repeats[NESTED_AUC] - repeats[BOOTSTRAP_AUC]) / 2
        blended = {BLENDED_AUC + suffix: repeats[BOOTSTRAP_AUC + suffix] + shift for suffix in ("", "_low", "_high")}
        repeats = repeats.assign(**blended)
    else:
        repeats = repeats.drop(columns=NESTED_AUC, errors="ignore")
    rows = []
    for measure, (reported, true) in _COMPARED_COLUMNS.items():
        usable = repeats.dropna(subset=[reported, true]) if reported in repeats else repeats.iloc[:0]
        if len(usable) < 2:
            continue
        row = {"measure": measure, "attempted": len(repeats), **_summarise_errors(usable[reported], usable[true])}
        if measure in (AUC, PPV, BOOTSTRAP_AUC, BLENDED_AUC):
            low, high = usable[f"{reported}_low"], usable[f"{reported}_high"]
            coverage = compute_proportion_interval(usable[true].between(low, high), MONTE_CARLO_LEVEL)
            row |= _to_columns("coverage", coverage) | {"width": (high - low).mean()}
        if measure == PPV:
            row["met_target"] = usable["met_target"].mean()
        rows.append(row)
    return pd.DataFrame(rows)


def is_biased(summary: pd.DataFrame) -> pd.Series:
    """Whether the whole Monte Carlo interval of the mean error lies beyond the setting's limit."""
    return (summary["bias_low"] > summary["bias_limit"]) | (summary["bias_high"] < -summary["bias_limit"])


def is_within_bias_limit(summary: pd.DataFrame) -> pd.Series:
    """Whether that whole interval lies within the limit. If neither this nor `is_biased`, it is inconclusive."""
    return (summary["bias_high"] <= summary["bias_limit"]) & (summary["bias_low"] >= -summary["bias_limit"])


def has_undercoverage(summary: pd.DataFrame) -> pd.Series:
    return summary["coverage_high"] < MIN_COVERAGE


def _summarise_errors(reported: pd.Series, true: pd.Series) -> dict[str, float]:
    error = (reported - true).to_numpy()
    return {
        "repeats": len(error),
        "reported": reported.mean(),
        "true": true.mean(),
        **_to_columns("bias", compute_mean_interval(reported - true, MONTE_CARLO_LEVEL)),
        "rmse": np.sqrt(np.mean(error**2)),
        "error_5": np.quantile(error, 0.05),
        "error_95": np.quantile(error, 0.95),
        "share_above": np.mean(error > 0),
    }


def _to_columns(name: str, interval: Interval) -> dict[str, float]:
    return {name: interval.estimate, f"{name}_low": interval.low, f"{name}_high": interval.high}
