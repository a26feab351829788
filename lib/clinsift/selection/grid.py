"""Fitting many candidates on one training set, with shared preprocessing done once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np
from sklearn.base import clone

from clinsift._typing import Bools, Floats
from clinsift.data.schema import Schema
from clinsift.describe.screening import VariableScreen
from clinsift.models._saved.steps import ConstantImputation, LinearRisk, LogOddsOffset, Step, TreeRisk, apply_steps
from clinsift.models.base import StepTransformer, compute_base_log_odds
from clinsift.models.derived import DerivedFormula, apply_formulas, fit_formulas
from clinsift.models.encoding import EncodedColumn, Sample, get_column_indices
from clinsift.models.risk_model import EnsembleMember, FittedEnsemble
from clinsift.selection.base import SelectionInput, VariableSelector
from clinsift.selection.candidates import Candidate, ModelSpec, VariableSet
from clinsift.selection.families import FittedSetting
from clinsift.validation.engine import derive_seed, make_rng


@dataclass(frozen=True)
class CandidateGrid:
    """Candidates, and the steps that come before them. `fit` is what the resampling engine calls.

    Everything is learnt from the training rows, unless fixed here: a published protocol passes `formulas`
    fitted on all rows, and no `screen`. If `training_rows` > 0, a larger training set is undersampled to that size.
    """

    schema: Schema
    candidates: tuple[Candidate, ...]
    imputer: StepTransformer
    screen: VariableScreen | None = None
    formulas: tuple[DerivedFormula, ...] | None = None
    training_rows: int = 0

    def select_candidates(self, candidates: Sequence[Candidate]) -> Self:
        """Return the grid with only `candidates`. Each has the same fit as in the full grid."""
        return replace(self, candidates=tuple(candidates))

    def fit(self, sample: Sample, seed: int) -> FittedGrid:
        return FoldPreprocessor(self, sample, seed).fit()


@dataclass(frozen=True)
class PreparedSet:
    variables: tuple[str, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class FittedGrid:
    candidates: tuple[Candidate, ...]
    columns: tuple[EncodedColumn, ...]
    formulas: tuple[DerivedFormula, ...]
    prepared_sets: dict[VariableSet, PreparedSet]
    fits: dict[tuple[ModelSpec, int], FittedSetting]
    correction: tuple[Step, ...]
    forced: Sequence[str] = ()

    @property
    def converged(self) -> Bools:
        flags = [all(self.fits[key].converged for key in candidate.model_settings) for candidate in self.candidates]
        return np.array(flags)

    def predict(self, X: Floats) -> Floats:
        """Return risks, candidates × rows."""
        X = apply_formulas(X, self.columns, self.formulas)
        indices, transformed, risks = {}, {}, {}
        for variable_set, prepared in self.prepared_sets.items():
            indices[variable_set] = get_column_indices(self.columns, prepared.variables)
            transformed[variable_set] = apply_steps(prepared.steps, X[:, indices[variable_set]])
        for (model, setting), fit in self.fits.items():
            variable_set = model.variable_set
            block = X[:, indices[variable_set]] if model.family.allows_missing else transformed[variable_set]
            risks[model, setting] = apply_steps((fit.step, *self.correction), block)
        members = ([risks[key] for key in candidate.model_settings] for candidate in self.candidates)
        return np.array([np.mean(member_risks, axis=0) for member_risks in members])

    def make_ensemble(self, candidate: Candidate) -> FittedEnsemble:
        """Extract one candidate's model, with only the columns that it reads."""
        members = []
        for model, setting in candidate.model_settings:
            prepared, fit = self.prepared_sets[model.variable_set], self.fits[model, setting]
            before = () if model.family.allows_missing else prepared.steps
            member = EnsembleMember(prepared.variables, (*before, fit.step, *self.correction), fit.converged)
            members.append(self._drop_unused_variables(member))
        used = {name for member in members for name in member.variables}
        formulas = tuple(formula for formula in self.formulas if formula.variable in used)
        used.update(name for formula in formulas for name in formula.inputs)
        columns = tuple(column for column in self.columns if column.variable in used)
        return FittedEnsemble(columns, formulas, tuple(members))

    def _drop_unused_variables(self, member: EnsembleMember) -> EnsembleMember:
        """Drop the variables of a tree model that are neither split on nor forced."""
        fill, trees = member.steps[0], member.steps[:2][-1]
        if not (isinstance(fill, ConstantImputation) and isinstance(trees, TreeRisk)):
            return member
        owners = np.array([column.variable for column in self.columns if column.variable in member.variables])
        mask = np.isin(owners, [*owners[trees.feature[trees.feature >= 0]], *self.forced])
        feature = np.where(trees.feature >= 0, np.cumsum(mask)[trees.feature] - 1, -1).astype(np.int32)
        steps = ConstantImputation(fill.values[mask]), replace(trees, feature=feature), *member.steps[2:]
        return EnsembleMember(tuple(dict.fromkeys(owners[mask].tolist())), steps, member.converged)


class FoldPreprocessor:
    """Undersamples, derives and screens one training set, and caches its selections and imputations.

    `variable_overrides` fixes the variables of some sets, in place of their selectors.
    """

    def __init__(
        self,
        grid: CandidateGrid,
        sample: Sample,
        seed: int,
        variable_overrides: Mapping[VariableSet, tuple[str, ...]] | None = None,
    ) -> None:
        self._grid, self._seed, self._overrides = grid, seed, variable_overrides or {}
        sample, self._correction = undersample_majority(sample, grid.training_rows, seed)
        sample = sample.unpack_columns()
        self._formulas = fit_formulas(sample, grid.schema) if grid.formulas is None else grid.formulas
        self._sample = replace(sample, X=apply_formulas(sample.X, sample.columns, self._formulas))
        self._forced = grid.schema.list_predictors("forced")
        self._usable = grid.schema.list_predictors()
        self._dropped: set[str] = set()
        if grid.screen:
            named_only = grid.schema.list_predictors("named_sets_only")
            dropped = grid.screen.find_dropped_variables(self._sample, self._usable, self._forced, named_only)
            self._dropped = {exclusion.variable for exclusion in dropped}
        self._resolved: dict[VariableSet, tuple[str, ...]] = {}
        self._imputed: dict[tuple[str, ...], tuple[Step, Floats]] = {}
        self.selectors: dict[VariableSet, VariableSelector] = {}

    def resolve_variables(self, variable_set: VariableSet) -> tuple[str, ...]:
        """Return the set's variables in this training set, in schema order, always including forced ones."""
        if variable_set not in self._resolved:
            parent = variable_set.parent_set
            listed = self.resolve_variables(parent) if parent else variable_set.variables
            requested = {*self._overrides.get(variable_set, listed), *self._forced}.intersection(self._usable)
            requested -= self._dropped if variable_set.is_screened else set()
            names, _ = self._sample.get_variable_indices(get_column_indices(self._sample.columns, requested))
            if variable_set.selector and names and variable_set not in self._overrides:
                names = self._run_selector(variable_set, tuple(names))
            self._resolved[variable_set] = tuple(names)
        return self._resolved[variable_set]

    def fit(self) -> FittedGrid:
        requested: dict[VariableSet, dict[ModelSpec, dict[int, None]]] = defaultdict(lambda: defaultdict(dict))
        for candidate in self._grid.candidates:
            for model, setting in candidate.model_settings:
                requested[model.variable_set][model][setting] = None
        columns, sets, fits = self._sample.columns, {}, {}
        for variable_set, models in requested.items():
            names = self.resolve_variables(variable_set)
            imputation, X = self._impute_variables(names)
            basis = (variable_set.basis.fit_step(X),) if variable_set.basis and names else ()
            sets[variable_set], X = PreparedSet(names, (imputation, *basis)), apply_steps(basis, X)
            for model, settings in models.items():
                fitted = self._fit_model(model, list(settings), names, X)
                fits.update({(model, setting): fit for setting, fit in zip(settings, fitted, strict=True)})
        return FittedGrid(self._grid.candidates, columns, self._formulas, sets, fits, self._correction, self._forced)

    def _fit_model(self, model: ModelSpec, settings: list[int], names: Sequence[str], X: Floats) -> list[FittedSetting]:
        sample, seed = self._sample, derive_seed(self._seed, model.label)
        y, weights, units = sample.y, sample.design.weights, sample.design.units
        if not X.shape[1]:  # no variable was selected, so the model has only an intercept
            return [FittedSetting(LinearRisk(compute_base_log_odds(y, weights), np.zeros(0)))] * len(settings)
        if not model.family.allows_missing:
            return model.family.fit((X, y, weights, units), settings, seed)
        indices = get_column_indices(sample.columns, names)
        columns = [sample.columns[index] for index in indices]
        return model.family.fit_with_missing((sample.X[:, indices], y, weights, units), columns, settings, seed)

    def _impute_variables(self, names: tuple[str, ...]) -> tuple[Step, Floats]:
        """Fit the imputer on only the variables in `names`, and apply it."""
        if names not in self._imputed:
            block = self._sample.get_variable_block(*names)
            step = self._grid.imputer.fit_step(block)
            self._imputed[names] = step, step(block)
        return self._imputed[names]

    def _run_selector(self, variable_set: VariableSet, names: tuple[str, ...]) -> list[str]:
        selector = self.selectors[variable_set] = clone(variable_set.selector)
        if hasattr(selector, "random_state"):
            selector.random_state = derive_seed(self._seed, variable_set.name)
        sample = self._sample
        _, variable = sample.get_variable_indices(get_column_indices(sample.columns, names))
        X = sample.get_variable_block(*names) if selector.allows_missing else self._impute_variables(names)[1]
        forced = np.isin(names, self._forced)
        selection_input = SelectionInput(X, sample.y, sample.design.weights, sample.design.units, variable, forced)
        return list(compress(names, selector.select_variables(selection_input) | forced))


def undersample_majority(sample: Sample, limit: int, seed: int) -> tuple[Sample, tuple[Step, ...]]:
    """Return at most `limit` rows, sparing the rarer classes, and the steps that restore the class proportions.

    Two classes are restored by an offset on the log odds. With more there is no such step, so rows are reweighted.
    """
    if not 0 < limit < len(sample):
        return sample, ()
    rng, remaining, sampled = make_rng(seed, "thin"), limit, []
    classes = sorted((np.flatnonzero(sample.y == label) for label in np.unique(sample.y)), key=len)
    for index, class_rows in enumerate(classes):
        size = min(len(class_rows), remaining // (len(classes) - index))
        sampled.append(rng.choice(class_rows, size, replace=False))
        remaining -= size
    subsample = sample.take(np.sort(np.concatenate(sampled)))
    if sample.y.max() > 1:
        before, after = (np.bincount(part.y, part.design.weights)[subsample.y] for part in (sample, subsample))
        design = replace(subsample.design, weights=subsample.design.weights * before / after)
        return replace(subsample, design=design), ()
    before_odds, after_odds = (compute_base_log_odds(part.y, part.design.weights) for part in (sample, subsample))
    return subsample, (LogOddsOffset(before_odds - after_odds),)
