"""Skip logic inferred from blanks."""

import numpy as np

from clinsift.data.variable import Bounds
from drafts import ROW_COUNT, decode_with_draft, make_draft, make_draft_input


def make_survey():
    table = make_draft_input(age=list(range(20, 70)), ever=["yes", "no"], now=["yes", "no"], packs=list(range(1, 30)))
    table["now"] = table["now"].where(table["ever"] == "yes")
    table["packs"] = table["packs"].where(table["now"] == "yes")
    return table.assign(screened=table["strong"].where(table["age"] >= 50).abs().round())


def test_nested_gates_and_age_limits_are_found():
    variables = make_draft(make_survey()).schema.variables
    gates = {name: spec.asked_if or spec.skipped_if for name, spec in variables.items()}
    assert (gates["now"], gates["packs"]) == ({"ever": ["yes"]}, {"now": ["yes"]})
    assert gates["screened"] == {"age": Bounds(at_least=50)}


def test_a_gate_never_discards_a_value():
    table = make_survey()
    table.loc[table.index[table["ever"] == "yes"][:3], "ever"] = None
    table.loc[table.index[table["now"] == "no"][0], "packs"] = 3
    cohort = decode_with_draft(table)
    assert cohort.schema.variables["now"].skipped_if == {"ever": ["no"]}
    assert cohort.values["now"].isin(["yes", "no"]).sum() == table["now"].count()
    assert cohort.values["packs"].count() == table["packs"].count()


def test_checkboxes_never_checked_in_a_branch_decode_as_not_asked():
    table = make_draft_input(pain=[0, 1])
    for box in 1, 2, 3:
        table[f"site___{box}"] = table["pain"] * (np.random.default_rng(box).random(ROW_COUNT) < 0.6)
    assert ((decode_with_draft(table).values["site___1"] == "not asked") == (table["pain"] == 0)).all()
