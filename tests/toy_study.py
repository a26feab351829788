"""A study outside the package: the AUC of one column. It runs a notebook that lies beside this file."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from clinsift.errors import InputError
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.result import Result
from clinsift.protocols.study import Study
from clinsift.studies.catalogue import load_study_cohort
from clinsift.validation.auc import delong


class Parameters(RunParameters):
    data: str = Field("heart", description="A named data set, or a file.")
    marker: str = Field("strong", description="The variable to score.")


@dataclass(frozen=True)
class Details:
    row_count: int


def check_marker(cohort, parameters):
    if parameters.marker not in cohort.values:
        raise InputError(f"marker is {parameters.marker!r}, which is not a variable.")
    return cohort


def score_marker(cohort, parameters):
    auc = delong(cohort.outcome, cohort.values[parameters.marker].to_numpy())
    return Result("toy", cohort, parameters, {}, {"auc": auc}, {}, [parameters.marker], Details(len(cohort)))


STUDY = Study(
    name="toy",
    title="One marker",
    Parameters=Parameters,
    load_cohort=load_study_cohort,
    prepare=check_marker,
    analyse=score_marker,
    notebook=Path(__file__).with_suffix(".ipynb"),
)
