"""Collection of a table's validation issues, so that one error can list them all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from textwrap import indent

import numpy as np

from clinsift._typing import Ints
from clinsift.errors import InputError

MAX_DISPLAYED_ISSUES = 50
MAX_DISPLAYED_VALUES = 8
MAX_DISPLAYED_ROWS = 5


@dataclass(frozen=True)
class ValidationIssue:
    """One issue. Issues of equal `kind` differ only in `column`, and are reported as one."""

    message: str
    column: str | None = None
    row_numbers: Ints = field(default_factory=lambda: np.empty(0, dtype=int))
    kind: tuple[str, ...] = ()


class IssueCollector:
    """Collects issues until `raise_if_errors`. With `fail_fast`, each issue raises immediately."""

    def __init__(self, subject: str = "The table", fail_fast: bool = False) -> None:
        self.subject = subject
        self._fail_fast = fail_fast
        self._issues: dict[object, ValidationIssue] = {}

    def __len__(self) -> int:
        return len(self._issues)

    @property
    def row_numbers(self) -> Ints:
        """The row numbers of all issues so far."""
        return np.concatenate([np.empty(0, dtype=int), *(issue.row_numbers for issue in self._issues.values())])

    def add_issue(self, issue: ValidationIssue | str) -> None:
        """A column may be decoded again after an exclusion, so only the first report of each fault is kept."""
        issue = ValidationIssue(issue) if isinstance(issue, str) else issue
        if self._fail_fast:
            raise InputError(issue.message)
        self._issues.setdefault((issue.column, issue.kind[0]) if issue.kind else issue.message, issue)

    @contextmanager
    def collect_errors(self) -> Iterator[None]:
        """Suppress an `InputError` raised in the block, and record it as an issue."""
        try:
            yield
        except AlreadyReportedError:
            if self._fail_fast:
                raise
        except InputError as error:
            self.add_issue(str(error))

    def raise_if_errors(self) -> None:
        """Raise one `InputError` that lists every issue, if there are any."""
        issues_by_kind: dict[object, list[ValidationIssue]] = {}
        for issue in self._issues.values():
            issues_by_kind.setdefault(issue.kind or issue.message, []).append(issue)
        groups = list(issues_by_kind.values())
        entries = [_format_issue_group(*group) for group in groups[:MAX_DISPLAYED_ISSUES]]
        if len(entries) == 1:
            raise InputError(entries[0])
        if entries:
            lines = [f"{number:>2}. {indent(entry, '    ').lstrip()}" for number, entry in enumerate(entries, start=1)]
            if omitted := groups[MAX_DISPLAYED_ISSUES:]:
                columns = [repr(issue.column) for group in omitted for issue in group if issue.column]
                location = f", in {format_truncated_list(columns, 100)}" if columns else ""
                lines.append(f"And {len(omitted):,} more{location}.")
            raise InputError("\n\n".join([f"{self.subject} has {len(groups):,} problems.", *lines]))


class AlreadyReportedError(InputError):
    """Decoding cannot continue, because of an issue that is already recorded."""


def format_truncated_list(items: Sequence[object], max_count: int) -> str:
    """Join the first `max_count` items, as in `a, b, c and 4 more`."""
    text = ", ".join(map(str, items[:max_count]))
    return f"{text} and {len(items) - max_count:,} more" if len(items) > max_count else text


def format_row_numbers(rows: Sequence[int]) -> str:
    return f"{'rows' if len(rows) > 1 else 'row'} {format_truncated_list(rows, MAX_DISPLAYED_ROWS)}"


def _format_issue_group(first: ValidationIssue, *others: ValidationIssue) -> str:
    locations = [f"{other.column!r} ({format_row_numbers(other.row_numbers.tolist())})" for other in others[:20]]
    locations += [repr(other.column) for other in others[20:]]
    return f"{first.message}\n  The same in {format_truncated_list(locations, 100)}." if others else first.message
