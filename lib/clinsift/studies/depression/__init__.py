"""The BRFSS depression study: six steps of data mining on a survey, and the same with its design carried through."""

from clinsift.protocols.study import Study
from clinsift.studies.depression.exploration import DepressionExploration, explore
from clinsift.studies.depression.generalization import cross_validate_by_site, score_subgroups
from clinsift.studies.depression.interpretation import interpret
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.published import DepressionReplicationResult, run_published
from clinsift.studies.depression.reduction import VariableReduction, reduce_variables
from clinsift.studies.depression.respondents import Respondents, arrange, load_survey_cohort
from clinsift.studies.depression.result import DepressionStageResults, measure_truth, run_analysis, summarise
from clinsift.studies.depression.simulator import SIMULATOR
from clinsift.studies.depression.validated import DepressionValidationResult, measure_stability, run_validated

__all__ = [
    "SIMULATOR",
    "STUDY",
    "DepressionExploration",
    "DepressionReplicationResult",
    "DepressionStageResults",
    "DepressionValidationResult",
    "Parameters",
    "Respondents",
    "VariableReduction",
    "arrange",
    "cross_validate_by_site",
    "explore",
    "interpret",
    "load",
    "measure_stability",
    "measure_truth",
    "reduce_variables",
    "run_published",
    "run_validated",
    "score_subgroups",
    "summarise",
]

STUDY = Study(
    name="depression",
    title="Depression",
    Parameters=Parameters,
    load_cohort=load_survey_cohort,
    prepare=arrange,
    analyse=run_analysis,
    simulator=SIMULATOR,
    reporting=f"{__name__}.views.reporting:DepressionReporting",
)
load = STUDY.load
