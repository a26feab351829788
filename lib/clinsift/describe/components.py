"""Factor analysis of mixed data, which is PCA when all is numeric and MCA when all is categorical."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from clinsift._typing import Floats
from clinsift.describe.correlation import standardise_columns


@dataclass(frozen=True)
class ComponentAnalysis:
    """`scores` is rows × components. `contributions` gives each variable's proportion of each component."""

    method: str
    eigenvalues: Floats
    scores: Floats
    contributions: pd.DataFrame

    @property
    def variance_proportions(self) -> Floats:
        return self.eigenvalues / float(self.eigenvalues.sum())


def compute_mixed_components(table: pd.DataFrame) -> ComponentAnalysis:
    """Compute the components of a complete table, scaled as in FactoMineR. Categoricals are dummy coded."""
    blocks = [_scale_column(column) for _, column in table.items()]
    categorical = [dtype == "category" for dtype in table.dtypes]
    method = "MCA" if all(categorical) else "FAMD" if any(categorical) else "PCA"
    scaled = np.hstack(blocks) / np.sqrt(len(blocks) if method == "MCA" else 1)
    _, singular, axes = np.linalg.svd(scaled / np.sqrt(len(table)), full_matrices=False)
    singular, axes = singular[singular > 1e-7], axes[singular > 1e-7]
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    starts = np.cumsum([0, *(block.shape[1] for block in blocks[:-1])])
    contributions = pd.DataFrame(np.add.reduceat(axes.T**2, starts), table.columns)
    return ComponentAnalysis(method, singular**2, scaled @ axes.T, contributions)


def _scale_column(column: pd.Series) -> Floats:
    if column.dtype != "category":
        return standardise_columns(column.to_numpy(dtype=float)[:, None])
    indicators = pd.get_dummies(column.cat.remove_unused_categories()).to_numpy(dtype=float)
    proportions = indicators.mean(axis=0)
    return np.asarray((indicators - proportions) / np.sqrt(proportions))
