"""`clinsift check`, and the same report from a run."""

import pandas as pd
import pytest

from builders import make_test_cohort
from clinsift.cli import main
from clinsift.data.checking import decode_variables
from clinsift.data.issues import MAX_DISPLAYED_ISSUES
from clinsift.data.schema import load_schema
from clinsift.errors import InputError

SCHEMA = """
format: 1
outcome: {column: culture, classes: {clear: neg, infected: pos}}
design: {weight: w}
eligibility: [{reason: A child, keep_if: {age: {at_least: 18}}}]
variables:
  age: {type: continuous}
  crp: {type: continuous, transform: log}
  smokes: {type: nominal, levels: [no, yes]}
  packs: {type: continuous, range: [0, 9], asked_if: {smokes: yes}}
"""
VALID_CSV = """Ward audit
age,crp,smokes,packs,w,culture,remark
30,1.5,no,,1,neg,
70,,yes,20,1,pos,
9,oops,no,,1,pos,
50,,no,,2,,
60,4,yes,1,2,neg,seen
Exported on Monday
"""
INVALID_CSV = """age,crp,smoker,packs,w,culture
30,<5,no,many,1,neg
old,0,yes,2,0,pos
40,high,no,,-1,maybe
50,2,no
60,high,no,1,1,neg
"""


@pytest.fixture
def run_check(tmp_path, capsys):
    def run_command(content, schema=SCHEMA, command=("check",)):
        (tmp_path / "ward.csv").write_text(content)
        (tmp_path / "ward.yml").write_text(schema)
        status = main([*command, str(tmp_path / "ward.csv"), "--schema", str(tmp_path / "ward.yml")])
        return status, "".join(capsys.readouterr())

    return run_command


def test_a_valid_file_gets_a_summary(run_check):
    status, output = run_check(VALID_CSV)
    assert status == 0
    assert [" ".join(line.split()) for line in output.splitlines()] == [
        "ward.csv has no problems.",
        "Header row 2",
        "Rows 6 read, 3 kept",
        "Left out 1: A note or total below the table (row 8)",
        "Left out 1: A child",
        "Left out 1: Outcome missing",
        "Outcome clear 2 (67%), infected 1 (33%); the event is infected",
        "Variables 4, of which 1 may be predictors",
        "Often missing crp 33%, packs 33%",
        "Implausible 1 in packs; read as missing",
        "One value only packs",
        "Not in the schema remark",
    ]


def test_every_issue_is_listed_in_one_pass(run_check):
    status, output = run_check(INVALID_CSV)
    assert status == 2
    for expected in (
        "ward.csv has 9 problems.",
        "row 5 has 3 cells",
        "lack: 'smokes'. Did you mean 'smoker'?",
        "Column 'age', row 3: 'old' is not a number",
        "Column 'culture', row 4: 'maybe' is not one of its codes",
        "Column 'crp', row 2: '<5' is not a number but a limit. Add `censored: true`",
        "'high': rows 4, 6",
        "Column 'crp', row 3: '0' has no log",
        "Column 'packs', row 2: 'many' is not a number",
        "Column 'w', row 3: '0' is not a positive weight (2 rows are affected)",
    ):
        assert expected in output


def test_a_run_gives_the_same_report_and_leaves_no_directory(run_check, tmp_path):
    run_result = run_check(INVALID_CSV, command=("run", "bacteraemia", "--out", str(tmp_path / "run"), "--data"))
    assert run_result == run_check(INVALID_CSV)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("content", "schema", "cause"),
    [
        ("", SCHEMA, "ward.csv is empty"),
        (VALID_CSV[: VALID_CSV.index(",2,neg")], SCHEMA, "row 7 has 4 cells"),
        (VALID_CSV.replace("remark", "crp"), SCHEMA, "more than one column called 'crp'"),
        (VALID_CSV.replace("culture", "result"), SCHEMA, "lack: 'culture'"),
        (VALID_CSV.replace("pos", "neg"), SCHEMA, "one class only: every row is 'clear'"),
        (VALID_CSV.replace("1,neg", "0,neg"), SCHEMA, "'0' is not a positive weight"),
        (VALID_CSV.replace("1,neg", "-2,neg"), SCHEMA, "'-2' is not a positive weight"),
        (VALID_CSV.replace("1,neg", "heavy,neg"), SCHEMA, "'heavy' is not a number"),
        (VALID_CSV, SCHEMA + "titel: x\nshet: y", "'titel'. Did you mean 'title'? Also: unknown name 'shet'"),
        (VALID_CSV, SCHEMA.replace("[no, yes]", "[{0: no}, [1]]"), "levels: give a list of codes"),
        (VALID_CSV, SCHEMA + "title: " + "[" * 5000 + "]" * 5000, "nested more than 20 levels"),
    ],
    ids=lambda value: value[:0],
)
def test_one_error_gets_one_message(run_check, content, schema, cause):
    status, output = run_check(content, schema)
    assert (status, output.count("\n")) == (2, 1)
    assert cause in output


def test_columns_with_the_same_error_are_one_issue_and_long_lists_are_truncated():
    columns = {f"q{index}": ["1", "skip"] for index in range(3)} | {
        f"x{index}": ["1", f"bad{index}"] for index in range(60)
    }
    with pytest.raises(InputError) as raised:
        make_test_cohort(pd.DataFrame(columns).assign(y=[0, 1]), {name: {"type": "continuous"} for name in columns})
    output = str(raised.value)
    assert "has 61 problems" in output
    assert "The same in 'q1' (row 1), 'q2' (row 1)." in output
    assert output.count("is not a number") == MAX_DISPLAYED_ISSUES
    assert output.endswith("'x59'.")


def test_new_patients_need_no_outcome_and_get_the_same_report(tmp_path):
    (tmp_path / "ward.yml").write_text(SCHEMA)
    table = pd.DataFrame({"age": ["30"], "crp": ["2"], "smokes": ["no"], "packs": [""]})
    assert decode_variables(table, load_schema(tmp_path / "ward.yml"))["crp"].values.tolist() == [2]
    with pytest.raises(InputError, match="has 2 problems"):
        decode_variables(table.assign(age="old", smokes="often"), load_schema(tmp_path / "ward.yml"))


def test_text_can_be_read_as_missing_but_a_censored_value_cannot():
    table = pd.DataFrame({"k": ["4.1", "haemolysed"], "y": [0, 1]})
    spec = {"type": "continuous", "text_is_missing": True}
    assert make_test_cohort(table, {"k": spec}).reasons["k"][1] == "not a number"
    with pytest.raises(InputError, match="a limit"):
        make_test_cohort(table.assign(k=["4.1", ">9"]), {"k": spec})


def test_a_draft_with_open_decisions_is_refused_until_their_lines_are_deleted(run_check):
    assert "Is 99 a missing code?" in run_check(VALID_CSV, SCHEMA + "undecided:\n  - Is 99 a missing code?\n")[1]
    assert run_check(VALID_CSV, SCHEMA + "undecided:\n")[0] == 0
