"""Candidates: variable sets crossed with model families and their settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from clinsift.models.base import StepTransformer
from clinsift.selection.base import VariableSelector
from clinsift.selection.families import ModelFamily


@dataclass(frozen=True)
class VariableSet:
    """The listed `variables`, or those of `parent_set`, reduced by `selector` if there is one.

    `basis` transforms the set's columns to components or splines before any model is fitted. Unless `is_screened`,
    the set retains the variables that the grid's screen drops.
    """

    name: str
    label: str
    variables: tuple[str, ...] = ()
    parent_set: VariableSet | None = None
    selector: VariableSelector | None = None
    basis: StepTransformer | None = None
    is_screened: bool = True


@dataclass(frozen=True)
class ModelSpec:
    """A family on a variable set, before tuning."""

    family: ModelFamily
    variable_set: VariableSet

    @property
    def label(self) -> str:
        return f"{self.family.label}: {self.variable_set.label}"

    def make_candidates(self) -> list[Candidate]:
        """Return a candidate for each tuning setting."""
        return [
            Candidate(f"{self.label} ({description})" if description else self.label, ((self, setting),))
            for setting, description in enumerate(self.family.setting_labels)
        ]


@dataclass(frozen=True)
class Candidate:
    """A model at one setting, or an ensemble that averages the risks of several."""

    label: str
    model_settings: tuple[tuple[ModelSpec, int], ...]

    @property
    def model(self) -> ModelSpec | None:
        return self.model_settings[0][0] if len(self.model_settings) == 1 else None

    @property
    def stores_rows(self) -> bool:
        return any(model.family.stores_rows for model, _ in self.model_settings)


def make_ensemble_candidate(label: str, members: Sequence[Candidate]) -> Candidate:
    return Candidate(label, tuple(part for member in members for part in member.model_settings))
