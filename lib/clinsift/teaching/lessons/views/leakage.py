"""Views of the lesson on leakage."""

import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.report.blocks import Figure, Text
from clinsift.report.formatting import format_number, format_percent
from clinsift.report.style import CLASS_COLOURS, TRUTH_COLOUR, apply_style, make_figure
from clinsift.teaching.lessons.population import Population
from clinsift.teaching.lessons.views.charts import FLAWED_COLOUR, VALID_COLOUR, plot_distributions
from clinsift.teaching.lessons.views.summaries import describe_bias, make_answer, make_sample_notice


def describe_data(population: Population, y: Ints) -> Text:
    truth = "Every marker is pure noise, so no model can have a true AUC other than 0.50."
    if signal_count := (population.effects != 0).sum():
        best_auc = format_number(population.best_auc)
        truth = f"Only {signal_count} are related to the outcome, and the true model has an AUC of {best_auc}."
    return make_sample_notice(y, "disease", f", and {len(population.variable_names):,} markers. {truth}")


def describe_cv_scores(scores: dict[str, Floats]) -> Text:
    accuracy = format_percent(float(scores["test_accuracy"].mean()))
    auc = format_number(float(scores["test_roc_auc"].mean()))
    return make_answer(f"Cross-validation reports an accuracy of {accuracy} and an AUC of {auc}.")


def describe_holdout_auc(auc: float, y: Ints) -> Text:
    return make_answer(f"On {len(y):,} new patients, the model's AUC is {format_number(auc)}.")


@apply_style
def plot_class_separation(study_scores: Floats, y: Ints, holdout_scores: Floats, holdout_y: Ints) -> Figure:
    """Plot histograms of the model's log odds by class, in the training and holdout samples."""
    figure = make_figure("The model's score, in the study and in new patients", 2.8)
    panels, differences = figure.subplots(1, 2, sharex=True, sharey=True), []
    limits = min(study_scores.min(), holdout_scores.min()), max(study_scores.max(), holdout_scores.max())
    samples = ("The study", study_scores, y), ("New patients", holdout_scores, holdout_y)
    for axes, (title, scores, outcome) in zip(panels, samples, strict=True):
        for label, (name, colour) in enumerate(zip(("Healthy", "Diseased"), CLASS_COLOURS, strict=True)):
            axes.hist(scores[outcome == label], 24, range=limits, density=True, color=colour, alpha=0.55, label=name)
        axes.set(title=title, xlabel="Predicted log odds of disease", yticks=[])
        differences.append(format_number(scores[outcome == 1].mean() - scores[outcome == 0].mean(), 1))
    panels[0].set_ylabel("Share of the class")
    panels[1].legend()
    caption = "One model, scored on the patients who chose its markers and fitted it (left) and on others (right)."
    alt = f"The classes' means differ by {differences[0]} in the study and by {differences[1]} in new patients."
    return Figure("separation", figure, caption, f"Histograms by class. {alt}")


def plot_selection_leakage(aucs: pd.DataFrame) -> tuple[Figure, Text]:
    title = "AUC when markers are selected before or inside the folds"
    return _plot_leakage(aucs, title, leaky="Select, then cross-validate", valid="Select inside each fold")


def plot_visit_leakage(aucs: pd.DataFrame) -> tuple[Figure, Text]:
    title = "AUC when a patient's visits are split up or kept together"
    return _plot_leakage(aucs, title, leaky="Folds of rows", valid="Folds of patients")


def _plot_leakage(aucs: pd.DataFrame, title: str, **labels: str) -> tuple[Figure, Text]:
    """`aucs` has the columns leaky, valid and truth, and `labels` gives the display names of the first two."""
    values = aucs[[*labels, "truth"]].rename(columns=labels | {"truth": "New patients"})
    colours = FLAWED_COLOUR, VALID_COLOUR, TRUTH_COLOUR
    caption = f"Each dot is one of {len(aucs):,} independent studies. The last row is the truth about each model."
    figure = plot_distributions(values, title, "AUC", (0.5, "chance"), caption, colours=colours)
    verdicts = (f"“{label}” {describe_bias(aucs[column] - aucs['truth'])}." for column, label in labels.items())
    return figure, make_answer(" ".join(verdicts))
