"""The blocks of the page that compares a sweep's runs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

import numpy as np
import pandas as pd

from clinsift.report import formatting, style
from clinsift.report.blocks import Block, Figure, Table, Text
from clinsift.report.formatting import format_list, format_number, format_percent, format_plural, format_signed
from clinsift.sweeps.results import Sweep, SweepRun

_MAX_LABELLED_ROWS = 40
_MAX_VARIABLES = 25
_CUT_OFF_LABELS = {"ppv": "PPV", "sensitivity": "Sensitivity", "share_flagged": "Share flagged"}
_COLUMN_FORMATS: dict[str, Callable[[float], str]] = {
    **dict.fromkeys(("Run", "Runs"), str),
    **dict.fromkeys(("Published AUC", "Validated AUC"), formatting.format_three_decimals),
    **dict.fromkeys(_CUT_OFF_LABELS.values(), format_percent),
    "Variables": "{:.3g}".format,
}


def make_simulation_notice(sweep: Sweep) -> Text | None:
    simulated_count, run_count = sum(run.saved.data.simulated for run in sweep.runs), len(sweep.runs)
    subject = "These runs" if simulated_count == run_count else f"{simulated_count} of these {run_count} runs"
    notice = Text(f"{subject} are on simulated data, which say nothing about real people.", "notice")
    return notice if simulated_count else None


def describe_failures(sweep: Sweep) -> Text | None:
    # An error message can quote a cell of the data, so it goes to the terminal only.
    if not (labels := sweep.manifest.failed_labels):
        return None
    names = format_list(f"({label})" for label in labels)
    advice = "The same command tries again, and prints each cause."
    return Text(f"Left out, as they failed: {format_plural(len(labels), 'run')}, {names}. {advice}", "notice")


def describe_sweep(sweep: Sweep) -> Text:
    runs, selection_counts = sweep.runs, _count_selections(sweep)
    validated = np.array([run.saved.get_validated_metric().estimate for run in runs])
    differences = np.array([run.saved.published_auc for run in runs]) - validated
    low, high = format_number(validated.min()), format_number(validated.max())
    auc_range = f"was {low}" if low == high else f"ranged from {low} to {high}"
    text = (
        f"In {format_plural(len(runs), 'run')} of the {sweep.manifest.study} study, the validated AUC {auc_range}. "
        f"The published figure was the higher in {(differences > 0).sum()} of {len(runs)}, "
        f"and published less validated was {format_signed(differences.mean())} on average."
    )
    if len(runs) > 1:
        common = [name for name, count in selection_counts.items() if count == len(runs)]
        summary = f"{len(common)}: {format_list(common, 8)}" if common else "none"
        text += f" Of the {format_plural(len(selection_counts), 'variable')} ever selected, every run kept {summary}."
    return Text(text, "answer")


@style.apply_style
def plot_aucs(sweep: Sweep) -> Figure:
    runs, rows = sweep.runs, np.arange(len(sweep.runs))
    published = [run.saved.published_auc for run in runs]
    validated = [run.saved.get_validated_metric() for run in runs]
    estimates, lows, highs = np.array([(auc.estimate, auc.low, auc.high) for auc in validated]).T
    holdout = np.array([run.saved.get_holdout_auc("validated") for run in runs])
    height, marker_size = 1.5 + 0.27 * min(len(runs), _MAX_LABELLED_ROWS), 28 if len(runs) <= _MAX_LABELLED_ROWS else 6
    figure = style.make_figure("AUC in each run: as published and validated", height)
    axes = figure.subplots()
    axes.axvline(0.5, **style.CHANCE_STYLE, label="Chance")
    axes.scatter(published, rows - 0.2, marker_size, style.PUBLISHED_COLOUR, marker="D", label="As published")
    axes.hlines(rows + 0.1, lows, highs, style.VALIDATED_COLOUR)
    axes.scatter(estimates, rows + 0.1, marker_size, style.VALIDATED_COLOUR, label="Validated, 95% interval")
    if not np.isnan(holdout).all():
        label = "Truth, validated model"
        axes.scatter(holdout, rows + 0.1, 3 * marker_size, style.TRUTH_COLOUR, marker="|", label=label)
    label_step = -(-len(runs) // _MAX_LABELLED_ROWS)
    style.label_rows(axes, [run.point.label if index % label_step == 0 else "" for index, run in enumerate(runs)], 56)
    axes.set_xlabel("AUC")
    axes.grid(axis="x")
    figure.legend(loc="outside lower center", ncols=4)
    return Figure("sweep_auc", figure, "One row for each run, in the grid's order.", describe_sweep(sweep).text)


def tabulate_parameter_means(sweep: Sweep) -> Table | None:
    """Tabulate the marginal means of each varied parameter. None with fewer than two: the runs then show them."""
    settings, metrics = _collect_settings(sweep), _collect_metrics(sweep)
    if len(varied_names := settings.columns[settings.nunique() > 1]) < 2:
        return None
    groupings = [metrics.groupby(f"{name} " + settings[name], sort=False) for name in varied_names]
    means = [pd.concat([groups.size().rename("Runs"), groups.mean()], axis=1) for groups in groupings]
    frame = pd.concat(means).rename_axis("Setting").reset_index()
    caption = "The mean of each figure at each value, over the rest of the grid."
    return Table("sweep_by_value", frame, caption, _COLUMN_FORMATS, non_count_columns=["Runs"])


def tabulate_auc_errors(sweep: Sweep) -> Table | None:
    if not (results := [run.saved for run in sweep.runs if not np.isnan(run.saved.get_holdout_auc("validated"))]):
        return None
    published = [(saved.published_auc, saved.get_holdout_auc("as_published")) for saved in results]
    validated = [(saved.get_validated_metric().estimate, saved.get_holdout_auc("validated")) for saved in results]
    rows = []
    for protocol, pairs in ("As published", published), ("Validated", validated):
        reported, holdout = np.array(pairs).T
        errors = reported - holdout
        rows.append((protocol, reported.mean(), holdout.mean(), errors.mean(), np.sqrt((errors**2).mean())))
    frame = pd.DataFrame(rows, columns=["Protocol", "Reported AUC", "True AUC", "Mean error", "Root mean square error"])
    covered_count = sum(saved.get_holdout_auc("validated") in saved.get_validated_metric() for saved in results)
    caption = (
        "Each protocol's figure against its own final model's AUC in people held back. "
        f"The validated interval held the truth in {covered_count} of {format_plural(len(results), 'run')}."
    )
    formats = dict.fromkeys(frame.columns[1:], formatting.format_three_decimals) | {"Mean error": format_signed}
    return Table("sweep_errors", frame, caption, formats)


@style.apply_style
def plot_selections(sweep: Sweep) -> Figure | None:
    run_count, counts = len(sweep.runs), _count_selections(sweep)
    if not (names := [name for name, _ in counts.most_common(_MAX_VARIABLES)]):
        return None
    run_indices, rows = np.argwhere([[name in run.selected_labels for name in names] for run in sweep.runs]).T
    figure = style.make_figure("Which variables each run's final model uses", 1.2 + 0.2 * len(names))
    axes, marker_size = figure.subplots(), min(45, 1500 / run_count)
    axes.scatter(run_indices + 1, rows, s=marker_size, color=style.VALIDATED_COLOUR, marker="s", linewidths=0)
    style.label_rows(axes, names)
    axes.set(xlim=(0.5, run_count + 0.5), xlabel="Run, as numbered in the table of runs")
    axes.locator_params(axis="x", integer=True, nbins=20, min_n_ticks=1)
    axes.grid(axis="y")
    frequency_axis = axes.secondary_yaxis("right")
    frequency_axis.set_ticks(range(len(names)), [format_percent(counts[name] / run_count) for name in names])
    frequency_axis.tick_params(length=0, labelcolor=style.GREY)
    frequency_axis.spines["right"].set_visible(False)
    note = f" These are the {len(names)} most used of {len(counts)}." if len(names) < len(counts) else ""
    caption = f"A square marks a variable that a run kept. The share of runs is on the right.{note}"
    alt_text = f"A grid of runs by variables. Most used: {format_list(names[:5])}."
    return Figure("sweep_selections", figure, caption, alt_text)


def tabulate_runs(sweep: Sweep) -> Table:
    run_numbers, settings = pd.Series(range(1, len(sweep.runs) + 1), name="Run"), _collect_settings(sweep)
    frame = pd.concat([run_numbers, settings, _collect_metrics(sweep)], axis=1)
    return Table("sweep_runs", frame, "Every finished run.", _COLUMN_FORMATS, non_count_columns=["Run", *settings])


def tabulate_final_models(sweep: Sweep) -> Table:
    labels, details = [run.point.label for run in sweep.runs], [run.saved.details for run in sweep.runs]
    frame = pd.DataFrame({"Run": labels, "Final model": [entry.winner or entry.model for entry in details]})
    if any(recommended := [entry.recommended.groups if entry.recommended else [] for entry in details]):
        frame["Recommended"] = [format_list(groups) for groups in recommended]
    return Table("sweep_models", frame, "What the validated protocol chose in each run.")


@dataclass(repr=False)
class ReportLinks(Block):
    """An ordered list of links to the reports of `runs`."""

    runs: Sequence[SweepRun]

    def to_html(self) -> str:
        template = '<li><a href="../{}/index.html">{}</a></li>'
        items = (template.format(quote(run.point.directory_name), escape(run.point.label)) for run in self.runs)
        return f"<ol>{''.join(items)}</ol>"

    def __repr__(self) -> str:
        return "\n".join(run.point.directory_name for run in self.runs)


def format_rerun_command(sweep: Sweep) -> Text:
    return Text(sweep.manifest.command, "code")


def _count_selections(sweep: Sweep) -> Counter[str]:
    return Counter(label for run in sweep.runs for label in run.selected_labels)


def _collect_settings(sweep: Sweep) -> pd.DataFrame:
    return pd.DataFrame([run.point.display_values for run in sweep.runs])


def _collect_metrics(sweep: Sweep) -> pd.DataFrame:
    columns = {"Published AUC": [run.saved.published_auc for run in sweep.runs]}
    for metric, label in ({"auc": "Validated AUC"} | _CUT_OFF_LABELS).items():
        columns[label] = [run.saved.get_validated_metric(metric).estimate for run in sweep.runs]
    columns["Variables"] = [len(run.selected_labels) for run in sweep.runs]
    return pd.DataFrame(columns).dropna(axis="columns", how="all")
