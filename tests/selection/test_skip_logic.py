import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import mutual_info_score
from sklearn.metrics.cluster import contingency_matrix, expected_mutual_information

from builders import make_test_cohort
from clinsift.describe.skip_logic import SkipLogic
from clinsift.models.encoding import Sample
from clinsift.selection.beyond_gate import ItemLevels, split_information

ITEMS = ["inner", "deep", "gate_only", "gate", "noise", "incomplete"]
DECLARED = {name: {"asked_if": {"gate": ["on"]}} for name in ("inner", "gate_only")} | {
    "deep": {"asked_if": {"inner": ["a"]}}
}


def make_answers(rows=1500, seed=0):
    """`gate` and `deep` predict y. `gate_only` and `inner` follow `gate`, and `deep` follows `inner`."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({name: rng.choice(list("abc"), rows) for name in ITEMS}).assign(
        gate=rng.choice(["on", "off"], rows)
    )
    table[["inner", "gate_only"]] = table[["inner", "gate_only"]].where(table["gate"] == "on")
    table["deep"] = table["deep"].where(table["inner"] == "a")
    table["incomplete"] = table["incomplete"].mask(rng.random(rows) < 0.4)
    effect = table["deep"].map({"a": 2.5, "b": 0, "c": -2.5}).fillna(0) + 1.5 * (table["gate"] == "on") - 0.75
    return table.assign(y=rng.binomial(1, expit(effect)))


def get_ancestor_gates(cohort):
    branching = SkipLogic(cohort, ITEMS)
    return {name: branching.list_ancestors(name) for name in ITEMS}


def compute_information(table, variables=DECLARED):
    cohort = make_test_cohort(table, variables)
    return split_information(
        ItemLevels.from_sample(Sample.from_cohort(cohort), get_ancestor_gates(cohort)), cohort.outcome, cohort.design
    )


def test_undeclared_gates_are_detected_and_random_blanks_are_not():
    table = make_answers()
    declared, detected = SkipLogic(make_test_cohort(table, DECLARED), ITEMS), SkipLogic(make_test_cohort(table), ITEMS)
    expected = {"gate": ["inner", "deep", "gate_only"], "inner": ["deep"]}
    assert detected.map_descendants() == declared.map_descendants() == expected
    assert detected.list_ancestors("deep") == ["gate", "inner"]
    assert all(gate.is_detected for gate in detected.gates.values())
    question_count = detected.compute_mean_question_count(["gate", "inner", "deep"], make_test_cohort(table))
    assert question_count == pytest.approx(table[["gate", "inner", "deep"]].notna().sum(axis=1).mean())


@pytest.mark.parametrize("variables", [DECLARED, {}], ids=["declared", "detected"])
def test_an_item_that_only_follows_its_gate_adds_nothing(variables):
    table = compute_information(make_answers(), variables)
    assert set(table.index[:2]) == {"gate", "deep"}
    assert abs(table["adds"]["gate_only"]) < 0.003
    assert table["from_gate"]["gate_only"] == pytest.approx(table["adds"]["gate"], abs=0.003)


def test_what_an_item_adds_is_scikit_learns_information_less_its_mean_under_chance():
    table = make_answers(120)
    asked = table[table["gate"] == "on"]
    chance = expected_mutual_information(contingency_matrix(asked["y"], asked["gate_only"], sparse=True), len(asked))
    expected = (mutual_info_score(asked["y"], asked["gate_only"]) - chance) * len(asked) / len(table)
    assert compute_information(table)["adds"]["gate_only"] == pytest.approx(expected, abs=1e-10)


def test_repeating_each_person_or_scaling_the_weights_changes_nothing():
    table = make_answers(300).assign(id=np.arange(300))
    for changed in pd.concat([table, table], ignore_index=True), table.assign(weight=1000.0):
        pd.testing.assert_frame_equal(compute_information(changed), compute_information(table))
