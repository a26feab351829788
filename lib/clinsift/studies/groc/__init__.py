"""The survey study: which questions predict a global rating of change (GROC)."""

from clinsift.protocols.study import Study
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.published import GrocReplicationResult, run_published
from clinsift.studies.groc.ranking import ItemRanking, rank_beyond_gates
from clinsift.studies.groc.recovery import measure_recovery
from clinsift.studies.groc.respondents import GrocSurvey, load_survey_cohort, prepare_survey
from clinsift.studies.groc.result import run_analysis, summarise
from clinsift.studies.groc.side_analyses import AblationLosses, analyse_all_classes, measure_losses
from clinsift.studies.groc.simulator import SIMULATOR
from clinsift.studies.groc.validated import ShortForm, choose_short_form, run_validated

__all__ = [
    "SIMULATOR",
    "STUDY",
    "AblationLosses",
    "GrocReplicationResult",
    "GrocSurvey",
    "ItemRanking",
    "Parameters",
    "ShortForm",
    "analyse_all_classes",
    "choose_short_form",
    "load",
    "measure_losses",
    "measure_recovery",
    "rank_beyond_gates",
    "run_published",
    "run_validated",
    "summarise",
]

STUDY = Study(
    name="groc",
    title="Survey",
    Parameters=Parameters,
    load_cohort=load_survey_cohort,
    prepare=prepare_survey,
    analyse=run_analysis,
    simulator=SIMULATOR,
    reporting=f"{__name__}.views.reporting:GrocReporting",
)
load = STUDY.load
