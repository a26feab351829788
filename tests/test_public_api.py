"""Every name in the API reference imports and is documented, and the manual's Python examples run."""

import doctest
import inspect
import pkgutil
import re
from pathlib import Path

import numpy as np
import pytest

from builders import make_patient_table

ROOT = Path(__file__).parents[1]
API_PAGE = (ROOT / "book" / "api.md").read_text(encoding="utf-8")
PUBLIC_NAMES = [
    name
    for owner, members in re.findall(r"\.\. auto\w+:: ([\w.]+).*\n(?: +:members: (.+))?", API_PAGE)
    for name in [owner, *(f"{owner}.{member}" for member in re.findall(r"\w+", members))]
]
EXAMPLES = {
    path.name: examples
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if (examples := re.findall(r"```python\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL))
}
PUBLISHED_MODEL = "intercept: -0.5\ncoefficients: {strong: 1.5}\n"


@pytest.mark.parametrize("name", PUBLIC_NAMES)
def test_a_public_name_imports_and_documents_each_parameter(name):
    value = pkgutil.resolve_name(name)
    docstring = inspect.getdoc(value)
    assert docstring
    if callable(value) and not (inspect.isclass(value) and issubclass(value, Exception)):
        documented = re.findall(r"\w+", " ".join(re.findall(r"^([\w*, ]+?)(?: : .*)?$", docstring, re.MULTILINE)))
        assert set(inspect.signature(value).parameters) - {"self", *documented} == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PUBLIC_NAMES if ">>>" in (pkgutil.resolve_name(name).__doc__ or "")])
def test_a_docstring_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value = pkgutil.resolve_name(name)
    example = doctest.DocTestParser().get_doctest(value.__doc__, vars(inspect.getmodule(value)).copy(), name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.slow
@pytest.mark.parametrize("page", EXAMPLES)
def test_the_python_examples_of_a_manual_page_run(page, tmp_path, monkeypatch):
    """The namespace holds the names that the pages leave to the reader."""
    monkeypatch.chdir(tmp_path)
    frame = make_patient_table(200)
    y = frame.pop("y")
    frame["culture"] = y.map({0: "negative", 1: "positive"})
    X = (frame[["strong", "weak", "noise"]] > 0).to_numpy(dtype=float)
    table = frame.assign(patient=frame.index)
    namespace = {"frame": frame, "new_patients": frame.head(), "X": X, "y": y, "weights": np.ones(len(y))}
    if page == "scoring.md":
        stored_run = ROOT / "tests" / "stored_runs" / "0.2.1" / "depression"  # fitted on these variables
        Path("runs").mkdir()
        stored_run.copy("runs/bacteraemia")
        Path("score.yml").write_text(PUBLISHED_MODEL)
        table = table.assign(sex="f", rare="a", ward="A", extra=0.0)
    for example in EXAMPLES[page]:
        exec(example, namespace | {"table": table})
