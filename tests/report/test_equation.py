import numpy as np
import pytest
from scipy.special import expit

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer, PrincipalComponents, Splines
from clinsift.models.risk_model import RiskModel
from clinsift.report.equation import extract_equation
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.families import ForestFamily, LogisticFamily, RidgeFamily, SvmFamily
from clinsift.selection.grid import CandidateGrid

COHORT = make_test_cohort(add_missing_values(make_patient_table(200), "weak", "colour"))
SAMPLE = Sample.from_cohort(COHORT)


def fit_model(family, basis=None, training_rows=0):
    variable_set = VariableSet("all", "all", tuple(COHORT.schema.variables), basis=basis)
    [candidate] = ModelSpec(family, variable_set).make_candidates()
    grid = CandidateGrid(COHORT.schema, (candidate,), MedianImputer(), training_rows=training_rows)
    return RiskModel.from_ensemble("", grid.fit(SAMPLE, 0).make_ensemble(candidate), COHORT, None)


@pytest.mark.parametrize(
    "settings", [(LogisticFamily(),), (SvmFamily((1,)), PrincipalComponents(0.8)), (RidgeFamily(), None, 100)]
)
def test_the_printed_equation_gives_the_models_risks(settings):
    model = fit_model(*settings)
    equation = extract_equation(model)
    terms = np.where(np.isnan(SAMPLE.X), equation.imputed_values, SAMPLE.X)
    np.testing.assert_allclose(
        expit(equation.intercept + terms @ equation.coefficients), model.pipeline.predict_risk(COHORT.values)
    )
    assert equation.terms == ["strong", "weak", "noise", "colour is green", "colour is red"]


def test_the_pages_spline_formula_gives_the_models_risks():
    model = fit_model(RidgeFamily(), Splines())
    equation = extract_equation(model)
    terms = list(np.where(np.isnan(SAMPLE.X), equation.imputed_values[:5], SAMPLE.X).T)
    for label in equation.terms[5:]:
        x, order = terms[equation.terms.index(label.partition(":")[0])], int(label.split()[3]) - 1
        knots = np.array(label.partition("knots ")[2].rstrip(")").split(", "), dtype=float)
        cubes = np.maximum(x - knots[:, None], 0) ** 3
        *_, penultimate, last = knots
        basis = cubes[order] - cubes[2] * (last - knots[order]) / (last - penultimate)
        basis += cubes[3] * (penultimate - knots[order]) / (last - penultimate)
        terms.append(basis / (last - knots[0]) ** 2)
    risks = expit(equation.intercept + equation.coefficients @ terms)
    assert len(terms) == 11
    np.testing.assert_allclose(risks, model.pipeline.predict_risk(COHORT.values), atol=1e-4)


def test_a_forest_has_no_equation():
    assert extract_equation(fit_model(ForestFamily(5))) is None
