"""Serialization of a draft, and its round trip with the source file."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clinsift.cli import main
from clinsift.data.cohort import read_cohort
from clinsift.data.schema import load_schema
from clinsift.draft import DraftRequest, draft_from_file
from clinsift.errors import InputError
from drafts import make_draft, make_draft_input

NAMES = ["age", "id", "weight", "psu", "strata", "survey weight", "stage", "site", "a: b", "no", "#", "é'\"", "q___1"]
CELLS = [
    *("", " ", "NA", "?", "None", "yes", "Yes ", "NO", "y", "x", "mild", "severe", "don't know", "a, b", "{a}", "1-2"),
    *("0", "1", "1.0", "01", "2", "3", "7", "9", "88", "99", "999", "-1", "-99", "<5", ">5", "0.5", "0,5", "1,200"),
    *("1.200", "1e3", "+1", "3+", "#DIV/0!"),
]
CELL_POOLS = st.tuples(st.lists(st.sampled_from(CELLS), min_size=1, max_size=6), st.sampled_from([0, 0, 3, 60]))


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(NAMES), CELL_POOLS, max_size=4), st.sampled_from(",;"), st.integers(0, 9))
def test_a_draft_with_no_open_decision_decodes_its_source_file(cell_pools, separator, seed):
    rng = np.random.default_rng(seed)
    pools = {name: [*cells, *map(str, range(10, 10 + count))] for name, (cells, count) in cell_pools.items()}
    columns = {name: rng.choice(pool, 80) for name, pool in pools.items()}
    table = pd.DataFrame({"y": rng.choice(["0", "1", ""], 80), "base": rng.integers(20, 50, 80), **columns})
    with tempfile.TemporaryDirectory() as directory:
        data, schema = Path(directory) / "data.csv", Path(directory) / "data.yml"
        table.to_csv(data, index=False, sep=separator)
        draft = draft_from_file(data, DraftRequest("y", accept=True))
        draft.save(schema)
        if draft.questions:
            with pytest.raises(InputError, match="open decisions"):
                load_schema(schema)
        else:
            assert load_schema(schema) == draft.schema
            assert len(read_cohort(data, draft.schema)) == (table["y"] != "").sum()


@pytest.mark.parametrize("name", ["a\nb: c", "- x # y", "\u2028\x85\x7f😀", "q" * 1100, "*a", "010", "~", "a?"])
def test_any_name_or_level_round_trips_through_yaml(tmp_path, name):
    draft = make_draft(make_draft_input(**{name: [1.5, 2.5], "level": [name[:20], "other"]}))
    draft.save(tmp_path / "draft.yml")
    assert load_schema(tmp_path / "draft.yml") == draft.schema


def test_init_writes_a_draft_that_cannot_run_until_its_questions_are_answered(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    make_draft_input(a=[1, 2, 3, 9], bmi=[0, *range(18, 45)]).to_csv("ward.csv", index=False)
    assert main(["init", "ward.csv", "--outcome", "y"]) == 0
    assert "2 decisions are needed" in capsys.readouterr().out
    assert main(["run", "groc", "--data", "ward.csv", "--schema", "ward.yml"]) == 2
    assert "open decisions" in capsys.readouterr().err

    original_bytes = Path("ward.yml").read_bytes()
    assert main(["init", "ward.csv", "--outcome", "y", "--accept"]) == 2
    assert Path("ward.yml").read_bytes() == original_bytes
    assert main(["init", "ward.csv", "--outcome", "y", "--accept", "--decide", "a", "real", "--out", "b.yml"]) == 0
    assert [bool(spec.missing) for spec in load_schema("b.yml").variables.values()] == [False, False, True]


@pytest.mark.parametrize(
    ("options", "messages"),
    [
        (["--outcome", "y"], ["--decide a missing", "--decide bmi missing", "--accept"]),
        ([], ["--outcome COLUMN"]),
        (["--event", "1"], ["needs --outcome"]),
        (["--outcome", "y", "--schema", "vienna"], ["not both"]),
        (["--outcome", "y", "--data", "vienna"], ["named data set"]),
        (["--outcome", "y", "--data", "twice.csv"], ["more than one column called 'a'"]),
    ],
)
def test_run_rejects_invalid_draft_options_before_writing(tmp_path, monkeypatch, capsys, options, messages):
    monkeypatch.chdir(tmp_path)
    table = make_draft_input(a=[1, 2, 3, 9], bmi=[0, *range(18, 45)])
    table.to_csv("ward.csv", index=False)
    table.rename(columns={"bmi": "a"}).to_csv("twice.csv", index=False)
    assert main(["run", "bacteraemia", "--data", "ward.csv", "--out", "out", *options]) == 2
    stderr = capsys.readouterr().err
    assert [message for message in messages if message not in stderr] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["twice.csv", "ward.csv"]
