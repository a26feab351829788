import json

import pytest

from clinsift.data.schema import Schema, find_packaged_schemas, get_schema_directory, load_schema
from clinsift.errors import InputError

HEAD = "format: 1\noutcome: {column: y, classes: {well: [0], ill: [1]}}\n"


def load_text(tmp_path, text):
    (tmp_path / "schema.yml").write_text(text, encoding="utf-8")
    return load_schema(tmp_path / "schema.yml")


def test_levels_and_codes_stay_as_typed(tmp_path):
    schema = load_text(tmp_path, HEAD + "variables: {a: {type: nominal, levels: [No, Yes, 010, null, 1.50]}}")
    assert list(schema.variables["a"].levels) == ["No", "Yes", "010", "null", "1.50"]


@pytest.mark.parametrize("name", find_packaged_schemas())
def test_a_schema_round_trips_through_yaml(tmp_path, name):
    schema = load_schema(name)
    reloaded = load_text(tmp_path, schema.to_yaml())
    assert reloaded == schema
    assert list(reloaded.variables) == list(schema.variables)


def test_the_published_format_matches_the_code():
    assert json.loads((get_schema_directory() / "schema-format.json").read_text()) == Schema.model_json_schema()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ("a: {type: continuous, lable: A}", "variables > a: unknown name 'lable'. Did you mean 'label'"),
        ("a: {type: number}", "not 'number'"),
        ("a: {type: ordinal}", "needs its levels"),
        ("a: {type: nominal, transform: log}", "transform does not apply to a nominal"),
        ("a: {type: continuous, range: [9, 1]}", "lower limit first"),
        ("a: {type: nominal, levels: [1], missing: [1]}", "both a level and a missing code"),
        ("a: {type: continuous, skipped: 0}", "skipped needs asked_if"),
        ("a: {type: continuous}, a: {type: nominal}", "repeats the key 'a'"),
        ("Y: {type: nominal}", "reads the outcome column"),
        ('a: {type: nominal, aliases: ["y\\u200b"]}', "reads the outcome column"),
        ("a: {type: continuous, derive: {sum: [{of: b}]}}", "'b', which is not a variable"),
        ("a: {type: continuous, derive: {sum: [{of: a}]}}", "in a cycle"),
        ("a: {type: nominal, levels: [1]}, b: {type: nominal, asked_if: {a: [3]}}", "asks for a = '3'"),
        ("a: {type: continuous, role: forced, exclude: costly}", "both forced and excluded"),
    ],
)
def test_an_invalid_schema_is_rejected_with_its_cause(tmp_path, variables, cause):
    with pytest.raises(InputError, match=cause):
        load_text(tmp_path, HEAD + f"variables: {{{variables}}}")


def test_a_schema_never_runs_code(tmp_path):
    schema = load_text(tmp_path, HEAD + "title: !!python/name:os.getcwd text\nvariables: {a: {type: continuous}}")
    assert schema.title == "text"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: " + "[" * 5000 + "]" * 5000, "nested more than"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 9)), "aliases expand"),
        ("- a list", "name: value"),
        ("a: [unclosed", "not valid YAML"),
    ],
    ids=["deep", "aliases", "list", "broken"],
)
def test_malformed_or_oversized_yaml_is_rejected(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load_text(tmp_path, text)


def test_an_unknown_schema_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'vienna'"):
        load_schema("viena")
