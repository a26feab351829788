"""Builders of small test cohorts, and loaders of R's reference results."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from clinsift.data.cohort import Cohort, make_cohort
from clinsift.data.schema import Schema

REFERENCE_DIRECTORY = Path(__file__).parent / "reference"
_DESIGN_COLUMNS = ("weight", "stratum", "cluster")


def make_schema(table: pd.DataFrame, variables: dict[str, dict[str, Any]] | None = None, **keys: Any) -> Schema:
    """`y` is the 0/1 outcome, and `id`, `weight`, `stratum` and `cluster` are the design.

    Other columns are continuous if numeric and otherwise nominal. `variables` adds to their entries.
    """
    entries: dict[str, dict[str, Any]] = {
        str(name): {"type": "continuous" if pd.api.types.is_numeric_dtype(column) else "nominal"}
        for name, column in table.items()
        if name not in ("y", "id", *_DESIGN_COLUMNS)
    }
    for name, entry in (variables or {}).items():
        entries[name] = entries.get(name, {"type": "continuous"}) | entry
    document = {
        "format": 1,
        "id": "id" if "id" in table else None,
        "outcome": {"column": "y", "classes": {"well": [0], "ill": [1]}},
        "design": {name: name for name in _DESIGN_COLUMNS if name in table},
        "variables": entries,
    }
    return Schema.model_validate(document | keys)


def make_test_cohort(table: pd.DataFrame, variables: dict[str, dict[str, Any]] | None = None, **keys: Any) -> Cohort:
    """Decode `table` with the schema from `make_schema`."""
    return make_cohort(table, make_schema(table, variables, **keys))


def make_patient_table(
    rows: int = 120, seed: int = 0, effect_size: float = 1.5, intercept: float = -0.5
) -> pd.DataFrame:
    """`strong` and `weak` predict `y`. `noise` and the three-level `colour` do not."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["strong", "weak", "noise"])
    risk = expit(intercept + effect_size * (table["strong"] + table["weak"] / 2))
    return table.assign(colour=rng.choice(["blue", "green", "red"], rows), y=rng.binomial(1, risk))


def add_missing_values(table: pd.DataFrame, *names: str, proportion: float = 0.15) -> pd.DataFrame:
    """Set about `proportion` of the values in the columns `names` to missing, at random."""
    rng = np.random.default_rng(99)
    return table.assign(**{name: table[name].mask(rng.random(len(table)) < proportion) for name in names})


@cache
def load_r_results(name: str = "answers") -> dict[str, Any]:
    return json.loads((REFERENCE_DIRECTORY / f"{name}.json").read_text())


def load_r_table(name: str) -> pd.DataFrame:
    """Load a table that R wrote, with its factors as categoricals."""
    table = pd.read_csv(REFERENCE_DIRECTORY / f"{name}.csv")
    return table.astype({column: "category" for column in table if column.startswith("f")})
