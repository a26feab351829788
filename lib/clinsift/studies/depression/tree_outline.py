"""The top levels of a fitted tree as text, with the rows that reach each branch."""

import heapq
from dataclasses import dataclass, field

import numpy as np

from clinsift._typing import Bools
from clinsift.data.cohort import Cohort
from clinsift.models._saved.steps import MultiwayTreeRisk, merge_columns
from clinsift.models.derived import apply_formulas
from clinsift.models.encoding import encode_columns, get_column_indices
from clinsift.models.risk_model import FittedEnsemble
from clinsift.privacy.policy import get_policy
from clinsift.privacy.suppression import mask_level_names
from clinsift.validation.interval import Interval
from clinsift.validation.survey import Survey

_MAX_TERMINAL_BRANCHES = 12
type _Bounds = dict[str, tuple[float, float]]


@dataclass
class TreeBranch:
    """The rows with `answer` to `variable`, and with the answers of every ancestor branch."""

    variable: str
    answer: str
    subject_count: int
    event_count: int
    risk: Interval
    children: list[TreeBranch] = field(default_factory=list)

    def traverse_preorder(self, depth: int = 0) -> list[tuple[int, TreeBranch]]:
        """Each branch with its depth, in reading order."""
        return [(depth, self), *(pair for child in self.children for pair in child.traverse_preorder(depth + 1))]


@dataclass(frozen=True)
class TreeOutline:
    """`leaf_count` is the whole tree's, and `is_complete` is true if every split is shown."""

    root: TreeBranch
    leaf_count: int
    is_complete: bool

    @property
    def terminal_branches(self) -> list[TreeBranch]:
        return [branch for _, branch in self.root.traverse_preorder() if not branch.children]


def make_tree_outline(ensemble: FittedEnsemble, cohort: Cohort, max_depth: int) -> TreeOutline:
    """Expand the largest branches first, down to `max_depth` and up to `_MAX_TERMINAL_BRANCHES` terminal branches."""
    member, survey, all_rows = ensemble.members[0], Survey(cohort.design), np.ones(len(cohort), dtype=bool)

    def make_branch(variable: str, answer: str, rows: Bools) -> TreeBranch:
        risk = survey.mean(cohort.outcome, rows).proportion_interval
        return TreeBranch(variable, answer, int(rows.sum()), int(cohort.outcome[rows].sum()), risk)

    root = make_branch("", "", all_rows)
    if not isinstance(tree := member.steps[0], MultiwayTreeRisk):
        return TreeOutline(root, 1, True)
    X = apply_formulas(encode_columns(cohort.values, ensemble.columns), ensemble.columns, ensemble.formulas)
    answers = merge_columns(X[:, get_column_indices(ensemble.columns, member.variables)], tree.owner, tree.worth)
    terminal_count, expanded_count = 1, 0
    queue: list[tuple[int, int, int, TreeBranch, Bools, _Bounds]] = [(0, 0, 0, root, all_rows, {})]
    while queue:
        _, node, depth, parent, rows, bounds = heapq.heappop(queue)
        children = range(tree.first_child[node], tree.first_child[node] + tree.branches[node])
        if not children or depth == max_depth or (node and terminal_count + len(children) - 1 > _MAX_TERMINAL_BRANCHES):
            continue
        name, values = member.variables[tree.feature[node]], answers[:, tree.feature[node]]
        low, high = bounds.get(name, (-np.inf, np.inf))
        spans = {}
        for child, value in zip(children, map(float, tree.value[children]), strict=True):
            numeric_span = (low, value) if child == children[0] else (value, high)
            spans[child] = (value - 1, value) if tree.by_level[node] else numeric_span
        masks = {child: rows & (values > span[0]) & (values <= span[1]) for child, span in spans.items()}
        # A branch with a small count is suppressed, and so is a split that this would leave with one branch.
        suppressed = [child for child, mask in masks.items() if get_policy(cohort).is_small(mask.sum())]
        shown = [child for child, mask in masks.items() if mask.any() and child not in suppressed]
        if suppressed and len(shown) < 2:
            continue
        for child in shown:
            branch = make_branch(name, _format_span(cohort, name, *spans[child]), masks[child])
            parent.children.append(branch)
            child_bounds = bounds | {name: spans[child]}
            heapq.heappush(queue, (-branch.subject_count, child, depth + 1, branch, masks[child], child_bounds))
        terminal_count, expanded_count = terminal_count + len(shown) - 1, expanded_count + (not suppressed)
    return TreeOutline(root, int((tree.branches == 0).sum()), expanded_count == np.count_nonzero(tree.branches))


def _format_span(cohort: Cohort, name: str, low: float, high: float) -> str:
    """Describe the answers in (`low`, `high`], where both are on the tree's transformed scale."""
    spec = cohort.schema.variables[name]
    if not spec.is_continuous:
        levels = [level for code, level in enumerate(mask_level_names(cohort, name).values()) if low < code <= high]
        return " or ".join(levels) if len(levels) < 3 else f"from “{levels[0]}” to “{levels[-1]}”"
    invert = {"log": np.exp, "log1p": np.expm1, None: np.positive}[spec.transform]
    above, up_to = f"{invert(low):.4g}", f"{invert(high):.4g}"
    if np.isinf(low):
        return "none" if up_to == "0" and cohort.values[name].min() == 0 else f"{up_to} or less"
    return f"more than {above}" + ("" if np.isinf(high) else f", up to {up_to}")
