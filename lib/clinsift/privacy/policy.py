"""The disclosure policy: which counts are small, and what is reported instead of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cohort import MIN_DISCLOSED_COUNT, Cohort

HIDDEN = "hidden"


@dataclass(frozen=True)
class DisclosurePolicy:
    """If `is_private`, masks every positive count below `threshold`. Otherwise no method masks anything."""

    is_private: bool = True
    threshold: int = MIN_DISCLOSED_COUNT

    @property
    def min_group_size(self) -> int:
        """The fewest rows that one mark in a figure may represent."""
        return self.threshold if self.is_private else 1

    @property
    def substitute(self) -> float:
        """The value that replaces a small count where a number is required."""
        return self.threshold / 2

    def is_small(self, counts: ArrayLike) -> Bools:
        """Flag each count that must be masked. Counts need not be integers."""
        rounded = np.asarray(counts, dtype=float).round(6)
        return np.asarray((rounded > 0) & (rounded < self.threshold) & self.is_private)

    def has_small(self, counts: ArrayLike) -> bool:
        return bool(self.is_small(counts).any())

    def format_note(self, template: str, if_public: str = "") -> str:
        """Return text about masking, with {threshold}, {largest} (small count) and {substitute} filled in."""
        values = {"threshold": self.threshold, "largest": self.threshold - 1, "substitute": f"{self.substitute:g}"}
        return template.format(**values) if self.is_private else if_public

    def format_count(self, count: int, total: int | None = None, text: str = "", unit: str = "") -> str:
        """Return `text` (by default `count`), or a bound if `count` or its complement in `total` is small."""
        if self.is_small(count):
            return f"<{self.threshold}{unit}"
        if total is not None and self.is_small(total - count):
            return f"all but <{self.threshold}"
        return text or f"{count:,}"

    def format_rounded_count(self, count: int, prefix: str, minimum: int = 0) -> str:
        """Round a count to tens, where subtracting it from another reported count could give a small one."""
        return f"{prefix}{max(minimum, round(count, -1)):,}" if self.is_private else f"{count:,}"

    def format_partition(self, counts: Ints) -> list[str]:
        """Format counts with a known total, with percentages. If one is small, the largest is hidden too.

        So is any count close to the largest: it would bound the largest from below, and so the small one from above.
        """
        cells = [self.format_count(count, text=f"{count:,} ({count / counts.sum():.0%})") for count in counts]
        if self.has_small(counts):
            for index in np.flatnonzero((counts >= self.threshold) & (counts > counts.max() - self.threshold + 2)):
                cells[index] = HIDDEN
        return cells

    def bound_total(self, counts: Sequence[int]) -> int:
        """Sum `counts` with each raised to `threshold`, so that subtracting the others gives no small one."""
        return sum(max(count, self.threshold) if self.is_private else count for count in counts)

    def format_total(self, counts: Sequence[int]) -> str:
        return f"<{self.bound_total(counts):,}" if self.has_small(counts) else f"{sum(counts):,}"

    def mask_proportion[Proportion: (float, Floats)](self, proportion: Proportion, total: ArrayLike) -> Proportion:
        """Use `substitute` as the count where `proportion` of `total`, or its complement, is small."""
        if not self.is_private:
            return proportion
        size = np.maximum(total, 1)
        is_low, is_high = self.is_small(proportion * size), self.is_small((1 - proportion) * size)
        substitutes = [0.5, self.substitute / size, 1 - self.substitute / size]
        masked: Any = np.select([is_low & is_high, is_low, is_high], substitutes, proportion)
        return masked if masked.ndim else masked.item()  # type: ignore[no-any-return]

    def mask_partition(self, counts: Ints) -> Floats:
        """Replace small counts with `substitute`. The largest absorbs the difference, so the total reveals nothing."""
        masked = np.where(self.is_small(counts), self.substitute, counts)
        masked[counts.argmax()] += counts.sum() - masked.sum()
        return masked.clip(0)

    def mask_scores(self, scores: pd.DataFrame, row_count: int, event_count: int) -> pd.DataFrame:
        """Mask unweighted `accuracy`, `sensitivity` and any `specificity`, so that no small confusion cell follows.

        The accuracy changes only if it represents a small count itself.
        """
        if not self.is_private:
            return scores
        control_count, exact_accuracy = row_count - event_count, scores["accuracy"].to_numpy()
        accuracy = self.mask_proportion(exact_accuracy, row_count)
        true_positives = scores["sensitivity"].to_numpy() * event_count
        true_negatives = exact_accuracy * row_count - true_positives
        masked_positives = np.where(
            self.is_small(true_positives) | self.is_small(event_count - true_positives),
            self.mask_proportion(true_positives / event_count, event_count) * event_count,
            accuracy * row_count - self.mask_proportion(true_negatives / control_count, control_count) * control_count,
        ).clip(0, event_count)
        masked = {"accuracy": accuracy, "sensitivity": masked_positives / event_count}
        if "specificity" in scores:
            masked["specificity"] = ((accuracy * row_count - masked_positives) / control_count).clip(0, 1)
        if "gain" in scores:
            masked["gain"] = accuracy - scores["baseline"].to_numpy()
        return scores.assign(**masked)


PRIVATE, PUBLIC = DisclosurePolicy(is_private=True), DisclosurePolicy(is_private=False)


def get_policy(cohort: Cohort) -> DisclosurePolicy:
    return PRIVATE if cohort.origin.is_private else PUBLIC
