"""Suppression that depends on a cohort's totals: of table rows, level names and the number of rows read."""

import numpy as np
from numpy.typing import ArrayLike

from clinsift._typing import Bools
from clinsift.data.cohort import Cohort
from clinsift.privacy.policy import DisclosurePolicy, get_policy

RARE_LEVEL = "a rare level"


def find_suppressed_rows(counts: ArrayLike, cohort: Cohort) -> Bools:
    """Flag the rows to hide in `counts`, of disjoint groups × classes. The rest of `cohort` is in no group.

    Besides rows with a small count, the smallest others are hidden until the suppressed total is not itself small.
    The remainder gives no protection, since its size may be reported elsewhere, but a small count in it is protected.
    """
    policy, class_sizes = get_policy(cohort), np.bincount(cohort.outcome, minlength=len(cohort.classes))
    table = np.reshape(counts, (-1, len(class_sizes)))
    remainder, is_suppressed = class_sizes - table.sum(axis=0), np.asarray(policy.is_small(table).any(axis=1))
    for row in np.argsort(table.sum(axis=1), kind="stable"):
        suppressed = table[is_suppressed].sum(axis=0)
        is_suppressed[row] |= table[row][policy.is_small(suppressed) | policy.is_small(suppressed + remainder)].any()
    return is_suppressed


def find_suppressed_groups(sizes_and_events: list[tuple[int, int]], cohort: Cohort) -> Bools:
    return find_suppressed_rows(np.array([(size - events, events) for size, events in sizes_and_events], int), cohort)


def format_suppression_note(cohort: Cohort) -> str:
    note = " Counts below {threshold}, and figures that would give them away, are hidden."
    return get_policy(cohort).format_note(note)


def find_rare_levels(cohort: Cohort, name: str, policy: DisclosurePolicy | None = None) -> list[str]:
    """Return the levels of variable `name` with a small count under `policy`, by default the cohort's."""
    if cohort.schema.variables[name].is_continuous:
        return []
    counts = cohort.values[name].value_counts()
    return list(counts.index[(policy or get_policy(cohort)).is_small(counts)])


def mask_level_names(cohort: Cohort, name: str) -> dict[str, str]:
    """Map each level to its displayed text. A rare level might be a person's name or a remark."""
    rare_levels = find_rare_levels(cohort, name)
    return {level: RARE_LEVEL if level in rare_levels else level for level in cohort.values[name].cat.categories}


def mask_subject_count(cohort: Cohort) -> int:
    """Return the number of distinct subjects, or the number of rows if the difference is small."""
    subject_count = len(np.unique(cohort.design.people))
    return len(cohort) if get_policy(cohort).is_small(len(cohort) - subject_count) else subject_count


def bound_rows_read(cohort: Cohort) -> int:
    """Return an upper bound on the rows read, from which no small exclusion follows."""
    return len(cohort) + get_policy(cohort).bound_total([exclusion.row_count for exclusion in cohort.exclusions])


def mask_rows_read(cohort: Cohort) -> int:
    """Return the rows read: exact, unless an eligibility rule excluded a small count. A missing outcome is no trait."""
    reasons = {rule.reason for rule in cohort.schema.eligibility}
    counts = [exclusion.row_count for exclusion in cohort.exclusions if exclusion.reason in reasons]
    return bound_rows_read(cohort) if get_policy(cohort).has_small(counts) else cohort.rows_read
