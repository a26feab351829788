"""The source's models under the validated protocol."""

from clinsift.data.cohort import Cohort
from clinsift.describe.screening import VariableScreen
from clinsift.models.preprocessing import MedianImputer
from clinsift.protocols.risk_protocol import ValidationResult, validate_grid
from clinsift.selection.candidates import ModelSpec, make_ensemble_candidate
from clinsift.selection.families import NeighbourFamily
from clinsift.selection.grid import CandidateGrid
from clinsift.studies.bacteraemia.models import ENSEMBLE_LABEL, make_source_models, select_ensemble_members
from clinsift.studies.bacteraemia.parameters import Parameters


def make_validated_grid(cohort: Cohort, parameters: Parameters) -> CandidateGrid:
    """Every setting of every model, nearest neighbours, and the ensemble at its members' middle settings."""
    models = make_source_models(cohort.schema, parameters)
    members = [model.make_candidates() for model in select_ensemble_members(models)]
    candidates = (
        *(candidate for model in models for candidate in model.make_candidates()),
        *ModelSpec(NeighbourFamily(), models[0].variable_set).make_candidates(),
        make_ensemble_candidate(ENSEMBLE_LABEL, [settings[len(settings) // 2] for settings in members]),
    )
    screen = VariableScreen(parameters.missing_limit, parameters.redundancy_limit)
    return CandidateGrid(cohort.schema, candidates, MedianImputer(), screen, training_rows=parameters.training_rows)


def run_validated(cohort: Cohort, parameters: Parameters) -> ValidationResult:
    return validate_grid(cohort, make_validated_grid(cohort, parameters), parameters)
