"""The BRFSS schema, and the parts of the format that it needs."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from builders import make_test_cohort
from clinsift.data.cohort import make_cohort
from clinsift.data.schema import load_schema
from clinsift.errors import InputError
from clinsift.studies.depression.codebook import load_codebook

BRFSS = load_schema("brfss")


def decode_columns(outcome="ADDEPEV2", **columns):
    row_count = len(next(iter(columns.values())))
    design = {outcome: [1, 2] * row_count, "X_LLCPWT": [1.5] * row_count, "_STSTR": [11] * row_count}
    return make_cohort(pd.DataFrame({name: cells[:row_count] for name, cells in design.items()} | columns), BRFSS)


def get_answers(cohort, name):
    return cohort.values[name].astype(object).fillna(cohort.reasons[name].astype(object)).tolist()


def test_every_column_of_2011_is_described_or_unused_with_a_reason():
    described = {key for name, spec in BRFSS.variables.items() for key in (name, *spec.aliases)}
    unused = {name for names in BRFSS.unused.values() for name in names}
    assert len(load_codebook()) == 454
    assert set(load_codebook()) - described - unused == {BRFSS.outcome.column, *dict(BRFSS.design).values()}
    assert not described & unused
    reason_types = {spec.exclude.partition(":")[0] for spec in BRFSS.variables.values() if spec.exclude}
    assert reason_types == {"irrelevant", "redundant", "restates the outcome"}


def test_codes_belong_to_each_variable():
    cohort = decode_columns(EMPLOY=[7, 9], INCOME2=[7, 77], AGE=[77, 7], SMOKE100=[7, 1], GENHLTH=[6, None])
    assert get_answers(cohort, "EMPLOY") == ["retired", "refused"]
    assert get_answers(cohort, "INCOME2") == ["$50,000 to 74,999", "don't know"]
    assert get_answers(cohort, "AGE") == [77, "don't know"]
    assert get_answers(cohort, "SMOKE100") == ["don't know", "yes"]
    assert get_answers(cohort, "GENHLTH") == ["implausible", "blank"]


def test_a_skip_is_zero_days_only_when_both_gates_say_none():
    cohort = decode_columns(PHYSHLTH=[88, 88, 77, 3, 3], MENTHLTH=[88, 2, 88, 88, 88], POORHLTH=[None, None, 5, 88, 99])
    assert get_answers(cohort, "POORHLTH") == [0, "blank", 5, 0, "refused"]


def test_not_asked_is_never_no():
    cohort = decode_columns(ACEDEPRS=[None, 2, 7], ASTHMA3=[2, 1, 1], ASTHNOW=[None, 2, None])
    assert get_answers(cohort, "ACEDEPRS") == ["not asked", "no", "don't know"]
    assert get_answers(cohort, "ASTHNOW") == ["not asked", "no", "blank"]
    assert cohort.values["ACEDEPRS"].isna().tolist() == [True, False, True]


def test_rates_come_in_one_unit():
    cohort = decode_columns(FRUIT1=[102, 203, 315, 555, 777], X_BMI5=[2150, None, 9000, 1800, 3000])
    assert_allclose(cohort.values["FRUIT1"], [60, 3 * 4.29, 15, 0, np.nan])
    assert_allclose(cohort.values["_BMI5"], [21.5, np.nan, 90, 18, 30])


def test_later_years_are_read_through_aliases_with_their_own_codes():
    later = decode_columns("ADDEPEV3", PRIMINS1=[2, 7, 88, 99], ECIGNOW2=[1, 2, 3, 4], INCOME3=[9, 11, 8, 1])
    assert get_answers(later, "HLTHPLN1") == ["yes", "yes", "no", "refused"]
    assert get_answers(later, "ECIGNOW") == ["not at all", "every day", "some days", "not at all"]
    assert get_answers(later, "INCOME2") == [*["$75,000 or more"] * 3, "under $10,000"]
    assert get_answers(decode_columns(HLTHPLN1=[2, 7]), "HLTHPLN1") == ["no", "don't know"]


def test_only_the_cluster_is_optional_and_an_incomplete_final_set_is_dropped():
    cohort = decode_columns(ACEDEPRS=[1, 2], ACETOUCH=[1, 3])
    assert dict(cohort.schema.design) == {"weight": "_LLCPWT", "stratum": "_STSTR", "cluster": None}
    assert "final" not in cohort.schema.sets
    assert cohort.schema.sets["literature"].variables == ["ACEDEPRS", "ACETOUCH"]
    with pytest.raises(InputError, match="'_LLCPWT'"):
        make_cohort(pd.DataFrame({"ADDEPEV2": [1], "_STSTR": [1], "SEX": [1]}), BRFSS)
    with pytest.raises(InputError, match="'ADDEPEV2', row 0: '3'"):
        decode_columns(ADDEPEV2=[3, 1], SEX=[1, 2])


def test_a_schema_can_extend_a_packaged_schema(tmp_path):
    (path := tmp_path / "mine.yml").write_text(
        "format: 1\nextends: brfss\nvariables: {MENTHLTH: {exclude: a symptom}, VHDRPTSD: {exclude: ''}}"
    )
    extended = load_schema(path)
    assert set(extended.list_predictors()) ^ set(BRFSS.list_predictors()) == {"MENTHLTH", "VHDRPTSD"}
    assert extended.variables["MENTHLTH"].recode == {"88": 0}
    path.write_text("format: 1\nextends: brfs")
    with pytest.raises(InputError, match="Did you mean 'brfss'"):
        load_schema(path)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"asked_if": {"b": [1]}, "skipped_if": {"b": [2]}}, "not both"),
        ({"skipped_if": {"y": [1]}}, "reads the outcome column"),
        ({"type": "nominal", "alias_codes": {"old": {"1": "2"}}}, "not under aliases"),
        ({"type": "nominal", "scaled": [{"codes": [1, 2]}]}, "scaled does not apply"),
    ],
)
def test_contradictory_keys_are_refused(entry, cause):
    with pytest.raises(ValueError, match=cause):
        make_test_cohort(pd.DataFrame({"a": [1], "b": [1], "y": [1]}), {"a": entry})
