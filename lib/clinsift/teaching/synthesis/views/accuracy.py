"""Sentences and tables on the stored measurements of each protocol's error."""

from collections.abc import Callable

import pandas as pd

from clinsift.data.sources import compute_file_sha256
from clinsift.report import formatting
from clinsift.report.blocks import Table, Text
from clinsift.report.formatting import format_list, format_number, format_percent, format_plural, format_signed
from clinsift.teaching.synthesis import accuracy
from clinsift.teaching.synthesis.accuracy import AUC, PPV, has_undercoverage, is_biased, is_within_bias_limit

STUDY_TITLES = {"bacteraemia": "Bacteraemia", "groc": "Survey", "alzheimer": "Cost", "depression": "Depression"}
# Each correction's description in prose, and its label in the table.
_CORRECTIONS = {
    accuracy.BOOTSTRAP_AUC: ("The bootstrap alone", "Bootstrap"),
    accuracy.NESTED_AUC: ("Nested cross-validation", "Nested"),
    accuracy.BLENDED_AUC: ("The mean of those two", "Their mean"),
    accuracy.SCALED_CORRECTION_AUC: (f"A correction {accuracy.CORRECTION_SCALE:g} times as strong", "Stronger"),
}
# The width of a normal 95% interval, in standard errors.
_NORMAL_INTERVAL_WIDTH = 3.92
_format_count = "{:,.0f}".format

# A column's values, and their formatter if they are numbers.
type _Column = pd.Series | tuple[pd.Series, Callable[[float], str]]


def get_measure_rows(summary: pd.DataFrame, measure: str, follow_up: str = "") -> pd.DataFrame:
    """Return the rows of `measure` in the main settings, or in one kind of `follow_up`."""
    return _index_by_setting(summary[(summary["measure"] == measure) & (summary["follow_up"] == follow_up)])


def _get_correction_rows(summary: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Return the rows of `measure` in the settings that ran nested cross-validation: follow-ups and small cohorts."""
    nested = summary.loc[summary["measure"] == accuracy.NESTED_AUC, ["study", "setting", "follow_up"]]
    return _index_by_setting(summary[summary["measure"] == measure].merge(nested))


def _index_by_setting(rows: pd.DataFrame) -> pd.DataFrame:
    """Index `rows` by a label that gives the study, the setting, and whether its data are simulated."""
    kind = rows["simulated"].map({True: " (simulated)", False: " (real)"})
    return rows.set_index(rows["study"].map(STUDY_TITLES) + ", " + rows["setting"] + kind)


def make_data_notice(summary: pd.DataFrame) -> Text:
    rows = get_measure_rows(summary, AUC)
    repeats, simulated_count = _format_range(rows["repeats"], _format_count), rows["simulated"].sum()
    return Text(
        f"These are stored measurements, and are not rerun when the book is built: {repeats} cohorts in each of "
        f"{format_plural(len(rows), 'setting')}. The data are simulated in {simulated_count} of the settings, which "
        f"say nothing about real patients, and real in {len(rows) - simulated_count}.",
        "notice",
    )


def describe_main_result(summary: pd.DataFrame) -> Text:
    validated, published, ppv = (get_measure_rows(summary, measure) for measure in (AUC, accuracy.PUBLISHED_AUC, PPV))
    auc_coverage, ppv_coverage = (_format_range(rows["coverage"], format_percent) for rows in (validated, ppv))
    return Text(
        f"Over {format_plural(len(validated), 'setting')}, with small grids, the validated AUC's mean error is "
        f"{_format_range(validated['bias'])}, and clearly misses its target in {is_biased(validated).sum() or 'none'} "
        f"of them. The published protocols' mean error is {_format_range(published['bias'])}. The validated 95% "
        f"interval holds the true AUC in {auc_coverage} of cohorts, and the true PPV in {ppv_coverage}.",
        "answer",
    )


def describe_bias(summary: pd.DataFrame) -> Text:
    rows = get_measure_rows(summary, AUC)
    biases, met_count = rows["bias"][is_biased(rows)], int(is_within_bias_limit(rows).sum())
    verdict = f"It falls short in {len(biases)}." if len(biases) else "No setting falls short."
    for name, bias in biases.items():
        verdict += f" {name}: too {'high' if bias > 0 else 'low'} by {format_number(abs(bias), 3)}."
    return Text(
        f"The whole 99% interval of the validated AUC's bias is within the target in {met_count} of {len(rows)} "
        f"settings. In {len(rows) - met_count - len(biases)} it straddles the limit, so the repeats cannot tell. "
        f"{verdict}"
    )


def describe_published_errors(summary: pd.DataFrame) -> Text:
    validated, published = get_measure_rows(summary, AUC), get_measure_rows(summary, accuracy.PUBLISHED_AUC)
    closer = validated["rmse"] < published["rmse"]
    text = (
        f"The published figure is clearly too high in {(published['bias_low'] > 0).sum()} of {len(published)} "
        f"settings. Judged by RMSE, the validated figure lies closer to its own model's truth in {closer.sum()}."
    )
    if not closer.all():
        studies = " or ".join(STUDY_TITLES[study].lower() for study in validated["study"][~closer].unique())
        text += f" Each exception is in the {studies} study."
    errors = [
        f"{format_signed(published['bias'][name])} as published and {format_signed(validated['bias'][name])} "
        f"validated in {validated['setting'][name]}"
        for name in validated.index[~validated["simulated"]]
    ]
    return Text(f"{text}\n\nOn real cohorts, the mean error is {'; '.join(errors)}." if errors else text)


def describe_corrections(summary: pd.DataFrame) -> Text:
    default, paragraphs = _get_correction_rows(summary, accuracy.BOOTSTRAP_AUC), []
    if default.empty:
        return Text("No remedy has been measured.")
    for measure, (description, _) in _CORRECTIONS.items():
        rows = _get_correction_rows(summary, measure)
        is_null = _has_no_signal(rows)
        biases = {"with no signal": rows["bias"][is_null], "with a signal": rows["bias"][~is_null]}
        errors = ", and ".join(f"{_format_range(values)} {label}" for label, values in biases.items() if len(values))
        text = (
            f"{description} has a mean error of {errors}. Of {format_plural(len(rows), 'setting')}, it clearly meets "
            f"the target in {is_within_bias_limit(rows).sum()}, and clearly misses it in {is_biased(rows).sum()}."
        )
        if measure != accuracy.BOOTSTRAP_AUC:
            ratios = rows["rmse"] / default["rmse"]
            ratio_range = _format_range(ratios, format_number)
            text += f" Its RMSE is {ratio_range} times the bootstrap's, and is the lower in {(ratios < 1).sum()}."
        paragraphs.append(text)
    return Text("\n\n".join(paragraphs))


def describe_scaled_correction(summary: pd.DataFrame) -> Text:
    default, scaled = get_measure_rows(summary, AUC), get_measure_rows(summary, accuracy.SCALED_CORRECTION_AUC)
    worse, with_signal = scaled["rmse"] > default["rmse"], ~_has_no_signal(default)
    return Text(
        "The stronger correction needs no refitting, so it was tried in every setting. It falls short in "
        f"{is_biased(scaled).sum()}, against the validated protocol's {is_biased(default).sum()}. It raises the "
        f"RMSE in {worse[with_signal].sum()} of the {with_signal.sum()} settings that have a signal."
    )


def describe_ten_fold_results(summary: pd.DataFrame) -> Text | None:
    default, ten_fold = get_measure_rows(summary, AUC), get_measure_rows(summary, AUC, accuracy.TEN_FOLD_FOLLOW_UP)
    if ten_fold.empty:
        return None
    bias, coverage = _format_intervals(ten_fold, "bias"), _format_intervals(ten_fold, "coverage")
    paragraphs = (
        f"{name}: with ten folds, the bias goes from {format_signed(default['bias'][name])} to {bias[name]}, and "
        f"coverage from {format_percent(default['coverage'][name])} to {coverage[name]}. "
        + ("It still falls short." if missed else "Neither clearly misses its target.")
        for name, missed in zip(ten_fold.index, is_biased(ten_fold) | has_undercoverage(ten_fold), strict=True)
    )
    return Text("\n\n".join(paragraphs))


def describe_coverage(summary: pd.DataFrame) -> Text:
    paragraphs = []
    for measure, name in ((AUC, "AUC"), (PPV, "PPV")):
        rows = get_measure_rows(summary, measure)
        coverages = rows["coverage"][has_undercoverage(rows)]
        missed = [f"{setting} at {format_percent(coverage)}" for setting, coverage in coverages.items()]
        settings = f"{len(missed)} of {len(rows)} settings: {format_list(missed)}" if missed else "no setting"
        width_ratio = (rows["width"] / (_NORMAL_INTERVAL_WIDTH * rows["rmse"])).median()
        paragraphs.append(
            f"For {name}, coverage is clearly below {format_percent(accuracy.MIN_COVERAGE)} in {settings}. The "
            f"intervals' mean width is {_format_range(rows['width'], format_number)}. In the median setting that is "
            f"{format_number(width_ratio, 1)} times the width that the errors call for."
        )
    return Text("\n\n".join(paragraphs))


def describe_auc_gain(summary: pd.DataFrame) -> Text:
    rows = get_measure_rows(summary, accuracy.AUC_GAIN)
    rows = rows[~_has_no_signal(rows)]
    gain, win_rate = _format_range(rows["bias"]), _format_range(rows["share_above"], format_percent)
    return Text(
        f"Of the {format_plural(len(rows), 'setting')} that have a signal to find, the validated winner is clearly the "
        f"better model on average in {(rows['bias_low'] > 0).sum()}, and the published one in "
        f"{(rows['bias_high'] < 0).sum()}. The validated winner's mean gain in true AUC is {gain}. "
        f"It is the better of the two in {win_rate} of single cohorts."
    )


def tabulate_validated_auc(summary: pd.DataFrame) -> Table:
    rows = get_measure_rows(summary, AUC)
    columns: dict[str, _Column] = {
        "People": (rows["people"], "{:,}".format),
        "True AUC": (rows["true"], format_number),
        **_make_error_columns(rows),
        "Bias if not corrected": (get_measure_rows(summary, accuracy.UNCORRECTED_AUC)["bias"], format_signed),
    }
    caption = "The validated AUC less its final model's true AUC. The last column is for the winner's plain CV score."
    return _make_table("validated_auc", rows.index, columns, caption, "The validated AUC in every setting")


def tabulate_published_auc(summary: pd.DataFrame) -> Table:
    rows, gain = get_measure_rows(summary, accuracy.PUBLISHED_AUC), get_measure_rows(summary, accuracy.AUC_GAIN)
    columns: dict[str, _Column] = {
        "True AUC": (rows["true"], format_number),
        **_make_error_columns(rows),
        "Validated winner's gain": _format_intervals(gain, "bias"),
        "It is better in": (gain["share_above"], format_percent),
    }
    del columns["Target"]  # the bias limit applies to the validated protocol only
    caption = "The published AUC less its final model's true AUC, and the two final models compared."
    return _make_table("published_auc", rows.index, columns, caption, "The published protocol in every setting")


def tabulate_coverage(summary: pd.DataFrame) -> Table:
    auc, ppv = get_measure_rows(summary, AUC), get_measure_rows(summary, PPV)
    excluded_count = (ppv["attempted"] - ppv["repeats"]).sum()
    columns: dict[str, _Column] = {
        "AUC coverage": _format_intervals(auc, "coverage"),
        "AUC width": (auc["width"], format_number),
        "PPV target": (ppv["target_ppv"], format_percent),
        "Reached in": (ppv["met_target"], format_percent),
        "Flags no one": (1 - ppv["repeats"] / ppv["attempted"], format_percent),
        "PPV bias": (ppv["bias"], format_signed),
        "PPV coverage": _format_intervals(ppv, "coverage"),
        "PPV width": (ppv["width"], format_number),
    }
    if not excluded_count:
        del columns["Flags no one"]
    caption = (
        "How often the validated 95% interval holds the truth (with its 99% interval), and its mean width. A target "
        "counts as reached if some cut-off met it in the cohort itself. A cut-off that flags no new person has no true "
        f"PPV, which leaves {excluded_count:,} of {ppv['attempted'].sum():,} cohorts out of the other PPV columns."
    )
    return _make_table("coverage", auc.index, columns, caption, "Coverage and width in every setting")


def tabulate_corrections(summary: pd.DataFrame) -> Table | None:
    rows = pd.concat([_get_correction_rows(summary, measure) for measure in _CORRECTIONS]).sort_index(kind="stable")
    if rows.empty:
        return None
    columns: dict[str, _Column] = {
        "Estimate": rows["measure"].map({measure: label for measure, (_, label) in _CORRECTIONS.items()}),
        **_make_error_columns(rows),
        "Coverage": (rows["coverage"], format_percent),
    }
    repeats = _format_range(rows["repeats"], _format_count)
    caption = f"Four estimates of the same final model's AUC, on {repeats} cohorts a setting."
    return _make_table("remedies", rows.index, columns, caption, "The remedies in every setting")


def tabulate_reduced_settings(reductions: pd.DataFrame) -> Table:
    frame = reductions.assign(study=reductions["study"].map(STUDY_TITLES)).set_axis(
        ["Study", "Cuts", "Parameters"], axis=1
    )
    return Table("cuts", frame, "What was made smaller than in the book's chapters.", collapsed_label="What was cut")


def compute_result_hashes() -> dict[str, str]:
    paths = map(accuracy.get_results_path, ("accuracy", "accuracy-cuts"))
    return {path.name: compute_file_sha256(path) for path in paths}


def _has_no_signal(rows: pd.DataFrame) -> pd.Series:
    return rows["setting"].str.startswith("no signal")


def _format_range(values: pd.Series, formatter: Callable[[float], str] = format_signed) -> str:
    low, high = formatter(values.min()), formatter(values.max())
    return low if low == high else f"{low} to {high}"


def _format_intervals(rows: pd.DataFrame, name: str) -> pd.Series:
    """Format the column `name`, "bias" or "coverage", with its Monte Carlo interval."""
    formatter = format_signed if name == "bias" else format_percent
    estimate, low, high = (rows[name + suffix].map(formatter) for suffix in ("", "_low", "_high"))
    return estimate + " (" + low + "\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}" + high + ")"


def _make_error_columns(rows: pd.DataFrame) -> dict[str, _Column]:
    verdicts = pd.Series("Unclear", rows.index).mask(is_within_bias_limit(rows), "Met").mask(is_biased(rows), "Missed")
    rmse = rows["rmse"], formatting.format_three_decimals
    return {"Bias (99% interval)": _format_intervals(rows, "bias"), "Target": verdicts, "RMSE": rmse}


def _make_table(name: str, settings: pd.Index, columns: dict[str, _Column], caption: str, label: str) -> Table:
    """Make a table collapsed under `label`. A setting that has several rows is named in the first only."""
    values = {header: column[0] if isinstance(column, tuple) else column for header, column in columns.items()}
    formats = {header: column[1] for header, column in columns.items() if isinstance(column, tuple)}
    frame = pd.DataFrame(values, settings).reset_index(names="Setting")
    frame["Setting"] = frame["Setting"].mask(frame["Setting"].duplicated())
    return Table(name, frame, caption, formats, label)
