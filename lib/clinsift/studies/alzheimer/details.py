"""The layout of `details` in the cost study's results.json."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from clinsift.protocols.result import OMIT_IF_NONE
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class PricedSet:
    """A set of categories, with its weighted cost and its uncorrected AUC."""

    groups: Sequence[str]
    cost: float
    auc: float


@dataclass(frozen=True)
class SetChoices:
    """The set that each selection rule chooses, or None if it chooses no set."""

    recommended: PricedSet | None
    model: str
    frontier: list[PricedSet | None]
    best: PricedSet | None
    cheapest_shown_within_margin: PricedSet | None
    its_auc_loss: Interval | None


@dataclass(frozen=True)
class OutcomeDefiningDetails:
    variables: list[str]
    auc: Interval


@dataclass(frozen=True)
class WithoutDefiningDetails(SetChoices, OutcomeDefiningDetails):
    """The choices with `variables` withheld. The order of the bases puts `variables` and `auc` first in the JSON."""


class PathStep(TypedDict):
    added: str
    accuracy: float
    cost: float
    score: float


class ScenarioDetails(TypedDict):
    name: str
    weights: dict[str, float]
    recommended: PricedSet | None
    best_within_budget: PricedSet | None
    cheapest_reaching_target: PricedSet | None
    published_path: list[PathStep]
    most_auc_given_up_by_greedy: float


class IncrementDetails(TypedDict):
    groups: list[str]
    against: list[str]
    efficient: bool
    extra_correct: Interval
    cost: Interval


class CostPublishedDetails(TypedDict):
    groups: list[str]
    auc: Interval
    category_auc: dict[str, float]


class CostTruthDetails(TypedDict):
    patients: int
    as_published: dict[str, Interval]
    validated: dict[str, Interval]
    signal: Sequence[str] | None


@dataclass(frozen=True)
class AlzheimerDetails(SetChoices):
    """`details` in results.json."""

    search: Literal["exact", "bounded"]
    sets_scored: int
    costs_from_schema: bool
    categories: dict[str, int]
    absent_categories: tuple[str, ...]
    classes: dict[str, dict[str, Interval]]
    scenarios: list[ScenarioDetails]
    cost_per_extra_correct: list[IncrementDetails]
    selection_frequency: dict[str, dict[str, float]]
    without_defining: WithoutDefiningDetails | None
    gap_checks: dict[str, dict[str, Interval | float]]
    published: CostPublishedDetails
    truth: CostTruthDetails | None = field(metadata=OMIT_IF_NONE)
