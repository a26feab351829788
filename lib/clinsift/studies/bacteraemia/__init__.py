"""The TB bacteraemia study: 45 ways to choose variables and a model, and a cut-off for a target PPV."""

from clinsift.protocols.risk_protocol import measure_stability
from clinsift.protocols.study import Study
from clinsift.studies.bacteraemia.exploration import BacteraemiaExploration, explore
from clinsift.studies.bacteraemia.parameters import Parameters
from clinsift.studies.bacteraemia.patients import BacteraemiaPatients, prepare_patients
from clinsift.studies.bacteraemia.published import BacteraemiaReplicationResult, run_published
from clinsift.studies.bacteraemia.result import BacteraemiaHoldoutPerformance, measure_truth, run_analysis, summarise
from clinsift.studies.bacteraemia.simulator import SIMULATOR
from clinsift.studies.bacteraemia.validated import run_validated
from clinsift.studies.catalogue import load_study_cohort

__all__ = [
    "SIMULATOR",
    "STUDY",
    "BacteraemiaExploration",
    "BacteraemiaHoldoutPerformance",
    "BacteraemiaPatients",
    "BacteraemiaReplicationResult",
    "Parameters",
    "explore",
    "load",
    "measure_stability",
    "measure_truth",
    "run_published",
    "run_validated",
    "summarise",
]

STUDY = Study(
    name="bacteraemia",
    title="Bacteraemia",
    Parameters=Parameters,
    load_cohort=load_study_cohort,
    prepare=prepare_patients,
    analyse=run_analysis,
    simulator=SIMULATOR,
    reporting=f"{__name__}.views.reporting:BacteraemiaReporting",
)
load = STUDY.load
