"""Simulated KDH-TB patients, drawn from the source's printed summaries. No real patient is in them.

Within each class, variables come from a Gaussian copula. One with two values below differs by class, as in
the source's table. One with a single value had p above 0.2 there and no tie to the others, so it takes the
pooled value and is pure noise. Values marked "assumed" are not in the source.
"""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from clinsift._typing import Bools, Floats, Ints
from clinsift.protocols.simulator import Simulator

SCREENED, WITH_BACTERAEMIA, WITHOUT_BACTERAEMIA = 348, 91, 182

# Mean and SD without, then with, bacteraemia. Those in LOGGED are on the log scale.
NUMBERS: dict[str, tuple[tuple[float, float], ...]] = {
    "Age": ((3.60, 0.26),),
    "BPSystolic": ((111.6, 16.3),),
    "TempDegreesC": ((36.28, 0.83), (36.66, 1.15)),  # assumed, to give the stated rates of fever
    "RR": ((3.11, 0.26), (3.16, 0.24)),
    "HR": ((99.57, 19.80), (109.22, 16.31)),
    "Lactate": ((0.58, 0.46), (0.72, 0.53)),
    "pH": ((7.38, 0.07), (7.40, 0.07)),
    "SHCO3": ((20.92, 4.12), (19.37, 3.82)),
    "Glucose": ((1.66, 0.27), (1.73, 0.33)),
    "Albumin": ((26.08, 6.63), (22.51, 5.42)),
    "AST": ((3.92, 0.81), (4.40, 0.70)),
    "Sodium": ((129.65, 4.81), (127.29, 5.06)),
    "Potassium": ((4.10, 0.87),),
    "Haemoglobin": ((9.48, 2.42), (8.54, 2.19)),
    "MCV": ((84.71, 9.18), (82.38, 8.28)),
    "WhiteCellCount": ((1.95, 0.62),),
    "Platelets": ((296.55, 129.17), (221.87, 113.73)),
    "CD4Count": ((4.45, 0.95), (3.27, 1.15)),
    "CXR.sites": ((3.82, 2.0),),
    "Creatinine": ((4.43, 0.64), (4.76, 0.78)),
}
LOGGED = {"Age", "RR", "Lactate", "Glucose", "AST", "WhiteCellCount", "CD4Count", "Creatinine"}
DECIMALS = {"pH": 2, **dict.fromkeys(["Age", "BPSystolic", "RR", "HR", "Albumin", "AST", "Sodium"], 0)}
DECIMALS |= dict.fromkeys(["BPDiastolic", "Platelets", "CD4Count", "CXR.sites", "Creatinine"], 0)
LIMITS = {"Haemoglobin": (2.5, 19), "Albumin": (8, 50), "Platelets": (5, 900), "CXR.sites": (0, 9)}
LIMITS |= {"Age": (18, 85), "CD4Count": (1, 1200), "Potassium": (1.8, 8), "SHCO3": (5, 40), "HR": (40, 190)}

# Levels, and their counts in the source's training set without, then with, bacteraemia.
NY, NO_YES, LOGICAL = ("N", "Y"), ("No", "Yes"), ("FALSE", "TRUE")
LEVELS: dict[str, tuple[tuple[str, ...], tuple[tuple[int, ...], ...]]] = {
    "Sex": (("F", "M"), ((100, 105),)),
    "PreviousTB": (NY, ((63, 61), (42, 21))),
    "Cough": (NY, ((57, 134),)),
    "LossOfAppetite": (NY, ((83, 107),)),
    "LossOfWeight": (NY, ((24, 170),)),
    "DrenchingNightSweats": (NY, ((51, 73), (34, 30))),
    "Nausea.and.vomiting": (NY, ((149, 45),)),
    "Diarrhea": (NY, ((138, 56),)),
    "Headache": (NY, ((150, 38),)),
    "ECOG.Score": (("0", "1", "2", "3", "4"), ((5, 10, 102, 37, 46),)),
    "GCS": (("normalGCS", "lowGCS"), ((171, 15),)),
    "ART": (("ART", "Defaulted", "naive"), ((76, 43, 87),)),
    "Any.signs.of.Tuberculosis..CXR": (NY, ((7, 183),)),
    "Pulmonary.infiltrate": (NY, ((25, 179),)),
    "Pleural.effusion": (NY, ((90, 47), (52, 13))),
    "Mediastinal.lymphnodes": (NY, ((79, 57), (26, 40))),
    "miliary": (LOGICAL, ((128, 10), (54, 15))),
    "cavitary": (LOGICAL, ((182, 25),)),
    "nodular": (LOGICAL, ((122, 85),)),
    "Tuberculoma": (NO_YES, ((205, 2),)),  # assumed: the source says only that it is near-constant
    "Pericardial": (NO_YES, ((187, 20),)),
    "Peripheral_LN": (NO_YES, ((136, 2), (64, 5))),
    "Abdominal_LN": (NO_YES, ((116, 22), (45, 24))),
    "Hepatic": (NO_YES, ((132, 6), (63, 6))),
    "Splenic": (NO_YES, ((114, 24), (46, 23))),
    "TBM": (NO_YES, ((123, 15), (69, 0))),
    "Splenic.microabscesses": (("N", "noUSSdone", "Y"), ((22, 90, 26), (7, 33, 29))),
}

# Within a class. The source states the first two, and describes the others in words.
CORRELATIONS = {
    ("Haemoglobin", "Albumin"): 0.32,  # 0.35 across both classes
    ("RR", "HR"): 0.45,
    ("TempDegreesC", "HR"): 0.3,
    ("TempDegreesC", "Lactate"): 0.2,
    ("SHCO3", "pH"): 0.45,
    ("SHCO3", "Creatinine"): -0.4,
    ("miliary", "Haemoglobin"): -0.2,
    ("miliary", "Platelets"): -0.2,
    ("Splenic", "Splenic.microabscesses"): 0.85,
    ("Splenic", "Abdominal_LN"): 0.55,
    ("Splenic.microabscesses", "Abdominal_LN"): 0.55,
    ("Splenic", "Hepatic"): 0.5,
    ("Splenic.microabscesses", "Hepatic"): 0.45,
    ("Abdominal_LN", "Hepatic"): 0.4,
}

# Proportions missing. Variables in one tuple tend to be missing together, and more often in earlier recruits.
MISSING = {
    ("BMI",): 0.64,
    ("PreviousTB", "Cough", "LossOfAppetite", "LossOfWeight", "DrenchingNightSweats"): 0.08,
    ("Nausea.and.vomiting", "Diarrhea", "Headache"): 0.07,
    ("GCS",): 0.10,
    ("ECOG.Score",): 0.03,
    ("Any.signs.of.Tuberculosis..CXR",): 0.08,
    ("Pulmonary.infiltrate", "Pleural.effusion", "Mediastinal.lymphnodes"): 0.02,
    ("Sex", "ART"): 0.01,
    # Assumed: the source's table gives no denominators for numbers.
    ("BPSystolic", "BPDiastolic", "TempDegreesC", "RR", "HR"): 0.05,
    ("Lactate", "pH", "SHCO3", "BE", "Glucose"): 0.08,
    ("Albumin", "AST"): 0.06,
    ("Sodium", "Potassium", "Creatinine", "CD4Count"): 0.02,
}
_SYMPTOMS = (1, 2)  # these two blocks of MISSING share a cause

SIGNAL = (
    *(name for name, by_class in NUMBERS.items() if len(by_class) == 2),
    *(name for name, (_, by_class) in LEVELS.items() if len(by_class) == 2),
    *("BE", "BMI"),  # through the variables that they follow
    *("fever", "lymphadenopathy", "AdvancedTB1", "Septic1", "Disseminated1", "Disseminated2"),
)


def generate_rows(row_count: int, seed: int) -> pd.DataFrame:
    """Screened patients in order of recruitment. 348 of them give 273 eligible, 91 with bacteraemia."""
    rng = np.random.default_rng(seed)
    y, screening = _simulate_screening(row_count, rng)
    names = [*NUMBERS, *LEVELS]
    correlation = np.eye(len(names))
    for (first, second), r in CORRELATIONS.items():
        position = names.index(first), names.index(second)
        correlation[position] = correlation[position[::-1]] = r
    normals = np.linalg.cholesky(correlation) @ rng.standard_normal((len(names), row_count))
    latent = dict(zip(names, normals, strict=True))

    numbers = {name: _simulate_numeric(name, latent[name], y) for name in NUMBERS}
    numbers |= _simulate_dependent(numbers, latent, rng)
    rounded = {name: values.round(DECIMALS.get(name, 1)) for name, values in numbers.items()}
    table = pd.DataFrame(rounded | {name: _simulate_categorical(name, latent[name], y) for name in LEVELS})
    table.loc[rng.integers(row_count), ["BPSystolic", "BPDiastolic"]] = [220, 160]  # the source's one outlier
    for name, missing_mask in _simulate_missingness(row_count, rng).items():
        table[name] = table[name].mask(missing_mask)
    return pd.concat([screening, table], axis="columns")


def _simulate_screening(row_count: int, rng: np.random.Generator) -> tuple[Ints, pd.DataFrame]:
    # The source's flow chart is lost, so the 75 exclusions are shared out by assumption.
    counts = np.cumsum([WITH_BACTERAEMIA, WITHOUT_BACTERAEMIA, 30, 37])
    status = rng.permutation(np.searchsorted(counts, (np.arange(row_count) + 0.5) * SCREENED / row_count))
    culture = np.array(["positive", "negative", "negative", "not done", "negative"])[status]
    culture = np.where((status == 3) & (rng.random(row_count) < 0.3), "contaminated", culture)
    columns = {
        "patient": [f"SIM{number:05d}" for number in range(1, row_count + 1)],
        "meets_study_criteria": np.where(status == 2, "N", "Y"),
        "baseline_culture": culture,
        "positive_at_another_time": np.where(status == 4, "Y", "N"),
    }
    return (status == 0).astype(int), pd.DataFrame(columns)


def _simulate_numeric(name: str, latent: Floats, y: Ints) -> Floats:
    mean, sd = np.array(NUMBERS[name])[y % len(NUMBERS[name])].T
    values = np.exp(mean + sd * latent) if name in LOGGED else mean + sd * latent
    return np.asarray(np.clip(values, *LIMITS.get(name, (0.1, np.inf))))


def _simulate_categorical(name: str, latent: Floats, y: Ints) -> pd.Series:
    levels, by_class = LEVELS[name]
    counts = np.array(by_class)
    cumulative = (counts.cumsum(axis=1) / counts.sum(axis=1, keepdims=True))[y % len(counts), :-1]
    return pd.Series(np.array(levels)[(ndtr(latent)[:, None] > cumulative).sum(axis=1)], dtype="str")


def _simulate_dependent(
    numbers: dict[str, Floats], latent: dict[str, Floats], rng: np.random.Generator
) -> dict[str, Floats]:
    noise = rng.standard_normal((3, len(numbers["pH"])))
    acid_base = (numbers["SHCO3"] - 24.4) + 12 * (numbers["pH"] - 7.4) + 0.1 * (numbers["Haemoglobin"] - 9)
    return {
        "BPDiastolic": 70 + 0.55 * (numbers["BPSystolic"] - 111.6) + 9.2 * noise[0],  # the stated residual SD
        "BE": acid_base + 1.5 * noise[1],  # about 90% explained, as stated
        "BMI": np.maximum(11, 19.5 + 0.2 * (numbers["Albumin"] - 25) + 0.7 * latent["Platelets"] + 2.9 * noise[2]),
    }


def _simulate_missingness(row_count: int, rng: np.random.Generator) -> dict[str, Bools]:
    earliness = 1 - 2 * (np.arange(row_count) + 0.5) / row_count
    causes = rng.random((len(MISSING), row_count))
    causes[_SYMPTOMS[1]] = causes[_SYMPTOMS[0]]
    missing_masks = {}
    for cause, (names, proportion) in zip(causes, MISSING.items(), strict=True):
        probability = proportion + 0.8 * min(proportion, 1 - proportion) * earliness
        for name in names:
            missing_masks[name] = np.where(rng.random(row_count) < 0.8, cause, rng.random(row_count)) < probability
    return missing_masks


SIMULATOR = Simulator(
    name="kdhtb_simulated",
    credit="Simulated from the summaries that the KDH-TB analysis prints. It holds no real patient.",
    row_count=SCREENED,
    generate_rows=generate_rows,
    signal=SIGNAL,
)
