"""A draft's questions, the user's answers, and the recorded assumptions."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from clinsift.data.issues import format_truncated_list
from clinsift.data.names import find_matching_names, normalize_name
from clinsift.errors import InputError, suggest_name

VARIABLE_TYPES = ("continuous", "ordinal", "nominal")
DESIGN_ROLES = ("weight", "stratum", "cluster")
# The answers of one topic are mutually exclusive.
_TOPICS = (
    ("keep", "drop", "id", *DESIGN_ROLES),
    VARIABLE_TYPES,
    ("missing", "real", "zero"),
    ("blank-text", "zero-text"),
    ("decimal-point", "decimal-comma"),
    ("gated", "ungated"),
    ("merge", "omit"),
    ("ascending", "descending"),
)
_TOPIC_BY_ANSWER = {answer: topic for topic in _TOPICS for answer in topic}


@dataclass(frozen=True)
class Question:
    """`options` maps each answer to its effect. `detail` may quote a cell, so it is for the terminal only."""

    columns: tuple[str, ...]
    text: str
    options: Mapping[str, str]
    suggested: str | None = None
    detail: str = ""

    def __str__(self) -> str:
        target = shlex.quote(self.columns[0]) if len(self.columns) == 1 else "COLUMN"
        lines = [f"{format_quoted_names(self.columns, len(self.columns))}: {self.text} {self.detail}".strip()]
        for answer, effect in self.options.items():
            suffix = " (suggested)" if answer == self.suggested else ""
            lines.append(f"     --decide {target} {answer}: {effect}{suffix}")
        return "\n".join(lines)


class OpenDecisions(InputError):
    """Raised when a drafted schema has unanswered questions that could change the result.

    Answer them with the `decide` or `accept` option of `run` or `draft_schema`.

    Parameters
    ----------
    questions : sequence of Question
        The unanswered questions, stored as a tuple in the attribute `questions`. Each has `columns`, `text`,
        `options` (the effect of each answer) and `suggested` (an answer, or None).
    """

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)
        heading = "1 decision is" if len(questions) == 1 else f"{len(questions)} decisions are"
        footer = "Repeat the command with your answers."
        if any(len(question.columns) > 1 for question in questions):
            footer += " A * in COLUMN, inside quotes, matches any text."
        if any(question.suggested for question in questions):
            footer += " --accept takes the suggested answer wherever you give none."
        numbered = (f"{number}. {question}" for number, question in enumerate(questions, start=1))
        super().__init__("\n\n".join([f"{heading} needed, which the file cannot settle:", *numbered, footer]))


def format_quoted_names(names: Sequence[str], max_count: int = 12) -> str:
    return format_truncated_list([f"“{name}”" for name in names], max_count)


class DecisionLog:
    """A later answer overrides an earlier one on the same topic, so a pattern may be followed by its exceptions."""

    def __init__(self, columns: Collection[str], answers: Iterable[tuple[str, str]], accept: bool) -> None:
        self._accept = accept
        self._answers: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        self._unused_answers: set[tuple[str, str]] = set()
        self._questions: list[Question] = []
        self._assumptions: dict[str, list[str]] = defaultdict(list)
        for pattern, answer in answers:
            if not (topic := _TOPIC_BY_ANSWER.get(answer)):
                hint = suggest_name(answer, _TOPIC_BY_ANSWER) or f" The answers are: {', '.join(_TOPIC_BY_ANSWER)}."
                raise InputError(f"{answer!r} is not an answer that --decide takes.{hint}")
            for name in _match_columns(pattern, columns):
                self._unused_answers.discard((name, self._answers[name].get(topic, "")))
                self._answers[name][topic] = answer
                if normalize_name(name) == normalize_name(pattern):
                    self._unused_answers.add((name, answer))

    def get_answer(self, column: str, *options: str) -> str | None:
        """Return the user's answer for `column` if it is in `options`, and mark it as used."""
        answer = next((answer for answer in self._answers[column].values() if answer in options), None)
        self._unused_answers.discard((column, answer or ""))
        return answer

    def ask_question(
        self, column: str, text: str, options: Mapping[str, str], suggested: str | None = None, detail: str = ""
    ) -> str:
        """Return the user's answer. Without one, record an open question and return a provisional answer."""
        if answer := self.get_answer(column, *options):
            self.record_assumption(f"{text} Decided: {options[answer]}", column)
        elif self._accept and suggested:
            self.record_assumption(f"{text} Suggestion accepted: {options[suggested]}", column)
        else:
            self._questions.append(Question((column,), text, options, suggested, detail))
        return answer or suggested or next(iter(options), "")

    def record_assumption(self, text: str, column: str) -> None:
        self._assumptions[text].append(column)

    def discard_column(self, column: str) -> None:
        """Remove an excluded column's assumptions, and its questions except those that offer `keep`."""
        self._questions = [item for item in self._questions if item.columns != (column,) or "keep" in item.options]
        for columns in self._assumptions.values():
            if columns[-1:] == [column]:
                columns.pop()

    def check_answers_used(self) -> None:
        for name, answer in sorted(self._unused_answers):
            if not self.get_answer(name, "drop"):
                raise InputError(f"The answer {answer!r} does not apply to {name!r}. Leave it out, or edit a schema.")

    def list_open_questions(self) -> tuple[Question, ...]:
        """Return the open questions, merging those that differ only in their column."""
        merged: dict[tuple[str | None, ...], Question] = {}
        for question in self._questions:
            key = (question.text, question.suggested, question.detail, *question.options)
            earlier_columns = merged[key].columns if key in merged else ()
            merged[key] = replace(question, columns=earlier_columns + question.columns)
        return tuple(merged.values())

    def list_assumptions(self) -> list[str]:
        return [f"{format_quoted_names(columns)}: {text}." for text, columns in self._assumptions.items() if columns]


def _match_columns(pattern: str, columns: Collection[str]) -> list[str]:
    """Return the column named `pattern`, or else those that match it with `*` as a wildcard."""
    wildcard = re.compile(".*".join(map(re.escape, re.split(r"\*+", normalize_name(pattern)))))
    exact_matches = find_matching_names(pattern, columns)
    if matches := exact_matches or [name for name in columns if wildcard.fullmatch(normalize_name(name))]:
        return matches
    raise InputError(f"--decide names {pattern!r}, which is not a column.{suggest_name(pattern, columns)}")
