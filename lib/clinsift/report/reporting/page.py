"""The reporting page, as Markdown. Only the methods paragraph holds a user's text, and it goes in as escaped HTML."""

import re
from collections.abc import Mapping

from clinsift.report.blocks import Text
from clinsift.report.formatting import lowercase_first
from clinsift.report.reporting.tripod import METHODS_HEADING, TRIPOD_ITEMS, TripodItem

METHODS_FILE = "methods.txt"

_PAGE_TEMPLATE = """\
# Writing this run up

This page helps you to write a paper from <a href="index.html">the report</a>. It is a finding aid, and no statement \
that the study meets any guideline: only the finished paper can be judged on that.

{notice}

## {methods_heading}

This describes the validated protocol, as it ran with these data and parameters. Read it before you paste it. \
It is also in <a href="{methods_file}">{methods_file}</a>.

{methods}

## TRIPOD+AI

TRIPOD+AI lists what a paper on a prediction model should report. Of its {total} items and sub-items, this run's \
files answer {complete_count} and part of {partial}, and {unanswered_count} are yours alone. The wording here is a \
short paraphrase, so fill in the published checklist from its own text. Quote the validated figures: the report's \
part "As published" repeats its source's protocol, flaws included.

### Where the report answers

| Item | It asks for | Where | Answered |
|---|---|---|---|
{answered}

### What only the author can answer

| Item | It asks for |
|---|---|
{unanswered}

## Sources

- Collins and others (2024). TRIPOD+AI statement: updated guidance for reporting clinical prediction models that use \
regression or machine learning methods. *BMJ* 385, e078378.
"""


def render_reporting_page(headings: Mapping[str, tuple[str, ...]], methods: str, simulated: bool) -> str:
    links = {item: _make_links(item, headings) for item in TRIPOD_ITEMS}
    answered = [item for item in TRIPOD_ITEMS if links[item]]
    unanswered = [item for item in TRIPOD_ITEMS if not links[item]]
    complete_count = sum(not item.author_task for item in answered)
    notice = Text("Simulated data. This run says nothing about real patients.", "notice")
    return _PAGE_TEMPLATE.format(
        notice=notice._repr_html_() if simulated else "",
        methods_heading=METHODS_HEADING,
        methods_file=METHODS_FILE,
        methods=Text(" ".join(methods.split()))._repr_html_(),
        total=len(TRIPOD_ITEMS),
        complete_count=complete_count,
        partial=len(answered) - complete_count,
        unanswered_count=len(unanswered),
        answered="\n".join(_format_answered_row(item, links[item]) for item in answered),
        unanswered="\n".join(f"| {item.number} | {item.requirement}. {item.fallback_note} |" for item in unanswered),
    )


def _make_links(item: TripodItem, headings: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Map link text to URL for each location in the run directory that answers `item`."""
    links = {}
    for location in item.locations:
        if "." in location:
            links[location] = location
        for heading in (METHODS_HEADING,) if location == "methods" else headings.get(location, ()):
            links[heading] = f"{'' if heading == METHODS_HEADING else 'index.html'}#{_make_anchor(heading)}"
    return links


def _make_anchor(heading: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", heading.lower()))


def _format_answered_row(item: TripodItem, links: dict[str, str]) -> str:
    anchors = "; ".join(f'<a href="{url}">{text}</a>' for text, url in links.items())
    extent = f"**In part.** You add: {lowercase_first(item.author_task)}" if item.author_task else "Yes"
    return f"| {item.number} | {item.requirement} | {anchors} | {extent} |"
