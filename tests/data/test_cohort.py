import numpy as np
import pandas as pd
import pytest

from builders import make_schema, make_test_cohort
from clinsift.data.cohort import Exclusion, make_cohort
from clinsift.errors import InputError

YES_NO = {"type": "nominal", "levels": {1: "yes", 2: "no"}, "missing": {7: "don't know", 9: "refused"}}


def decode_columns(variables, **columns):
    table = pd.DataFrame(columns)
    return make_test_cohort(table.assign(y=np.arange(len(table)) % 2), variables)


def to_list(column):
    return [None if pd.isna(value) else value for value in column]


def test_missing_reasons_stay_distinct():
    cohort = decode_columns(
        {"smoked": YES_NO, "daily": YES_NO | {"asked_if": {"smoked": [1]}}},
        smoked=[1, 1, 1, 1, 2, 9],
        daily=[1, 7, 9, None, None, None],
    )
    assert to_list(cohort.reasons["daily"]) == [None, "don't know", "refused", "blank", "not asked", "not asked"]
    assert to_list(cohort.values["daily"]) == ["yes", None, None, None, "not asked", None]


def test_a_skipped_checkbox_is_not_decoded_as_no():
    checkbox = {"type": "nominal", "levels": {0: "no", 1: "yes"}}
    cohort = decode_columns(
        {
            "pain": checkbox,
            "knee": checkbox | {"asked_if": {"pain": [1]}},
            "hip": checkbox | {"asked_if": {"knee": [0]}},
        },
        pain=[1, 0],
        knee=[0, 0],
        hip=[1, 0],
    )
    assert cohort.values["knee"].tolist() == ["no", "not asked"]
    assert cohort.values["hip"].tolist() == ["yes", "not asked"]


def test_a_skipped_item_takes_its_stated_value_only_when_the_gate_is_known():
    days = {"asked_if": {"ill": [1]}, "skipped": 0, "recode": {88: 0}, "missing": [77]}
    cohort = decode_columns({"ill": YES_NO, "days": days}, ill=[1, 1, 1, 2, 7], days=[3, 88, 77, None, None])
    assert to_list(cohort.values["days"]) == [3, 0, None, 0, None]


def test_missing_codes_belong_to_their_own_variable():
    cohort = decode_columns({"income": {"missing": [77]}}, income=[77, 7], age=[77, 7])
    assert to_list(cohort.values["income"]) == [None, 7]
    assert to_list(cohort.values["age"]) == [77, 7]


def test_codes_match_as_typed_before_they_match_as_numbers():
    cohort = decode_columns(
        {"site": {"levels": {"010": "north", "10": "south", "3": "west"}}}, site=["010", "10", "3.0"]
    )
    assert cohort.values["site"].tolist() == ["north", "south", "west"]


def test_undeclared_levels_are_inferred_from_the_data():
    cohort = decode_columns({}, grade=["10", "2", "None", "none ", "n/a"])
    assert to_list(cohort.values["grade"]) == ["10", "2", "none", "none", None]
    assert list(cohort.values["grade"].cat.categories) == ["2", "10", "none"]


def test_an_id_declared_as_a_variable_is_rejected():
    with pytest.raises(InputError, match="300 levels"):
        decode_columns({}, name=[f"person {number}" for number in range(300)])


def test_censored_values_ranges_and_aliases():
    table = pd.DataFrame({"y": [0, 1, 0], "TAU": ["<80", ">1300", "9000"]})
    spec = {"tau": {"censored": True, "range": [0, 2000], "aliases": ["TAU"]}, "TAU": {"exclude": "a copy"}}
    cohort = make_test_cohort(table, spec)
    assert to_list(cohort.values["tau"]) == [80, 1300, None]
    assert to_list(cohort.reasons["tau"]) == [None, None, "implausible"]


def test_the_log_of_zero_is_refused_with_a_remedy():
    with pytest.raises(InputError, match=r"'0' has no log.*log1p"):
        decode_columns({"count": {"transform": "log"}}, count=[3, 0])


def test_derived_variables():
    flag = {"type": "nominal", "derive": {"any": {"heat": {"above": 37.4}, "chills": [1]}}}
    terms = [{"of": "heat", "times": 2, "log": True}, {"of": "flag", "level": "yes", "times": 10}]
    cohort = decode_columns(
        {"chills": YES_NO, "flag": flag, "score": {"derive": {"sum": terms, "plus": 1}}},
        heat=[37.4, 38, None, None],
        chills=[2, 9, 1, 2],
    )
    assert to_list(cohort.values["flag"]) == ["no", "yes", "yes", None]
    np.testing.assert_allclose(cohort.values["score"], [1 + 2 * np.log(37.4), 11 + 2 * np.log(38), np.nan, np.nan])


def test_every_dropped_row_is_counted_and_need_not_be_valid():
    table = pd.DataFrame({"age": [10, 30, 40, 50, 60], "x": ["oops", "1", "2", "3", "4"], "y": [5, None, 0, 1, 1]})
    rules = [
        {"reason": "A child", "keep_if": {"age": {"at_least": 18}}},
        {"reason": "Old", "drop_if": {"age": {"above": 55}}, "post_hoc": True},
    ]
    cohort = make_test_cohort(table, {"x": {"type": "continuous"}}, eligibility=rules)
    assert cohort.exclusions == (Exclusion("A child", 1), Exclusion("Outcome missing", 1))
    assert (cohort.rows_read, len(cohort)) == (5, 3)
    assert cohort.post_hoc["Old"].tolist() == [False, False, True]


def test_clusters_nest_in_strata_and_subjects_link_them():
    cohort = decode_columns({}, x=[1, 2, 3, 4], stratum=[1, 2, 2, 2], cluster=[1, 1, 2, 3], id=["a", "b", "c", "c"])
    assert pd.factorize(cohort.design.units)[0].tolist() == [0, 1, 2, 2]


@pytest.mark.parametrize("weight", [0, -1, None])
def test_a_weight_must_be_positive(weight):
    with pytest.raises(InputError, match="not a positive weight"):
        decode_columns({}, x=[1, 2], weight=[1, weight])


def test_an_absent_optional_column_is_dropped_with_its_dependants():
    twice = {"derive": {"sum": [{"of": "scan", "times": 2}]}}
    cohort = decode_columns({"scan": {"optional": True}, "twice": twice}, age=[1, 2])
    assert (list(cohort.values), cohort.absent) == (["age"], ("scan", "twice"))


def test_a_two_part_rating_becomes_a_signed_scale_and_a_class():
    table = pd.DataFrame({"way": [*"bwsbw", ""], "y": [6, 2, None, 0, None, 3], "x": range(6)})
    direction = {"column": "way", "better": "b", "worse": "w", "same": "s"}
    outcome = {"column": "y", "classes": {"non": [-2, -1, 0], "high": [6]}, "direction": direction}
    schema = make_schema(table.drop(columns="way"), outcome=outcome)
    cohort = make_cohort(table, schema)
    assert (cohort.rating.tolist(), cohort.outcome.tolist()) == ([6, -2, 0, 0], [1, 0, 0, 0])
    with pytest.raises(InputError, match="'-6' is in no class"):
        make_cohort(table.assign(way="w"), schema)


def test_a_few_ids_declared_as_levels_are_rejected():
    with pytest.raises(InputError, match="looks like an id"):
        decode_columns({}, record=[f"MRN{number}" for number in range(70)])


def test_an_inverted_gate_is_rejected():
    with pytest.raises(InputError, match="wrong way round"):
        decode_columns({"packs": {"asked_if": {"smokes": [2]}}}, smokes=[1, 2] * 20, packs=[3, None] * 20)
