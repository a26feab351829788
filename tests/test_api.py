"""The Python API."""

import subprocess
import sys
import tempfile

import numpy as np
import pandas as pd
import pytest

import clinsift
from builders import make_patient_table
from notebook_runs import TINY_PARAMETERS

pytestmark = pytest.mark.slow

SIZE_LEVELS = ["tiny", "big", "awesome"]


def make_frame(row_count=200, seed=0):
    table = make_patient_table(row_count, seed).set_axis(np.arange(row_count)[::-1] * 3)
    size = pd.cut(table.pop("weak"), [-9, -0.5, 0.5, 9], labels=SIZE_LEVELS)
    crp = ["<5" if row % 9 == 0 else 5.5 + row for row in range(row_count)]
    return table.assign(size=size, y=table["y"] == 1, crp=crp)


def test_importing_the_package_loads_no_library():
    code = "import sys, clinsift.cli; assert 'run' in dir(clinsift) and not {'pandas', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_frame_is_run_scored_and_validated_and_leaves_no_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", temporary_directory := tempfile.mkdtemp())
    run = clinsift.run(
        "alzheimer", make_frame(), outcome="y", event=True, out=tmp_path / "run", **TINY_PARAMETERS["alzheimer"]
    )
    assert run.report.is_file()
    assert run.results["data"]["rows_analysed"] == 200
    assert "levels: [tiny, big, awesome]" in (run.folder / "schema.yml").read_text(encoding="utf-8")
    assert "strong" in run.model.inputs

    new_patients = make_frame(400, seed=1)
    risks = clinsift.predict(run, new_patients)["risk"]
    assert risks.index.equals(new_patients.index)
    assert risks.corr(new_patients["strong"]) > 0.7
    assert len(clinsift.validate(run, new_patients).cohort) == 400
    type(tmp_path)(temporary_directory).rmdir()  # fails unless it is empty


def test_a_draft_is_answered_and_checked():
    table = make_frame().assign(q=np.resize([1, 2, 3, 9], 200))
    with pytest.raises(clinsift.OpenDecisions) as raised:
        clinsift.run("groc", table, outcome="y")
    assert raised.value.questions[0].columns == ("q",)
    draft = clinsift.draft_schema(table, "y", decide={"q": ["missing", "ordinal"]})
    values = clinsift.check(table, draft).values
    assert (values["q"].isna().sum(), list(values["size"].cat.categories)) == (50, SIZE_LEVELS)
    with pytest.raises(clinsift.InputError, match=r"(?s)'strong'.*'q'"):
        clinsift.check(table.assign(q=5, strong="high"), draft)


@pytest.mark.parametrize(
    ("options", "message"), [({"event": 1}, "needs `outcome`"), ({"outcome": "y", "fodls": 3}, "mean 'folds'")]
)
def test_an_invalid_option_is_rejected(options, message):
    with pytest.raises(clinsift.InputError, match=message):
        clinsift.run("bacteraemia", make_frame(), **options)
