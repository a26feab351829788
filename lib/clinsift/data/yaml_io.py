"""YAML parsing that keeps scalars as strings, and validation against a pydantic model."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Self

import yaml
from bs4 import UnicodeDammit
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from clinsift.errors import InputError, suggest_name

MAX_YAML_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_NODES = 1_000_000
# pydantic names the member of a union that failed, which means nothing to a user.
_UNION_TAGS = ("constrained-", "literal[", "function-")


class StrictModel(BaseModel):
    """A frozen model that rejects unknown keys and suggests the closest field name."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, value: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        if unknown := [key for key in value if key not in known] if isinstance(value, dict) else []:
            hints = {key: suggest_name(str(key), known) for key in unknown[:20]}
            choices = "" if all(hints.values()) else f" The choices are {', '.join(known)}."
            raise ValueError(" Also: ".join(f"unknown name {key!r}.{hint}" for key, hint in hints.items()) + choices)
        return value

    def _require_single_field(self, *names: str) -> Self:
        if sum(bool(getattr(self, name)) for name in names) != 1:
            raise ValueError(f"give exactly one of {', '.join(names[:-1])} and {names[-1]}")
        return self


def validate_document[Model: BaseModel](model: type[Model], document: Any, subject: str) -> Model:
    """Validate `document` as `model`, or raise an `InputError` with one line for each error."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        messages = []
        for detail in error.errors():
            location = " > ".join(str(part) for part in detail["loc"] if not str(part).startswith(_UNION_TAGS))
            message = detail["msg"].removeprefix("Value error, ")
            if detail["type"] != "value_error" and isinstance(detail["input"], str | int | float):
                message += f", not {detail['input']!r}"
            messages.append(f"{location}: {message}" if location else message)
        separator = " " if len(messages) == 1 else "\n  "
        raise InputError(separator.join([f"{subject}:", *messages[:20]])) from None


def read_text(path: Path, max_bytes: int) -> str:
    try:
        if path.stat().st_size > max_bytes:
            raise InputError(f"{path.name} is larger than the limit of {max_bytes // 1_000_000:,} MB.")
        return decode_text(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode_text(raw: bytes) -> str:
    """Decode UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a YAML mapping whose scalars are all strings, so `No` and `010` are not converted."""
    document = parse_yaml(read_text(path, MAX_YAML_BYTES), path.name)
    if not isinstance(document, dict):
        raise InputError(f"{path.name} must hold lines of the form `name: value`.")
    return document


def parse_yaml(text: str, subject: str) -> Any:
    """Parse `text` into nested dicts, lists and strings. A duplicate key is an error."""
    try:
        root = yaml.compose(text, Loader=yaml.BaseLoader)
        return {} if root is None else _convert_node(root, 0, count())
    except RecursionError:
        raise InputError(f"{subject} is nested more than {MAX_DEPTH} levels deep.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{subject} is not valid YAML: {error}") from None


def _convert_node(node: yaml.Node, depth: int, node_counter: Iterator[int]) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if next(node_counter) > MAX_NODES:
        raise yaml.YAMLError(f"its aliases expand to more than {MAX_NODES:,} values")
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_convert_node(item, depth + 1, node_counter) for item in node.value]
    mapping = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise yaml.YAMLError(f"line {line} has a key that is not a plain name")
        if key.value in mapping:
            raise yaml.YAMLError(f"line {line} repeats the key {key.value!r}")
        mapping[key.value] = _convert_node(value, depth + 1, node_counter)
    return mapping
