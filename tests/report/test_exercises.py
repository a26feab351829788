"""The case studies' solutions, on a user's own table. The book's build runs them on the simulated cohorts."""

import json
from unittest import mock

import numpy as np
import pandas as pd
import pytest

from clinsift.report import blocks, page
from clinsift.resources import get_content_root
from notebook_runs import STUDIES, run_notebook, write_cohort_files

pytestmark = pytest.mark.slow


def read_solutions(study):
    cells = json.loads((get_content_root() / "notebooks" / f"{study}.ipynb").read_text(encoding="utf-8"))["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return ["".join(cell["source"]) for cell in code if "solution" in cell["metadata"].get("tags", [])]


@pytest.mark.parametrize("study", STUDIES)
def test_each_solution_runs_independently_and_adds_no_file_to_the_run(study, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(160, 4)).round(2), columns=["a", "b", "c", "d"])
    table["y"] = (table["a"] + rng.normal(size=len(table)) > 0.4).astype(int)
    run = run_notebook(study, tmp_path, **write_cohort_files(tmp_path, table))
    files = dict(run.namespace["page"]._files)

    assert len(read_solutions(study)) >= 2
    for solution in read_solutions(study):
        displayed = []
        with mock.patch.object(page, "display", displayed.append):
            exec(solution, dict(run.namespace))
        assert isinstance(displayed[0], blocks.Table)
        assert len(displayed[0].frame) >= 2
        assert not any(word in block.to_html() for block in displayed for word in ("nan", "undefined", "np."))
    assert run.namespace["page"]._files == files
