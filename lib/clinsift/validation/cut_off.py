"""Classification rates and net benefit when rows at or above a risk are flagged."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats, Ints


@dataclass(frozen=True)
class CutOffRule:
    """Flag as many subjects as possible while the PPV meets a target. If no cut-off does, take the highest PPV.

    Parameters
    ----------
    target_ppv : float
        The positive predictive value to reach.
    min_flagged : int
        The minimum number of subjects that a cut-off must flag.
    prevalence : float, optional
        The prevalence expected in use; by default, the sample's.
    """

    target_ppv: float
    min_flagged: int
    prevalence: float | None = None


@dataclass(frozen=True)
class ClassificationRates:
    """One value for each cut-off. PPV, NPV and the proportion flagged are at the stated prevalence."""

    ppv: Floats
    npv: Floats
    sensitivity: Floats
    specificity: Floats
    flagged: Floats


class ThresholdMetrics:
    """Weighted rows sorted by descending risk, for rates at any threshold."""

    def __init__(self, y: Ints, risk: Floats, weights: Floats) -> None:
        self._order = np.argsort(-risk)
        self.sorted_risks = risk[self._order]
        self._cases = self._accumulate_sorted(weights * y)
        self._controls = self._accumulate_sorted(weights * (1 - y))

    def compute_rates(self, cut_offs: Floats, prevalence: float | None = None) -> ClassificationRates:
        flagged_count = self._count_flagged_rows(cut_offs)
        cases, controls = self._cases[-1], self._controls[-1]
        with np.errstate(invalid="ignore", divide="ignore"):
            prevalence = cases / (cases + controls) if prevalence is None else prevalence
            sensitivity = self._cases[flagged_count] / cases
            false_positive_rate = self._controls[flagged_count] / controls
            true_positives, false_negatives = prevalence * sensitivity, prevalence * (1 - sensitivity)
            true_negatives = (1 - prevalence) * (1 - false_positive_rate)
            flagged = true_positives + (1 - prevalence) * false_positive_rate
            ppv, npv = true_positives / flagged, true_negatives / (true_negatives + false_negatives)
        return ClassificationRates(ppv, npv, sensitivity, 1 - false_positive_rate, flagged)

    def compute_net_benefit(self, thresholds: Floats) -> Floats:
        """Compute true positives per subject, less false positives weighted by each threshold's odds."""
        flagged_count = self._count_flagged_rows(thresholds)
        gain = self._cases[flagged_count] - self._controls[flagged_count] * thresholds / (1 - thresholds)
        benefit: Floats = gain / (self._cases[-1] + self._controls[-1])
        return benefit

    def select_cut_off(self, rule: CutOffRule, subject_counts: Floats, ceiling: float = np.inf) -> tuple[float, bool]:
        """Return the cut-off, up to `ceiling`, and whether it meets the target. It is NaN if too few subjects exist.

        `subject_counts` has the number of subjects that each row stands for.
        """
        cut_offs = np.unique(np.minimum(self.sorted_risks, ceiling))
        cut_offs = cut_offs[
            self._accumulate_sorted(subject_counts)[self._count_flagged_rows(cut_offs)] >= rule.min_flagged - 1e-6
        ]
        ppv = self.compute_rates(cut_offs, rule.prevalence).ppv
        if not np.isfinite(ppv).any():
            return np.nan, False
        meets_target = ppv >= rule.target_ppv - 1e-12
        return float(cut_offs[meets_target.argmax() if meets_target.any() else np.nanargmax(ppv)]), bool(
            meets_target.any()
        )

    def find_max_cut_off(self, rule: CutOffRule, subject_counts: Floats) -> float:
        """Find the highest cut-off that flags `rule.min_flagged` subjects, less a margin for rounding in the risks."""
        index = int(np.searchsorted(self._accumulate_sorted(subject_counts)[1:], rule.min_flagged - 1e-6))
        return max(0.0, float(self.sorted_risks[min(index, len(self.sorted_risks) - 1)]) - 1e-9)

    def find_cut_offs_for_proportions(self, proportions: Floats, prevalence: float | None = None) -> Floats:
        """Find the highest cut-offs that flag at least these `proportions` of subjects."""
        indices = np.searchsorted(self.compute_rates(self.sorted_risks, prevalence).flagged, proportions - 1e-12)
        return self.sorted_risks[np.minimum(indices, len(self.sorted_risks) - 1)]

    def _count_flagged_rows(self, cut_offs: Floats) -> Ints:
        return np.where(np.isnan(cut_offs), 0, np.searchsorted(-self.sorted_risks, -cut_offs, side="right"))

    def _accumulate_sorted(self, amounts: Floats) -> Floats:
        return np.append(0, np.cumsum(amounts[self._order]))
