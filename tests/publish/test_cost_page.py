"""The cost study's page on a user's own table, and its sliders in a browser."""

import io
import json
import shutil

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from builders import add_missing_values
from clinsift.privacy.policy import get_policy
from clinsift.selection.frontier import recommend
from clinsift.studies import alzheimer
from clinsift.studies.alzheimer.views import published_tables, sentences, validated_tables
from clinsift.studies.alzheimer.views.wording import format_row_name
from clinsift.validation.macro_auc import macro_auc
from cost_cohorts import GROUPS, SMALL_COST_PARAMETERS, make_clinic_table, make_priced_cohort, prepare_cost_study
from small_runs import run_python_module

pytestmark = pytest.mark.slow

MARKUP = '</div><script>window.ran=1</script><b>"$x$ & $y'
TABLE = add_missing_values(make_clinic_table(), "scan")
COHORT = make_priced_cohort(
    TABLE, {"age": {"defines_outcome": True}}, groups=GROUPS | {"scan": GROUPS["scan"] | {"label": MARKUP}}
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("clinic")
    TABLE.to_csv(directory / "clinic.csv", index=False)
    (directory / "clinic.yml").write_text(COHORT.schema.to_yaml(), encoding="utf-8")
    overrides = SMALL_COST_PARAMETERS | {"weights": "money=2,pain=1"}
    flags = [argument for name, value in overrides.items() for argument in ("-p", name, value)]
    process = run_python_module(
        "clinsift", "run", "alzheimer", "--data", "clinic.csv", "--schema", "clinic.yml", *flags, cwd=directory
    )
    assert (process.returncode, process.stderr) == (0, "")
    return directory / "runs" / "alzheimer"


def test_the_run_directory_follows_the_contract_and_its_model_predicts(run):
    results = json.loads((run / "results.json").read_text(encoding="utf-8"))
    frontier = pd.DataFrame(results["details"]["frontier"])
    assert list(frontier) == ["groups", "cost", "auc"]
    assert (frontier[["cost", "auc"]].diff()[1:] > 0).all(axis=None)
    assert results["details"]["recommended"] in results["details"]["frontier"]
    assert results["validated"]["accuracy"]["low"] > results["baseline"]["accuracy"]

    new = make_clinic_table(600, seed=1)
    new[results["selected"]].to_csv(run.parent / "new.csv", index=False)
    risks = pd.read_csv(io.StringIO(run_python_module("clinsift", "predict", run, "new.csv", cwd=run.parent).stdout))
    holdout_auc = macro_auc(new["y"].to_numpy(), risks.filter(like="risk of").to_numpy())
    assert results["validated"]["auc"]["low"] < holdout_auc < results["validated"]["auc"]["high"]


def test_without_scripts_the_page_has_its_figures_and_labels_stay_text(run):
    article = BeautifulSoup((run / "index.html").read_text(encoding="utf-8"), "html.parser").article
    assert MARKUP in article.get_text()
    assert not article.select("script, b")
    assert "The sliders need scripts" in article.select_one(".cost-sliders").get_text()
    assert any("map of the weightings" in image["alt"] for image in article.select("img"))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_a_moved_slider_gives_the_set_that_the_library_computes(run):
    playwright = pytest.importorskip("playwright.sync_api")
    table = alzheimer.run_validated(*prepare_cost_study(COHORT)).table
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page(offline=True)
        page.goto((run / "index.html").as_uri())
        answer, seen = page.locator(".cost-sliders .answer"), set()

        def set_sliders(*values):
            for name, value in zip(("weight-0", "weight-1", "budget", "margin"), values, strict=True):
                page.locator(f".cost-sliders input[name={name}]").fill(f"{value:g}")

        def compute_expected_name(weights, budget, margin):
            return format_row_name(table, recommend(table.compute_costs(np.array(weights)), table.auc, budget, margin))

        assert answer.locator("strong").text_content() == compute_expected_name([2, 1], np.inf, 0.02)
        rng = np.random.default_rng(0)
        for _ in range(12):
            weights, budget, margin = rng.integers(1, 11, 2) / [10, 1], rng.integers(1, 14), rng.choice([0, 0.05])
            set_sliders(*weights, budget, margin)
            seen.add(expected := compute_expected_name(weights, budget, margin))
            assert answer.locator("strong").text_content() == expected
        assert len(seen) >= 3
        assert any(MARKUP in name for name in seen)
        assert page.evaluate("window.ran") is None
        set_sliders(0, 0, 5, 0)
        assert "weights are all zero" in answer.text_content()
        set_sliders(1, 0, 0.5, 0)
        assert "below the cheapest test, which costs 1." in answer.text_content()


def test_small_counts_of_who_was_tested_are_hidden():
    table = make_clinic_table()
    table.loc[table.index[table["y"] == 0][3:], "scan"] = np.nan
    table.loc[:1, "salt"] = np.nan
    patients, parameters = prepare_cost_study(make_priced_cohort(table))
    checks = alzheimer.check_gaps(patients, alzheimer.run_published(patients, parameters), parameters)
    rates = validated_tables.tabulate_testing_rates(patients, checks).apply_policy(get_policy(patients.cohort))
    assert rates.frame.iloc[0, 1:4].tolist() == ["hidden"] * 3
    assert published_tables.tabulate_categories(patients).frame["Have a value"][2] == "all but <5"


def test_the_page_names_a_bounded_search_and_missing_costs():
    patients, parameters = prepare_cost_study(
        make_priced_cohort(groups={}, shared_costs={}), exact_up_to=3, boosted_sets="none"
    )
    validated = alzheimer.run_validated(patients, parameters)
    assert "bounded search" in sentences.describe_search(patients, validated, parameters).text
    assert "each variable costs 1" in sentences.describe_cost_basis(patients).text
