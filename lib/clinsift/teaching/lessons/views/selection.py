"""Views of the lesson on filters, wrappers and embedded selection."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.report import style
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_list, format_number, format_p_value, format_percent, format_plural
from clinsift.teaching.lessons.population import Population
from clinsift.teaching.lessons.views import summaries
from clinsift.teaching.lessons.views.summaries import describe_false_positive_rate, make_answer, make_table


def describe_data(population: Population, y: Ints) -> tuple[Text, Table]:
    variable_count, best_auc = len(population.effects), format_number(population.best_auc)
    text = f", and {variable_count} variables. The true model has an AUC of {best_auc}."
    frame = population.effects.to_frame("Log odds ratio in the true model")
    frame["Difference between the classes"] = population.mean_difference
    table = make_table(_pool_noise_rows(frame), "The planted truth, in standard deviations.")
    return summaries.make_sample_notice(y, "outcome", text), table


def describe_selection(population: Population, support: Bools) -> Text:
    is_signal = population.effects != 0
    names, missed = population.variable_names[support], population.variable_names[is_signal & ~support]
    selected = f"{format_plural(len(names), 'variable')}: {format_list(names, 40)}" if len(names) else "nothing"
    false_positives = format_plural(int((support & ~is_signal).sum()), "variable")
    errors = f"Of the true ones it misses {format_list(missed)}, and it includes {false_positives} with no effect."
    return make_answer(f"It keeps {selected}. {errors}")


def tabulate_refit(population: Population, support: Bools, coefficients: Floats, p_values: Floats) -> Table:
    columns = {"Log odds ratio": coefficients, "p-value": p_values, "True log odds ratio": population.effects[support]}
    caption = "The wrapper's variables, refitted on the patients who chose them."
    return make_table(pd.DataFrame(columns).rename_axis("Variable"), caption, formats={"p-value": format_p_value})


@style.apply_style
def plot_selection_frequencies(population: Population, results: pd.DataFrame) -> Figure:
    means = {method: masks.mean(axis=0) for method, masks in _stack_supports(results).items()}
    frequencies = _pool_noise_rows(pd.DataFrame(means, population.variable_names))
    is_signal = _pool_noise_rows(population.effects.to_frame()).iloc[:, 0] != 0
    figure = style.make_figure("How often each method keeps each variable", 3)
    panels, descriptions = figure.subplots(1, frequencies.shape[1], sharey=True), []
    colours = np.where(is_signal, style.NO_EVENT_COLOUR, style.GREY)
    for axes, (method, column) in zip(panels, frequencies.items(), strict=True):
        bars = axes.barh(range(len(column)), column, color=colours, height=0.65)
        labels = column.map(format_percent)
        descriptions.append(f"{method}: {', '.join(f'{name} {label}' for name, label in labels.items())}.")
        axes.bar_label(bars, labels, padding=3, size=8.5)
        axes.axhline(is_signal.sum() - 0.5, **style.CHANCE_STYLE)
        axes.set(title=str(method), xlim=(0, 1.25), xticks=[0, 0.5, 1])
        style.set_percent_ticks(axes, "x")
        axes.tick_params(axis="y", length=0)
    style.label_rows(panels[0], list(frequencies.index))
    figure.supxlabel("Share of studies in which the variable is kept", size=9)
    caption = (
        f"From {len(results) // frequencies.shape[1]:,} independent studies. A perfect method would always keep the "
        "variables above the dashed line (blue), which have an effect, and never those below it (grey)."
    )
    alt = f"Bar charts of how often variables are kept. {' '.join(descriptions)}"
    return Figure("frequencies", figure, caption, alt)


def tabulate_method_scores(population: Population, results: pd.DataFrame) -> Table:
    is_signal = population.effects.to_numpy() != 0
    rows = {
        method: {
            f"True variables found, of {is_signal.sum()}": masks[:, is_signal].sum(axis=1).mean(),
            "Others kept": masks[:, ~is_signal].sum(axis=1).mean(),
            "Exactly the true set": (masks == is_signal).all(axis=1).mean(),
            "AUC in new patients": results.loc[results["method"] == method, "auc"].mean(),
        }
        for method, masks in _stack_supports(results).items()
    }
    best_auc = format_number(population.best_auc)
    caption = f"Means over the studies. No model can beat an AUC of {best_auc}, except by luck."
    formats: dict[str, Any] = {"Exactly the true set": format_percent, "AUC in new patients": format_number}
    return make_table(pd.DataFrame(rows).T.rename_axis("Method"), caption, decimals=1, formats=formats)


def describe_false_positives(p_values: Mapping[str, list[float]]) -> Text:
    """`p_values` holds the selected noise variables' p-values, in the "same" half as selection and the "other" half."""
    if not p_values["same"]:
        return make_answer("No noise variable was ever selected, so there is nothing to test.")
    same, other = (describe_false_positive_rate(pd.Series(p_values[half]) < 0.05) for half in ("same", "other"))
    return make_answer(
        f"The wrapper picked a noise variable {format_plural(len(p_values['same']), 'time')}. On the patients who "
        f"chose it, it is significant {same}. On the other half, it is significant {other}."
    )


def _stack_supports(results: pd.DataFrame) -> dict[str, Bools]:
    return {str(method): np.array(rows["support"].tolist()) for method, rows in results.groupby("method", sort=False)}


def _pool_noise_rows(frame: pd.DataFrame) -> pd.DataFrame:
    names = frame.index.where(~frame.index.str.startswith("Noise"), "Noise (each)")
    return frame.groupby(names, sort=False).mean().rename_axis("Variable")
