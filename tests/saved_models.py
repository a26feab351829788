"""Builds a run's model.json and schema.yml without running a study."""

from builders import make_test_cohort
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer
from clinsift.models.risk_model import RiskModel, load_model
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.families import LogisticFamily
from clinsift.selection.grid import CandidateGrid


def make_saved_model(folder, table, names=("strong", "colour"), variables=None, cut_off=0.4, **keys):
    """A logistic model of `names`, fitted on a table that `builders.make_schema` describes."""
    cohort = make_test_cohort(table, variables, **keys)
    [candidate] = ModelSpec(LogisticFamily(), VariableSet("set", "set", names)).make_candidates()
    fitted = CandidateGrid(cohort.schema, (candidate,), MedianImputer()).fit(Sample.from_cohort(cohort), 0)
    folder.mkdir(exist_ok=True)
    RiskModel.from_ensemble(candidate.label, fitted.make_ensemble(candidate), cohort, cut_off).save(folder)
    (folder / "schema.yml").write_text(cohort.schema.to_yaml(), encoding="utf-8")
    return load_model(folder)
