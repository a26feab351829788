"""A drafted schema, and its serialization as commented YAML."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from clinsift.data.schema import Schema
from clinsift.data.yaml_io import validate_document
from clinsift.draft.decisions import OpenDecisions, Question, format_quoted_names
from clinsift.errors import InputError

_HEADER = """\
# A schema drafted by clinsift: what each column means. Check it, and edit it freely.
# Only the entries under `variables` are used to predict. To leave one out, delete its line."""
_SECTION_COMMENTS = {
    "undecided": "OPEN DECISIONS. This schema cannot run until each is settled. What is written below follows the\n"
    "suggestion, if there is one: change that where it is wrong, then delete the line here.",
    "id": "The person. Rows that share an id stay in one fold.",
    "carried_forward": "Recorded once for each person, and copied to that person's later rows.",
    "outcome": "The classes are in order, and the last is the event.",
    "design": "How people were sampled.",
    "eligibility": "Who is left out. The report counts them.",
    "variables": "A type is continuous, ordinal (levels in order) or nominal. Also useful: `label`, `unit`, `range`,\n"
    "`transform: log`, `role: unavailable` for what is not known in time, and `group` for tests bought together.",
    "unused": "Columns that are not used to predict, by reason. The report lists them.",
    "assumptions": "The report prints these. If you change an entry above, change its line here too.",
}
_KEY_ORDER = ("type", "label", "unit", "levels", "missing")
_PLAIN_SCALAR = re.compile(r"-?(?:0|[1-9][0-9]*)|[A-Za-z_](?:[\w ./'()=+-]*[\w.)])?")
_YAML_KEYWORDS = {"y", "n", "yes", "no", "true", "false", "on", "off", "null"}
_MAX_SIMPLE_KEY_LENGTH = 1000
_QUOTED_NOTE = (
    "Shown: the report will quote the categories of {names}. If one of them names people, add --decide COLUMN drop."
)


@dataclass(frozen=True)
class Draft:
    """A schema drafted from a table, as returned by `draft_schema`.

    Parameters
    ----------
    document : mapping
        The schema as plain data.
    comments : mapping of str to sequence of str
        The comments written after each variable's entry.
    questions : tuple of Question
        The unanswered questions.
    quoted : tuple of str
        The predictors whose categories are text from the file, which a report will show.
    """

    document: Mapping[str, Any]
    comments: Mapping[str, Sequence[str]]
    questions: tuple[Question, ...]
    """The unanswered questions, each with `columns`, `text`, `options` and `suggested`."""
    quoted: tuple[str, ...]

    @property
    def left_out(self) -> dict[str, str]:
        """The exclusion reason of each column that is not a predictor."""
        return {name: reason for reason, names in self.document.get("unused", {}).items() for name in names}

    def check_decided(self) -> None:
        if self.questions:
            raise OpenDecisions(self.questions)

    @cached_property
    def schema(self) -> Schema:
        """The validated schema. Raises `OpenDecisions` unless `questions` is empty."""
        self.check_decided()
        return validate_document(Schema, self.document, "The drafted schema cannot be used")

    @cached_property
    def text(self) -> str:
        """The schema as commented YAML, with any `questions` under `undecided`."""
        undecided = {"undecided": [*map(_format_question, self.questions)]} if self.questions else {}
        lines = [_HEADER]
        for key, value in (undecided | dict(self.document)).items():
            if key in _SECTION_COMMENTS:
                lines += ["", *(f"# {line}" for line in _SECTION_COMMENTS[key].splitlines())]
            if key == "variables":
                lines += ["variables:", *self._format_variables()]
            elif not isinstance(value, dict | list) or key in ("design", "carried_forward"):
                lines.append(f"{key}: {_format_flow(value)}")
            elif isinstance(value, list):
                lines += [f"{key}:", *(f"  - {_format_flow(item)}" for item in value)]
            else:
                lines += [f"{key}:", *(_format_block_entry(name, item) for name, item in value.items())]
        return "\n".join(lines) + "\n"

    def summary(self) -> str:
        """Describe the outcome, predictors, exclusions and assumptions for the terminal.

        Returns
        -------
        str
            One line per statement.
        """
        outcome, unused = self.document["outcome"], self.document.get("unused", {})
        classes = format_quoted_names(list(outcome["classes"]))
        lines = [
            f"Outcome: “{outcome['column']}”, with the classes {classes} (the event).",
            f"Predictors: {sum('derive' not in entry for entry in self.document['variables'].values()):,}.",
            *(f"Left out: {format_quoted_names(names)}. {reason}." for reason, names in unused.items()),
            *(f"Assumed: {assumption}" for assumption in self.document.get("assumptions", ())[1:]),
        ]
        if self.quoted:
            lines.append(_QUOTED_NOTE.format(names=format_quoted_names(self.quoted, len(self.quoted))))
        return "\n".join(lines)

    def save(self, path: Path | str) -> None:
        """Write `text` to a new file.

        Parameters
        ----------
        path : path-like
            The file to create. If it exists, it is left unchanged and `InputError` is raised.
        """
        try:
            with Path(path).expanduser().open("x", encoding="utf-8") as file:
                file.write(self.text)
        except FileExistsError:
            raise InputError(f"{path} exists already, and is left as it is. Choose another name with --out.") from None
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def _format_variables(self) -> Iterator[str]:
        flags = {name: ["OPEN DECISION"] for question in self.questions for name in question.columns}
        for name, attributes in self.document["variables"].items():
            entry = {key: attributes[key] for key in (*_KEY_ORDER, *attributes) if key in attributes}
            if "levels" in entry and all(code == label for code, label in entry["levels"].items()):
                entry["levels"] = list(entry["levels"])
            comment = "; ".join([*flags.get(name, ()), *self.comments.get(name, ())])
            comment = "".join(character if character.isprintable() else " " for character in comment)
            yield _format_block_entry(name, entry) + (f"  # {comment}" if comment else "")


def _format_question(question: Question) -> str:
    suggestion = f" Suggested: {question.options[question.suggested]}." if question.suggested else ""
    return f"{format_quoted_names(question.columns, len(question.columns))}: {question.text}{suggestion}"


def _format_block_entry(name: str, value: Any) -> str:
    key = _format_key(name)
    return f"  {key}\n  : {_format_flow(value)}" if key.startswith("? ") else f"  {key}: {_format_flow(value)}"


def _format_flow(value: Any) -> str:
    """Format `value` in YAML flow style."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_format_key(name)}: {_format_flow(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_format_flow, value)) + "]"
    if not isinstance(value, str):
        return str(value).lower() if isinstance(value, bool) else f"{value:.15g}"
    if _PLAIN_SCALAR.fullmatch(value) and value.casefold() not in _YAML_KEYWORDS:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(character if character.isprintable() else f"\\U{ord(character):08x}" for character in quoted)


def _format_key(name: str) -> str:
    text = _format_flow(name)
    return f"? {text}" if len(text) > _MAX_SIMPLE_KEY_LENGTH else text
