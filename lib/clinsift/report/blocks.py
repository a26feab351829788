"""The blocks that a page displays. All user text is escaped here."""

import base64
import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Literal, Self

import pandas as pd

from clinsift.privacy.cells import FormattedCell, mask_table
from clinsift.privacy.policy import PRIVATE, DisclosurePolicy

if TYPE_CHECKING:
    from matplotlib.figure import Figure as MatplotlibFigure

# These classes tell MathJax that dollar signs here are not formulas.
_WRAPPER_TEMPLATE = '<div class="clinsift tex2jax_ignore mathjax_ignore">{}</div>'
_SIMULATED_PREFIX = "Simulated data. "
_FORMULA_START = re.compile(r"\s*[=+\-@]")

ColumnFormatters = Mapping[str, Callable[[Any], str]]
ColumnSpecs = Mapping[str, Callable[[Any], str] | None]


class Block(ABC):
    simulated = False

    @abstractmethod
    def to_html(self) -> str: ...

    def apply_policy(self, policy: DisclosurePolicy) -> Block:
        """Return this block with its tables masked."""
        return self

    def _repr_html_(self) -> str:
        return _WRAPPER_TEMPLATE.format(self.to_html())


@dataclass(repr=False)
class Text(Block):
    """Computed prose. The kinds `answer` and `notice` are boxed; `code` and `example` keep their whitespace."""

    text: str
    kind: Literal["plain", "answer", "notice", "code", "heading"] = "plain"
    example: str = ""

    def to_html(self) -> str:
        if self.kind == "code":
            return f"<pre>{escape(self.text)}</pre>"
        if self.kind == "heading":
            return f'<p class="rubric">{escape(self.text)}</p>'
        prose = "".join(f'<p class="{self.kind}">{escape(part)}</p>' for part in self.text.split("\n\n"))
        return f"{prose}<pre>{escape(self.example)}</pre>" if self.example else prose

    def __repr__(self) -> str:
        return self.text


@dataclass(repr=False)
class Figure(Block):
    """A figure. `name` is the stem of its PNG file, and `alt_text` describes it for screen readers."""

    name: str
    matplotlib_figure: MatplotlibFigure
    caption: str
    alt_text: str
    is_schema_only: bool = False  # it shows no data, so it is never labelled as simulated

    @cached_property
    def png(self) -> bytes:
        from clinsift.report.style import render_png  # a process that writes only text never loads matplotlib

        return render_png(self.matplotlib_figure, self.simulated)

    def to_html(self) -> str:
        source = "data:image/png;base64," + base64.b64encode(self.png).decode()
        label = _SIMULATED_PREFIX if self.simulated else ""
        image = f'<img src="{source}" alt="{escape(label + self.alt_text)}" style="max-width:100%" width="780">'
        return f"<figure>{image}<figcaption>{escape(label + self.caption)}</figcaption></figure>"

    def __repr__(self) -> str:
        return f"Figure: {self.caption}"


@dataclass(repr=False)
class Table(Block):
    """A table. `formats` maps a column to its formatter for the page; the CSV file keeps the numbers.

    Unless `non_count_columns` names its column, every integer is masked as a count of subjects. So are floats, if
    all in the column are whole and it has a NaN or dtype object. Other floats and strings are not: declare those
    that are or reveal counts with `CountCell` and `DerivedCell`. `Page` sets `policy`.
    """

    name: str
    frame: pd.DataFrame
    caption: str
    formats: ColumnFormatters = field(default_factory=dict)
    collapsed_label: str = ""
    non_count_columns: Collection[str] = ()
    policy: DisclosurePolicy = PRIVATE

    @classmethod
    def from_rows(
        cls, name: str, rows: Iterable[Sequence[Any]], columns: ColumnSpecs, caption: str, **options: Any
    ) -> Self:
        """Build a table from `rows`. `columns` maps each heading to its formatter, or to None for left-aligned text."""
        formats = {heading: formatter for heading, formatter in columns.items() if formatter}
        return cls(name, pd.DataFrame(list(rows), columns=list(columns)), caption, formats, **options)

    def apply_policy(self, policy: DisclosurePolicy) -> Table:
        return replace(self, frame=mask_table(self.frame, self.formats, self.non_count_columns, policy), policy=policy)

    def to_html(self) -> str:
        columns = [(name, ' class="number"' if name in self.formats else "") for name in map(str, self.frame.columns)]
        head, body = "".join(f"<th{align}>{escape(name)}</th>" for name, align in columns), ""
        for row in self.apply_policy(self.policy).frame.itertuples(index=False):
            body += "<tr>"
            for (name, align), cell in zip(columns, row, strict=True):
                body += f"<td{align}>{escape(self._format_cell(cell, name))}</td>"
            body += "</tr>"
        caption = escape(_SIMULATED_PREFIX + self.caption if self.simulated else self.caption)
        table = f"<table><caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return _wrap_in_details(f'<div class="scrolls">{table}</div>', self.collapsed_label)

    def to_csv(self) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")
        extra_heading, extra_cell = (["Data"], ["simulated"]) if self.simulated else ([], [])
        writer.writerow([*map(_format_csv_cell, self.frame.columns), *extra_heading])
        for row in self.apply_policy(self.policy).frame.itertuples(index=False):
            writer.writerow([*map(_format_csv_cell, row), *extra_cell])
        return stream.getvalue()

    def __repr__(self) -> str:
        return f"Table: {self.caption}"

    def _format_cell(self, cell: Any, column: str) -> str:
        if isinstance(cell, FormattedCell):
            return cell
        return "" if pd.isna(cell) else self.formats.get(column, str)(cell)


@dataclass(repr=False)
class BlockGroup(Block):
    """Several blocks as one output."""

    blocks: list[Block]
    collapsed_label: str = ""

    def apply_policy(self, policy: DisclosurePolicy) -> BlockGroup:
        return replace(self, blocks=[block.apply_policy(policy) for block in self.blocks])

    def to_html(self) -> str:
        return _wrap_in_details("".join(block.to_html() for block in self.blocks), self.collapsed_label)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.blocks))


def _wrap_in_details(html: str, summary: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{html}</details>" if summary else html


def _format_csv_cell(cell: Any) -> str:
    """Format `cell`, escaping text that a spreadsheet would evaluate as a formula."""
    if isinstance(cell, str):
        return "'" + cell if _FORMULA_START.match(cell) else cell
    return "" if pd.isna(cell) else f"{cell:.8g}" if isinstance(cell, float) else str(cell)
