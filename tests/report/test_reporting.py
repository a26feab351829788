"""The TRIPOD+AI page and the methods paragraph."""

import json
import re
import shutil

import pytest
from bs4 import BeautifulSoup

from builders import make_patient_table
from clinsift.protocols.stored_results import SavedResults
from clinsift.publish.notebooks import get_notebook_path, read_notebook
from clinsift.publish.render import render_report
from clinsift.publish.reporting import add_reporting_page, load_reporting_class
from clinsift.report.reporting import render_reporting_page
from clinsift.report.reporting.tripod import METHODS_HEADING, TRIPOD_ITEMS
from clinsift.resources import get_content_root
from clinsift.studies.catalogue import STUDIES
from notebook_runs import run_notebook, write_cohort_files

pytestmark = pytest.mark.slow

# The published checklist: each item's number, and how many sub-items it has.
SUB_ITEMS = {3: 3, 5: 2, 6: 3, 8: 3, 9: 3, 12: 7, 18: 6, 20: 3, 23: 2, 27: 3}
MARKUP_TITLE = "<script>$x$ {include} | </div>\n\n# y"
SHARED_PARAMETERS = {"folds": 7, "repeats": 4, "bootstraps": 123, "seed": 99, "training_rows": 77, "profile": "paper"}
CUT_OFF_PARAMETERS = {"target_ppv": 0.61, "min_flagged": 33, "prevalence": 0.07}
STUDY_PARAMETERS = {
    "bacteraemia": CUT_OFF_PARAMETERS
    | {"alpha": 0.2, "trees": 77, "missing_limit": 0.3, "svm_costs": [9], "events": 31},
    "groc": CUT_OFF_PARAMETERS | {"top": 11, "allow_stored_rows": True},
    "depression": CUT_OFF_PARAMETERS | {"final_size": 2, "confidence": 0.1, "trees": 77, "anticipated_auc": 0.7},
    "alzheimer": {"margin": 0.07, "budget": 12.5, "boosted_sets": "none", "boosting_rounds": 77},
}
EXPECTED_PHRASES = {
    "bacteraemia": "kept by the LASSO",
    "groc": "short forms",
    "depression": "C4.5",
    "alzheimer": "cheapest set whose AUC",
}
HEADINGS = {study: load_reporting_class(study).headings for study in STUDIES}


def describe_methods(run_directory):
    return load_reporting_class(SavedResults.from_directory(run_directory).study)(run_directory).describe_methods()


@pytest.fixture(scope="module", params=STUDIES)
def run(request, tmp_path_factory):
    directory, table = tmp_path_factory.mktemp(request.param), make_patient_table(150)
    rule = {"reason": "Too noisy", "drop_if": {"noise": {"above": 1}}}
    files = write_cohort_files(directory, table.assign(id=table.index // 2), title=MARKUP_TITLE, eligibility=[rule])
    return run_notebook(request.param, directory, **files)


def test_every_item_and_sub_item_is_listed_once_and_in_order():
    numbers = [f"{item}{letter}" for item in range(1, 28) for letter in "abcdefg"[: SUB_ITEMS.get(item, 0)] or [""]]
    assert [item.number for item in TRIPOD_ITEMS] == numbers
    known = {"methods", *(location for locations in HEADINGS.values() for location in locations)}
    assert all(location in known or "." in location for item in TRIPOD_ITEMS for location in item.locations)


@pytest.mark.parametrize("study", STUDIES)
def test_each_linked_heading_is_in_the_studys_notebook_exactly_once(study):
    cells = json.loads((get_content_root() / "notebooks" / f"{study}.ipynb").read_text(encoding="utf-8"))["cells"]
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    headings = re.findall(r"^#+ (.*)$", prose, re.MULTILINE)
    linked = {heading for location in HEADINGS[study].values() for heading in location} - {METHODS_HEADING}
    assert {heading: headings.count(heading) for heading in linked} == dict.fromkeys(linked, 1)

    page = render_reporting_page(HEADINGS[study], "", simulated=False)
    assert sorted(re.findall(r"^\| (\d+[a-g]?) \|", page, re.MULTILINE)) == sorted(item.number for item in TRIPOD_ITEMS)
    assert not re.search("complian|complies|adher", page, re.IGNORECASE)


def test_the_methods_describe_this_study_and_these_data(run):
    text, results = describe_methods(run.run_directory), run.results
    assert [study for study, phrase in EXPECTED_PHRASES.items() if phrase in text] == [results["study"]]
    for phrase in f"{results['data']['rows_analysed']} records", "“Too noisy”", "3-fold", "one person stayed together":
        assert phrase in text
    assert not re.search("simulated|Survey weights|strata", text)


def test_the_methods_change_with_each_parameter(run, tmp_path):
    directory, results = shutil.copytree(run.run_directory, tmp_path / "run"), run.results
    texts = {describe_methods(directory)}
    changes = SHARED_PARAMETERS | STUDY_PARAMETERS[results["study"]]
    for name, value in changes.items():
        assert name in results["parameters"]
        changed = results | {"parameters": results["parameters"] | {name: value}}
        (directory / "results.json").write_text(json.dumps(changed))
        texts.add(describe_methods(directory))
    assert len(texts) == len(changes) + 1


@pytest.mark.parametrize("run", ["depression"], indirect=True)
def test_every_link_of_the_rendered_page_resolves_and_a_users_text_stays_text(run, tmp_path):
    directory = shutil.copytree(run.run_directory, tmp_path / "run")
    notebook, extra_pages = add_reporting_page(read_notebook(get_notebook_path("depression")), directory)
    (directory / "notebook.ipynb").touch()
    render_report(notebook, directory, extra_pages)
    pages = {
        name: BeautifulSoup((directory / name).read_text(encoding="utf-8"), "html.parser").article
        for name in ("index.html", "reporting.html")
    }
    assert pages["index.html"].find("a", href="reporting.html")
    links = {link["href"] for link in pages["reporting.html"].find_all("a")}
    assert "index.html#for-whom-does-it-work" in links
    for file, _, anchor in (link.partition("#") for link in links):
        assert pages[file or "reporting.html"].find(id=anchor) if anchor else (directory / file).is_file()
    assert (directory / "methods.txt").read_text(encoding="utf-8").strip() in pages["reporting.html"].get_text()
    assert not pages["reporting.html"].find("script")
