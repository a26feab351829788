import ast

import pytest
from papermill import inspect_notebook

from clinsift.errors import InputError
from clinsift.publish.notebooks import get_notebook_path, read_notebook
from clinsift.studies.bacteraemia import Parameters
from clinsift.studies.catalogue import STUDIES, find_study


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("allow_stored_rows", "false", False),
        ("data", "007", "007"),
        ("boosting_depths", "[1,2]", (1, 2)),
        ("svm_costs", "0.5, 2", (0.5, 2)),
        ("svm_costs", 3, (3,)),
        ("prevalence", "0.2", 0.2),
        ("prevalence", "cohort", "cohort"),
    ],
)
def test_text_is_read_as_the_declared_type(name, text, value):
    assert getattr(Parameters.parse({name: text}), name) == value


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"fold": 5}, "unknown name 'fold'. Did you mean 'folds'"),
        ({"folds": "many"}, "folds: .*integer.*not 'many'"),
        ({"target_ppv": 90}, "target_ppv: .*less than or equal to 1"),
        ({"svm_costs": "[]"}, "svm_costs: .*at least 1"),
        ({"profile": "fast"}, "'quick' or 'paper'"),
    ],
)
def test_a_bad_parameter_is_refused_with_its_cause(overrides, expected_message):
    with pytest.raises(InputError, match=expected_message):
        Parameters.parse(overrides)


def test_an_explicit_value_overrides_the_profile():
    assert Parameters.parse({"profile": "paper"}).get_reduced_settings() == {}
    quick = Parameters.parse({"trees": 500})
    assert (quick.trees, quick.get_reduced_settings()["repeats"]) == (500, (1, 5))
    assert "trees" not in quick.get_reduced_settings()


@pytest.mark.parametrize("profile", ["quick", "paper"])
@pytest.mark.parametrize("study", STUDIES)
def test_the_parameters_cell_holds_plain_literals_that_match_the_library(study, profile):
    parameter_class = find_study(study).Parameters
    defaults = {
        name: ast.literal_eval(spec["default"]) for name, spec in inspect_notebook(get_notebook_path(study)).items()
    }
    assert list(defaults) == parameter_class.list_names()
    assert (
        parameter_class.from_notebook(defaults | {"profile": profile}).model_dump()
        == parameter_class.parse({"profile": profile}).model_dump()
    )


@pytest.mark.parametrize("study", STUDIES)
def test_notebooks_hold_no_outputs_and_define_no_functions(study):
    cells = [cell for cell in read_notebook(get_notebook_path(study)).cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    assert not any(isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef) for node in nodes)
