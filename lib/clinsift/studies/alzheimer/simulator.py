"""Simulated patients in the shape of ADNI's first cohort. No real patient is in them, and no ADNI record was used.

The class sizes, the proportion with CSF, and age, education and MMSE follow published summaries. Every other
number is assumed. Only the variables in `SIGNAL` differ by class. PET has informative missingness: the more
impaired classes are scanned more often.
"""

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.protocols.simulator import Simulator

CLASSES = {"CN": 229, "LMCI": 402, "AD": 188}
WITH_CSF = (114 / 229, 196 / 402, 100 / 188)
WITH_PET = (0.3, 0.5, 0.7)

ByClass = tuple[float, float, float]
# Means and SDs by class; the latent trait and the correlation with it; the limits; the decimals.
MEASURES: dict[str, tuple[ByClass, ByClass, str, float, tuple[float, float], int]] = {
    "AGE": ((75.8, 74.8, 75.3), (5.0, 7.3, 7.5), "brain", -0.3, (54, 92), 1),
    "PTEDUCAT": ((16.0, 15.6, 14.9), (2.9, 3.0, 3.2), "memory", 0.2, (4, 20), 0),
    "MMSE": ((29.1, 27.0, 23.3), (1.0, 1.8, 2.0), "memory", 0.35, (18, 30), 0),
    "CDRSB": ((0, 1.6, 4.3), (0.15, 0.9, 1.6), "function", 0.6, (0, 18), 1),
    "FAQ": ((0, 3, 12), (1.5, 5, 7), "function", 0.8, (0, 30), 0),
    "MOCA": ((25.5, 23, 18), (2.8, 3.4, 4.5), "memory", 0.7, (0, 30), 0),
    "RAVLT_immediate": ((42, 32, 24), (10, 9.5, 8), "memory", 0.75, (0, 75), 0),
    "RAVLT_learning": ((5.5, 3.5, 2), (2.5, 2.4, 2), "memory", 0.6, (-5, 14), 0),
    "RAVLT_forgetting": ((3.7, 4.6, 4.5), (2.7, 2.3, 2), "memory", -0.3, (-5, 15), 0),
    "RAVLT_perc_forgetting": ((36, 66, 86), (28, 32, 24), "memory", -0.65, (-50, 100), 1),
    "ABETA": ((1130, 850, 680), (450, 430, 330), "amyloid", -0.85, (200, 1700), 0),
    "TAU": ((240, 315, 355), (85, 120, 130), "tau", 0.95, (80, 1300), 0),
    "PTAU": ((22, 31, 36), (9, 14, 15), "tau", 0.95, (8, 120), 1),
    "FDG": ((1.29, 1.20, 1.08), (0.12, 0.13, 0.13), "brain", 0.4, (0.5, 2), 3),
    "PIB": ((1.5, 1.8, 1.95), (0.35, 0.4, 0.35), "amyloid", 0.85, (0.9, 3), 3),
    "AV45": ((1.11, 1.27, 1.38), (0.18, 0.23, 0.22), "amyloid", 0.85, (0.8, 2.2), 3),
    "Ventricles": ((35e3, 44e3, 50e3), (19e3, 23e3, 25e3), "brain", -0.5, (6e3, 15e4), 0),
    "Hippocampus": ((7250, 6400, 5650), (900, 1050, 1050), "brain", 0.7, (2500, 11e3), 0),
    "WholeBrain": ((1005e3, 995e3, 955e3), (1e5, 11e4, 11e4), "brain", 0.6, (6e5, 15e5), 0),
    "Entorhinal": ((3800, 3300, 2750), (650, 750, 700), "brain", 0.6, (1000, 6000), 0),
    "Fusiform": ((17200, 16400, 14900), (2300, 2300, 2400), "brain", 0.6, (8e3, 27e3), 0),
    "MidTemp": ((19700, 18600, 16800), (2700, 2900, 3100), "brain", 0.6, (9e3, 3e4), 0),
    "ICV": ((155e4,) * 3, (16e4,) * 3, "head", 0.9, (11e5, 21e5), 0),
    "RETIREMENT_AGE": ((62,) * 3, (7,) * 3, "head", 0, (35, 85), 0),
    "TOMM40_A1": ((22,) * 3, (7,) * 3, "head", 0, (14, 39), 0),
    "TOMM40_A2": ((31,) * 3, (5,) * 3, "head", 0, (14, 39), 0),
}
ECOG_DOMAINS = ("Mem", "Lang", "Visspat", "Plan", "Organ", "Divatt")
ECOG_MEANS = {"EcogPt": (1.5, 1.8, 1.9), "EcogSP": (1.3, 1.8, 2.6)}
# How far each ADAS item moves with the disease, in its own SDs. Recall and orientation move most.
ADAS_SHIFTS = {f"Q{item}": {1: 1.1, 4: 1.3, 7: 1.0, 8: 0.7}.get(item, 0.3) for item in range(1, 14)}
APOE4_FREQUENCY = (0.14, 0.33, 0.42)
MOTHER_HAD_AD = (0.17, 0.24, 0.27)
REGIONS = tuple(f"REGION{number:03d}" for number in range(1, 347))
SHRINKING_REGIONS = REGIONS[:24]
# Answers that were already coded as yes or no, and how many there are of each kind. None is related to the class.
INDICATORS = {"OCCUPATION": 30, "RESIDENCE": 12, "LANGUAGE": 8, "ORIGIN": 8, "RELATIVE": 25}

SIGNAL = (
    *(name for name, (means, *_) in MEASURES.items() if len(set(means)) > 1),
    *(f"{rater}{domain}" for rater in ECOG_MEANS for domain in (*ECOG_DOMAINS, "Total")),
    *ADAS_SHIFTS,
    *("ADAS11", "ADAS13", "APOE4", "FHQMOMAD"),
    *SHRINKING_REGIONS,
)


def generate_rows(row_count: int, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    bounds = np.cumsum(list(CLASSES.values())) / sum(CLASSES.values())
    y = rng.permutation(np.searchsorted(bounds, (np.arange(row_count) + 0.5) / row_count))
    traits = _LatentTraits(row_count, rng)
    columns: dict[str, Floats | Ints] = {}
    for name, (means, sds, trait, correlation, limits, decimals) in MEASURES.items():
        values = np.take(means, y) + np.take(sds, y) * traits.sample_correlated_values(trait, correlation)
        columns[name] = np.clip(values, *limits).round(decimals)
    for names, probability in (("ABETA", "TAU", "PTAU"), WITH_CSF), (("FDG", "PIB", "AV45"), WITH_PET):
        tested = rng.random(row_count) < np.take(probability, y)
        columns |= {name: np.where(tested, columns[name], np.nan) for name in names}
    columns |= _simulate_questionnaires(y, traits) | _simulate_history(y, rng)
    for name in REGIONS:
        shrinks = name in SHRINKING_REGIONS
        noise = traits.sample_correlated_values("brain" if shrinks else "head", 0.5)
        columns[name] = (noise - 0.4 * y * shrinks).round(2)
    visit = {"RID": np.arange(1, row_count + 1), "VISCODE": "bl", "DX_bl": np.array(list(CLASSES))[y]}
    return pd.DataFrame({**visit, "PTGENDER": rng.choice(["Female", "Male"], row_count, p=[0.42, 0.58]), **columns})


class _LatentTraits:
    """Latent variables that make measures correlated within a class."""

    def __init__(self, row_count: int, rng: np.random.Generator) -> None:
        self._rng, general = rng, rng.standard_normal(row_count)
        correlations = {"memory": 0.6, "function": -0.5, "brain": 0.5, "amyloid": -0.4, "tau": -0.4, "head": 0}
        self._traits = {name: self._add_noise(general, correlation) for name, correlation in correlations.items()}

    def sample_correlated_values(self, trait: str, correlation: float) -> Floats:
        """Standard normal values that have this correlation with a trait."""
        return self._add_noise(self._traits[trait], correlation)

    def _add_noise(self, values: Floats, correlation: float) -> Floats:
        return np.asarray(correlation * values + np.sqrt(1 - correlation**2) * self._rng.standard_normal(len(values)))


def _simulate_questionnaires(y: Ints, traits: _LatentTraits) -> dict[str, Floats]:
    items = {
        name: np.clip(2.5 + 1.5 * (shift * y - traits.sample_correlated_values("memory", 0.55)), 0, 10).round()
        for name, shift in ADAS_SHIFTS.items()
    }
    total = np.sum(list(items.values()), axis=0)
    scores = {"ADAS11": total - items["Q4"] - items["Q13"], "ADAS13": total}
    for rater, means in ECOG_MEANS.items():
        noise = np.array([traits.sample_correlated_values("function", 0.75) for _ in ECOG_DOMAINS])
        domains = np.clip(np.take(means, y) + 0.65 * noise, 1, 4)
        for domain, values in zip((*ECOG_DOMAINS, "Total"), (*domains, domains.mean(axis=0)), strict=True):
            scores[f"{rater}{domain}"] = values.round(2)
    return scores | items


def _simulate_history(y: Ints, rng: np.random.Generator) -> dict[str, Ints]:
    probabilities = {"FHQDADAD": 0.1, "HOMEMAKER": 0.08}
    for kind, size in INDICATORS.items():
        probabilities |= {f"{kind}{number:02d}": 0.3 / np.sqrt(number) for number in range(1, size + 1)}
    return {
        "APOE4": rng.binomial(2, np.take(APOE4_FREQUENCY, y)),
        "FHQMOMAD": rng.binomial(1, np.take(MOTHER_HAD_AD, y)),
        **{name: rng.binomial(1, probability, len(y)) for name, probability in probabilities.items()},
    }


SIMULATOR = Simulator(
    name="adni_simulated",
    credit="Simulated in the shape of ADNI's first cohort, with mostly assumed effects. It holds no real patient.",
    row_count=sum(CLASSES.values()),
    generate_rows=generate_rows,
    signal=SIGNAL,
)
