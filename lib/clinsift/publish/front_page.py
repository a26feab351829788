"""The generated fragments of the front page: the figure, summary and table of the chapters' results."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from clinsift.protocols.stored_results import SavedResults
from clinsift.publish.chapters import Chapter
from clinsift.report.formatting import format_bounds, format_number
from clinsift.report.overview import ChapterAucs, describe_auc_differences, plot_overview
from clinsift.teaching.synthesis.accuracy import read_accuracy_summary
from clinsift.teaching.synthesis.views.accuracy import describe_main_result

_TABLE_HEADER = """\
| Chapter | Data | As published | Validated (95% interval) | Truth: published, validated |\n|---|---|--:|--:|--:|\n"""
_NO_STUDIES = "No case study is in this build.\n"
_NOT_BUILT = "These chapters are not in this build. The command beside each gets it:\n\n"


def make_front_page_fragments(chapters: Sequence[Chapter], run_directories: Mapping[str, Path]) -> dict[str, str]:
    """Return the Markdown of each fragment that book/index.md includes."""
    aucs, table_rows, unbuilt_items = [], "", ""
    for chapter in chapters:
        if chapter.study and chapter.name in run_directories:
            aucs.append(_read_aucs(chapter, run_directories[chapter.name]))
            table_rows += _format_row(chapter.name, aucs[-1])
        elif chapter.study:
            unbuilt_items += f"- [](chapters/{chapter.name}): `{chapter.fetch_command or 'clinsift build'}`\n"
    return {
        "figure": plot_overview(aucs)._repr_html_() + "\n" if aucs else _NO_STUDIES,
        "gaps": describe_auc_differences(aucs).text + "\n",
        "accuracy": describe_main_result(read_accuracy_summary()).text + "\n",
        "table": _TABLE_HEADER + table_rows if aucs else _NO_STUDIES,
        "not-built": _NOT_BUILT + unbuilt_items if unbuilt_items else "",
    }


def _read_aucs(chapter: Chapter, run_directory: Path) -> ChapterAucs:
    saved = SavedResults.from_directory(run_directory)
    holdout = saved.details.truth
    holdout_aucs = (holdout.as_published.auc, holdout.validated.auc) if holdout else None
    published, validated = saved.published_auc, saved.get_validated_metric()
    return ChapterAucs(chapter.study, chapter.heading, saved.data.simulated, published, validated, holdout_aucs)


def _format_row(chapter_name: str, aucs: ChapterAucs) -> str:
    cells = [
        "simulated" if aucs.is_simulated else "real",
        format_number(aucs.published_auc),
        f"{format_number(aucs.validated_auc.estimate)} ({format_bounds(aucs.validated_auc)})",
        ", ".join(format_number(auc.estimate) for auc in aucs.holdout_aucs or ()),
    ]
    return f"| [](chapters/{chapter_name}) | {' | '.join(cell.replace(' ', '&nbsp;') for cell in cells)} |\n"
