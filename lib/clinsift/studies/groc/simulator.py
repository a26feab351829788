"""A simulated Lyme disease survey, with the paper's item families and branches. No real respondent is in it.

The paper gives the class sizes and a chart of fatigue. Every other frequency and effect is assumed, in keeping with
what it found. An item's `shift` is the distance, in SDs of a latent scale, from non-responders to high responders.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.special import ndtr

from clinsift._typing import Floats, Ints
from clinsift.protocols.simulator import Simulator

CLASS_SIZES = (947, 396, 819)
INELIGIBLE = (150, 120, 68)  # no persistent disease; well; no rating
STRONG, WEAK, GATE_ONLY, NOISE = "strong", "weak", "gate only", "noise"
STRONG_SHIFT = 0.45
# Non, low and high responders at each severity, read off the paper's chart.
FATIGUE = ((5, 29, 52, 197, 341, 312), (0, 11, 27, 87, 151, 117), (26, 67, 125, 294, 203, 84))
SYMPTOM_CORRELATION = 0.35
NONRESPONSE_RATE = 0.01

YES_OR_NO, FOUR, SEVERITY = (0.75, 0.25), (0.25, 0.3, 0.3, 0.15), (0.12, 0.13, 0.2, 0.27, 0.18, 0.1)
TAKING, NOT_TAKING, ALTERNATIVE = {"Abx": (2, 3)}, {"Abx": (0, 1)}, {"Abx": (1, 3)}


type Gates = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class GrocItem:
    """Answers are coded from 0, with these `proportions`."""

    proportions: tuple[float, ...] = YES_OR_NO
    shift: float = 0
    asked_if: Gates = field(default_factory=dict)


def _make_items(
    stem: str,
    count: int,
    proportions: tuple[float, ...] = YES_OR_NO,
    shifts: dict[int, float] | None = None,
    asked_if: Gates | None = None,
) -> dict[str, GrocItem]:
    shifts, asked_if = shifts or {}, asked_if or {}
    return {f"{stem}_{index}": GrocItem(proportions, shifts.get(index, 0), asked_if) for index in range(1, count + 1)}


_SEVERITY_SHIFTS = {1: -0.8, 3: -0.5, 4: -0.65, 5: -0.55, 10: -0.6, 8: -0.3, 9: -0.35, 12: -0.4, 2: -0.2, 7: -0.2}
_COUNT = tuple(0.12 * 0.88 ** np.arange(31))

ITEMS = {
    "Bio_Sex": GrocItem((0.82, 0.18)),
    "Education": GrocItem((0.1, 0.25, 0.35, 0.3)),
    "Tick": GrocItem((0.6, 0.4)),
    "Mis_Dx": GrocItem((0.3, 0.7)),
    "Dx_Delay": GrocItem(FOUR),
    "Dx_Stage": GrocItem((0.2, 0.8)),
    "Coinf": GrocItem((0.4, 0.6)),
    **_make_items("Coinf", 8, asked_if={"Coinf": (1,)}),
    **_make_items("Sx_Dx", 13, (0.4, 0.6)),
    **_make_items("Sx_Sev", 13, SEVERITY, _SEVERITY_SHIFTS),
    **_make_items("Sx_Top", 13, (0.77, 0.23)),
    "Abx": GrocItem((0.2, 0.35, 0.12, 0.33), 0.75),
    "Abx_Dur": GrocItem((0.15, 0.2, 0.25, 0.2, 0.2), 0.7, TAKING),
    "Abx_Eff": GrocItem((0.12, 0.16, 0.22, 0.28, 0.22), 2.4, TAKING),
    "Abx_Sfx": GrocItem(FOUR, asked_if=TAKING),
    "Abx_Oral": GrocItem((0.1, 0.9), asked_if=TAKING),
    "Abx_IM": GrocItem((0.85, 0.15), asked_if=TAKING),
    "Abx_IV": GrocItem((0.8, 0.2), asked_if=TAKING),
    **_make_items("Abx_Not", 10, shifts={9: -0.7, 4: -0.35}, asked_if=NOT_TAKING),
    **_make_items("Abx", 28, (0.85, 0.15), asked_if={"Abx_Oral": (1,)}),
    **_make_items("Abx_IM", 8, asked_if={"Abx_IM": (1,)}),
    **_make_items("Abx_IV", 14, (0.8, 0.2), asked_if={"Abx_IV": (1,)}),
    **_make_items("Alt_Tx_Eff", 20, FOUR, asked_if=ALTERNATIVE),
    **_make_items("Alt_Tx_Sfx", 20, (0.6, 0.3, 0.1), asked_if=ALTERNATIVE),
    **_make_items("Curr_med", 24, (0.8, 0.2)),
    **_make_items("Provider", 12, (0.6, 0.4), {5: 0.55}),
    "Provider_Vsts": GrocItem(_COUNT),
    "Work": GrocItem((0.55, 0.2, 0.25), 0.3),
    "Wrk_Day": GrocItem(_COUNT, asked_if={"Work": (1, 2)}),
    "Disab_Pay": GrocItem((0.6, 0.15, 0.25), -0.2),
    "Rely_Others": GrocItem((0.55, 0.45), -0.25),
    **_make_items("Func", 13, FOUR, {1: -0.3, 2: -0.2}),
}


def _get_role(name: str) -> str:
    item = ITEMS[name]
    if item.shift:
        return STRONG if abs(item.shift) >= STRONG_SHIFT else WEAK
    return GATE_ONLY if any(_get_role(gate) != NOISE for gate in item.asked_if) else NOISE


# The planted truth. A gate-only item has no information beyond whether it was asked.
ROLES = {name: _get_role(name) for name in ITEMS}


def simulate_survey(row_count: int, seed: int) -> pd.DataFrame:
    """2,500 respondents give 2,162 who are eligible: 947 non, 396 low and 819 high responders."""
    rng = np.random.default_rng(seed)
    boundaries = np.cumsum([*CLASS_SIZES, *INELIGIBLE])
    status = rng.permutation(np.searchsorted(boundaries, (np.arange(row_count) + 0.5) * boundaries[-1] / row_count))
    y = np.where(status < 3, status, rng.integers(3, size=row_count))
    burden = rng.standard_normal(row_count)
    answers: dict[str, Floats] = {}
    for name, item in ITEMS.items():
        latent = rng.standard_normal(row_count)
        if name.startswith("Sx_Sev") and item.shift:
            latent = np.sqrt(SYMPTOM_CORRELATION) * burden + np.sqrt(1 - SYMPTOM_CORRELATION) * latent
        proportions = np.array(FATIGUE)[y] if name == "Sx_Sev_1" else np.array([item.proportions])
        quantile = ndtr(latent + (name != "Sx_Sev_1") * item.shift * (y - 1) / 2)
        cumulative = proportions.cumsum(axis=1) / proportions.sum(axis=1, keepdims=True)
        codes = (quantile[:, None] > cumulative[:, :-1]).sum(axis=1)
        conditions = (np.isin(answers[gate], values) for gate, values in item.asked_if.items())
        asked = np.all([rng.random(row_count) > NONRESPONSE_RATE, *conditions], axis=0)
        answers[name] = np.where(asked, codes, np.nan)
    return pd.concat([_simulate_screening(status, y, rng), pd.DataFrame(answers).astype("Int64")], axis="columns")


def _simulate_screening(status: Ints, y: Ints, rng: np.random.Generator) -> pd.DataFrame:
    row_count = len(y)
    unimproved, low, high = (rng.integers(*bounds, size=row_count) for bounds in ((-7, 8), (1, 4), (4, 8)))
    rating = np.choose(y, [np.minimum(0, unimproved), low, high])
    # "Almost the same", in either direction, is degree 0.
    direction = np.select([rating > 0, rating < 0], [1, 2], rng.choice([1, 2, 3], row_count, p=[0.1, 0.1, 0.8]))
    return pd.DataFrame(
        {
            "respondent": [f"SIM{number:05d}" for number in range(1, row_count + 1)],
            "persistent": (status != 3).astype(int),
            "unwell": (status != 4).astype(int),
            "groc_direction": pd.Series(direction, dtype="Int64").mask(status == 5),
            "groc_degree": pd.Series(np.abs(rating), dtype="Int64").mask((direction == 3) | (status == 5)),
        }
    )


SIMULATOR = Simulator(
    name="mylymedata_simulated",
    credit="Simulated with the item families, branches and class sizes of MyLymeData. It holds no real respondent.",
    row_count=sum(CLASS_SIZES) + sum(INELIGIBLE),
    generate_rows=simulate_survey,
    signal=tuple(name for name, role in ROLES.items() if role in (STRONG, WEAK)),
)
