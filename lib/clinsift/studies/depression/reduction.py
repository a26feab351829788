"""Step 4 as published: four selection methods on the whole cohort, the literature's set, and the final set."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Bools, Floats
from clinsift.models.encoding import EncodedColumn, get_column_indices
from clinsift.models.packed import PackedSample
from clinsift.parallel import run_single_threaded
from clinsift.selection.consensus import make_shortlists, rank_by_votes
from clinsift.selection.linear_rankings import LinearRankings, compute_covariance, rank_variables
from clinsift.studies.depression.models import make_cfs_selector
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.respondents import Respondents, get_set_variables


@dataclass(frozen=True)
class VariableReduction:
    """`shortlists` has each method's variables; `consensus_ranking` orders all by the number of lists.

    `rankings` is in the order of `variable_names` and `columns`. Only `weighted_cfs_set` uses the survey weights.
    """

    variable_names: tuple[str, ...]
    columns: tuple[EncodedColumn, ...]
    rankings: LinearRankings
    shortlists: dict[str, list[str]]
    cfs_merit: float
    weighted_cfs_set: list[str]
    literature_set: list[str]
    consensus_ranking: list[str]
    final_set: tuple[str, ...]


def reduce_variables(respondents: Respondents, parameters: Parameters) -> VariableReduction:
    return run_single_threaded(_run_selection_methods, respondents, parameters)


def _run_selection_methods(respondents: Respondents, parameters: Parameters) -> VariableReduction:
    cohort, schema = respondents.cohort, respondents.cohort.schema
    predictors = schema.list_predictors("candidate", "forced")
    measured = [name for name in predictors if not schema.variables[name].is_fitted]
    sample = PackedSample.from_cohort(cohort, measured or predictors)
    names, unit_weights = sample.variable_names, np.ones(len(sample))
    nominal = np.array([not schema.variables[name].is_continuous for name in names])
    selector, forced = make_cfs_selector(parameters, as_published=True), schema.list_predictors("forced")

    def select_by_cfs(weights: Floats) -> Bools:
        return selector.select_from_codes(sample.X, nominal, sample.y, weights, np.isin(names, forced))

    variable_indices = sample.get_variable_indices(get_column_indices(sample.columns, names))[1]
    covariance = compute_covariance(sample.get_matrix, sample.y, unit_weights)
    rankings = rank_variables(covariance, variable_indices, parameters.pca_variance)
    weighted = make_shortlists(select_by_cfs(sample.design.weights), rankings, parameters.shortlist)["cfs"]
    shortlists = make_shortlists(select_by_cfs(unit_weights), rankings, parameters.shortlist)
    ranked = [names[index] for index in rank_by_votes(shortlists, rankings)]
    final = respondents.prespecified_set or ranked[: parameters.final_size]
    return VariableReduction(
        variable_names=names,
        columns=sample.columns,
        rankings=rankings,
        shortlists={method: [names[index] for index in chosen] for method, chosen in shortlists.items()},
        cfs_merit=selector.subset_.merit,
        weighted_cfs_set=[names[index] for index in weighted],
        literature_set=[name for name in get_set_variables(schema, "literature") if name in names],
        consensus_ranking=ranked,
        final_set=tuple(dict.fromkeys([*final, *forced])),
    )
