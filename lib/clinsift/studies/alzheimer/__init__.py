"""The Alzheimer cost study: which categories of test are worth their price."""

from clinsift.protocols.study import Study
from clinsift.studies.alzheimer.missingness_check import MissingnessCheck, check_gaps
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients, prepare_patients
from clinsift.studies.alzheimer.published import CostReplicationResult, run_published
from clinsift.studies.alzheimer.result import CostHoldoutPerformance, measure_truth, run_analysis, summarise
from clinsift.studies.alzheimer.sensitivity import CostSensitivity, measure_sensitivity
from clinsift.studies.alzheimer.simulator import SIMULATOR
from clinsift.studies.alzheimer.validated import CostValidationResult, run_validated, run_without_defining
from clinsift.studies.catalogue import load_study_cohort

__all__ = [
    "SIMULATOR",
    "STUDY",
    "CostHoldoutPerformance",
    "CostPatients",
    "CostReplicationResult",
    "CostSensitivity",
    "CostValidationResult",
    "MissingnessCheck",
    "Parameters",
    "check_gaps",
    "load",
    "measure_sensitivity",
    "measure_truth",
    "run_published",
    "run_validated",
    "run_without_defining",
    "summarise",
]

STUDY = Study(
    name="alzheimer",
    title="Cost",
    Parameters=Parameters,
    load_cohort=load_study_cohort,
    prepare=prepare_patients,
    analyse=run_analysis,
    simulator=SIMULATOR,
    reporting=f"{__name__}.views.reporting:AlzheimerReporting",
)
load = STUDY.load
