"""A country whose prevalence is known, surveyed by neighbourhood within region."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clinsift._typing import Ints
from clinsift.validation.engine import make_rng

REGIONS = pd.DataFrame(
    {"adults": [1_000_000, 600_000, 300_000, 100_000], "prevalence": [0.10, 0.14, 0.22, 0.34]},
    index=["Cities", "Suburbs", "Towns", "Countryside"],
)
TRUE_PREVALENCE = float(np.average(REGIONS["prevalence"], weights=REGIONS["adults"]))


@dataclass(frozen=True)
class Country:
    """`icc` is the correlation between two neighbours' outcomes, within a region.

    With `oversampling` 0 a region gets clusters in proportion to its size, and with 1 all get the same number.
    Neither `woman` nor `hard_water`, which a whole neighbourhood shares, is related to the outcome.
    """

    cluster_count: int
    cluster_size: int
    oversampling: float
    icc: float
    seed: int

    @property
    def clusters_per_region(self) -> Ints:
        allocation = REGIONS["adults"].to_numpy() ** (1.0 - self.oversampling)
        cumulative_counts: Ints = np.round(allocation.cumsum() / allocation.sum() * self.cluster_count).astype(int)
        return np.diff(cumulative_counts, prepend=0)

    def sample_survey(self, draw: int = 0) -> pd.DataFrame:
        """Every draw has the same regions, clusters and weights in the same rows, and different respondents."""
        rng = make_rng(self.seed, "household survey", draw)
        region = np.repeat(np.arange(len(REGIONS)), self.clusters_per_region)
        risk = REGIONS["prevalence"].to_numpy()[region]
        if self.icc:
            risk = rng.beta(risk * (1 / self.icc - 1), (1 - risk) * (1 / self.icc - 1))
        cluster = np.repeat(np.arange(self.cluster_count), self.cluster_size)
        weight = REGIONS["adults"].to_numpy() / (self.clusters_per_region * self.cluster_size)
        columns = {
            "region": region[cluster],
            "cluster": cluster,
            "weight": weight[region[cluster]],
            "woman": rng.integers(2, size=len(cluster)),
            "hard_water": rng.integers(2, size=self.cluster_count)[cluster],
            "ill": (rng.random(len(cluster)) < risk[cluster]).astype(int),
        }
        return pd.DataFrame(columns)

    def iterate_surveys(self, survey_count: int) -> Iterator[pd.DataFrame]:
        return (self.sample_survey(draw) for draw in range(survey_count))
