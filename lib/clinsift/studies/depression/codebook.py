"""The frequency of each answer code in 2011, from CDC's codebook."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from clinsift._typing import Floats, Ints

RESPONDENT_COUNT = 506_467
_WEIGHTED_PREFIX = "weighted:"
# The codebook counts a range of codes as one. Within these ranges, answers centre on a plausible value instead.
_BELL_SHAPED_RANGES = {
    ("WEIGHT2", 50): (100, 260),
    ("WEIGHT2", 9000): (9045, 9110),
    ("HEIGHT3", 200): (500, 511),
    ("HEIGHT3", 9000): (9150, 9190),
    ("_BMI5", 1): (1600, 3900),
    ("SLEPTIME", 1): (3, 11),
    ("JOINPAIN", 0): (0, 10),
    ("DIABAGE2", 1): (20, 80),
    ("SCNTWRK1", 1): (15, 65),
    ("SCNTLWK1", 1): (15, 65),
    ("EXERHMM1", 1): (10, 59),
    ("EXERHMM2", 1): (10, 59),
}


@dataclass(frozen=True)
class CodeFrequencies:
    """Individual codes, and the proportion of all respondents who gave each. The remainder are blank."""

    codes: Ints
    proportions: Floats


@cache
def load_codebook() -> dict[str, CodeFrequencies]:
    """Load the frequencies of every column of the 2011 file, in file order."""
    codebook = {}
    for name, entries in _read_frequency_file().items():
        parts = [_distribute_range(name, codes, count / RESPONDENT_COUNT) for codes, count in entries.items()]
        codes, proportions = map(np.concatenate, zip((np.zeros(0, int), np.zeros(0)), *parts, strict=True))
        codebook[name] = CodeFrequencies(codes, proportions)
    return {name: frequencies for name, frequencies in codebook.items() if not name.startswith(_WEIGHTED_PREFIX)}


def compute_mean_weights(name: str, answers: Ints) -> Floats:
    """Return each answer's population proportion divided by its sample proportion."""
    weighted, counted = _read_frequency_file()[_WEIGHTED_PREFIX + name], _read_frequency_file()[name]
    ratios = np.ones(1 + max(map(int, counted)))
    for code, count in counted.items():
        ratios[int(code)] = weighted[code] / 100 / (count / RESPONDENT_COUNT)
    return ratios[answers]


@cache
def _read_frequency_file() -> dict[str, dict[str, float]]:
    text = (files(__package__) / "frequencies_2011.txt").read_text(encoding="utf-8")
    lines = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return {name: {entry.split(":")[0]: float(entry.split(":")[1]) for entry in entries} for name, *entries in lines}


def _distribute_range(name: str, entry: str, proportion: float) -> tuple[Ints, Floats]:
    """Distribute `proportion` over a range of codes: decreasing from the first, with a spike at 30 days."""
    low, high = int(entry.partition("-")[0]), int(entry.rpartition("-")[2])
    if bell := _BELL_SHAPED_RANGES.get((name, low)):
        codes = np.arange(bell[0], bell[1] + 1)
        shape = np.hanning(len(codes) + 2)[1:-1]
    else:
        codes = np.arange(low, max(low, min(high, low + (6 if low == 101 else 29))) + 1)
        shape = 1 / np.arange(1, len(codes) + 1) + ((low, high) == (1, 30)) * (codes == 30)
    return codes, proportion * shape / shape.sum()
