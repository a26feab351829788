import numpy as np
import pandas as pd
from scipy.special import expit

from builders import make_test_cohort
from clinsift.models.encoding import Sample
from clinsift.studies.groc.algorithms.short_form import order_questions

ANCESTOR_GATES = {"inner": ["gate"], "deep": ["gate", "inner"], "gate_only": ["gate"], "gate": [], "noise": []}


def test_a_short_form_includes_the_gates_of_each_question():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(list("abc"), 1500) for name in ANCESTOR_GATES})
    table["gate"] = rng.choice(["on", "off"], len(table))
    table[["inner", "gate_only"]] = table[["inner", "gate_only"]].where(table["gate"] == "on")
    table["deep"] = table["deep"].where(table["inner"] == "a")
    effect = table["deep"].map({"a": 2.5, "b": 0, "c": -2.5}).fillna(0) + 1.5 * (table["gate"] == "on") - 0.75
    conditions = {"inner": {"gate": ["on"]}, "gate_only": {"gate": ["on"]}, "deep": {"inner": ["a"]}}
    variables = {name: {"asked_if": condition} for name, condition in conditions.items()}
    sample = Sample.from_cohort(make_test_cohort(table.assign(y=rng.binomial(1, expit(effect))), variables))

    assert order_questions(sample, ANCESTOR_GATES, 3, []) == ["gate", "inner", "deep"]
    assert order_questions(sample, ANCESTOR_GATES, 2, ["gate_only"]) == ["gate", "gate_only"]
