"""The validated comparison of all items, the top items and short forms, each selected inside the folds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer
from clinsift.protocols.risk_protocol import ValidationResult, validate_grid
from clinsift.selection.beyond_gate import ItemLevels, split_information
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.families import BoostingFamily, NeighbourFamily, RidgeFamily, SvmFamily, TreeFamily
from clinsift.selection.grid import CandidateGrid, FittedGrid, FoldPreprocessor
from clinsift.studies.groc.algorithms.short_form import order_questions
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.respondents import GrocSurvey
from clinsift.validation.interval import Interval
from clinsift.validation.selection_rule import select_best_index

FORM_LENGTHS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 45)


@dataclass(frozen=True)
class SurveyGrid(CandidateGrid):
    """A grid whose short forms and top set are filled from a ranking of the training rows."""

    ancestor_gates: dict[str, list[str]] = field(default_factory=dict)
    form_lengths: dict[VariableSet, int] = field(default_factory=dict)
    top_set_sizes: dict[VariableSet, int] = field(default_factory=dict)

    def fit(self, sample: Sample, seed: int) -> FittedGrid:
        order, levels = self.compute_question_order(sample), ItemLevels.from_sample(sample, self.ancestor_gates)
        ranked = split_information(levels, sample.y, sample.design).index
        selections = {form: tuple(order[:length]) for form, length in self.form_lengths.items()}
        for top, size in self.top_set_sizes.items():
            selections[top] = tuple(name for item in ranked[:size] for name in (*self.ancestor_gates[item], item))
        return FoldPreprocessor(self, sample, seed, selections).fit()

    def compute_question_order(self, sample: Sample) -> list[str]:
        forced = [name for name in self.schema.list_predictors("forced") if name in self.ancestor_gates]
        return order_questions(sample, self.ancestor_gates, max(self.form_lengths.values(), default=0), forced)


@dataclass(frozen=True)
class ShortForm:
    """`auc_by_length` gives the AUC of each length's best model, with the full questionnaire last.

    `auc` and `loss` are corrected for the selection of the length. The question counts are means over
    respondents.
    """

    auc_by_length: pd.DataFrame
    items: list[str]
    question_count: float
    full_question_count: float
    auc: Interval
    loss: Interval


def run_validated(
    survey: GrocSurvey, parameters: Parameters, lengths: Sequence[int] = FORM_LENGTHS, trees: int = 100
) -> ValidationResult:
    """Validate the candidate grid. Fewer form `lengths` and boosted `trees` make it smaller."""
    items, schema = survey.usable_items, survey.binary_cohort.schema
    gates = survey.get_ancestor_gates(items)
    forced = {name for item in schema.list_predictors("forced") if item in gates for name in (*gates[item], item)}
    lengths = [length for length in lengths if len(forced) <= length < len(items)]
    forms = {VariableSet(f"form {length}", f"short form of {length}"): length for length in lengths}
    size = min(parameters.top, len(items) // 2)
    top = VariableSet("top", f"top {size} beyond gates, with their gates")
    boosting = BoostingFamily((2,), (trees, 2 * trees), 0.1)
    models = [
        *(ModelSpec(family, form) for form in forms for family in (RidgeFamily(), BoostingFamily((2,), (trees,), 0.1))),
        *(ModelSpec(family, top) for family in (RidgeFamily(), SvmFamily((0.01,)), TreeFamily((0.005,)), boosting)),
        ModelSpec(NeighbourFamily(), top),
        ModelSpec(boosting, VariableSet("all", "all variables", tuple(items))),
    ]
    grid = SurveyGrid(
        schema,
        tuple(candidate for model in models for candidate in model.make_candidates()),
        MedianImputer(),
        training_rows=parameters.training_rows,
        ancestor_gates=gates,
        form_lengths=forms,
        top_set_sizes={top: size},
    )
    return validate_grid(survey.binary_cohort, grid, parameters)


def choose_short_form(survey: GrocSurvey, validated: ValidationResult, parameters: Parameters) -> ShortForm:
    """Choose the shortest form whose best model is within `parameters.tolerance` of the best model on all items."""
    grid, contest, usable = validated.grid, validated.contest, survey.usable_items
    assert isinstance(grid, SurveyGrid)
    variable_sets = [candidate.model_settings[0][0].variable_set for candidate in grid.candidates]
    masks = [np.array([variable_set == form for variable_set in variable_sets]) for form in grid.form_lengths]
    masks.append(np.array([set(usable) <= set(variable_set.variables) for variable_set in variable_sets]))
    lengths = [*grid.form_lengths.values(), len(usable)]

    def select_shortest(auc: Floats) -> Ints:
        by_length = np.array([auc[mask].max(axis=0) for mask in masks])
        return np.asarray((~(by_length < by_length[-1] - parameters.tolerance)).argmax(axis=0))

    out_of_bag_auc = np.array([contest.score_best_eligible(mask) for mask in masks])
    selected_auc = out_of_bag_auc[select_shortest(contest.drawn_auc), np.arange(len(contest.winners))]
    length, items = lengths[int(select_shortest(contest.cv_auc))], usable
    if length < len(usable):
        items = grid.compute_question_order(Sample.from_cohort(survey.binary_cohort))[:length]
    curve = [contest.estimate_candidate_auc(int(select_best_index(contest.cv_auc, mask))) for mask in masks]
    return ShortForm(
        auc_by_length=pd.DataFrame(curve, pd.Index(lengths, name="questions")),
        items=items,
        question_count=survey.branching.compute_mean_question_count(items, survey.cohort),
        full_question_count=survey.branching.compute_mean_question_count(usable, survey.cohort),
        auc=contest.compute_corrected_interval(selected_auc),
        loss=Interval.from_draws(out_of_bag_auc[-1] - selected_auc),
    )
