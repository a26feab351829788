"""The published protocol's tables."""

import numpy as np
import pandas as pd

from clinsift.data.schema import Schema
from clinsift.report.blocks import ColumnFormatters, Table
from clinsift.report.formatting import (
    format_labels,
    format_number,
    format_percent,
    format_three_decimals,
    uppercase_first,
)
from clinsift.studies.bacteraemia import BacteraemiaExploration, BacteraemiaReplicationResult
from clinsift.studies.bacteraemia.models import get_set_label

_TEST_COLUMNS = {"test_auc": "Test AUC", "low": "Lower 95%", "high": "Upper 95%"}
_AUC_FORMATS = dict.fromkeys(["CV AUC", *_TEST_COLUMNS.values()], format_three_decimals)


def tabulate_components(schema: Schema, exploration: BacteraemiaExploration) -> Table | None:
    rows = [
        {
            "Group": group.group,
            "Method": group.components.method,
            "Best variable (AUC)": _format_best_variable(schema, group.variable_auc),
            "Variance in first": group.components.variance_proportions[0],
            "AUC of each component": ", ".join(map(format_number, group.component_auc)),
            "AUC of best two": group.best_pair_auc,
        }
        for group in exploration.groups
    ]
    caption = "Components of each group. These AUCs come from the people who made the components, so they run high."
    formats: ColumnFormatters = {"Variance in first": format_percent, "AUC of best two": format_number}
    return Table("components", pd.DataFrame(rows), caption, formats) if rows else None


def _format_best_variable(schema: Schema, aucs: pd.Series) -> str:
    return f"{schema.get_label(aucs.index[0])} ({format_number(aucs.iloc[0])})"


def tabulate_variable_sets(schema: Schema, published: BacteraemiaReplicationResult) -> Table:
    notes = {get_set_label(schema, name): named.note for name, named in schema.sets.items()}
    rows: list[tuple[str, int, str]] = []
    for label, names in published.variable_sets.items():
        listing = f"{format_labels(schema, names, 40)}. {notes.get(label) or ''}"
        rows.append((uppercase_first(label), len(names), listing if rows else "Every variable that passed the screen."))
    frame = pd.DataFrame(rows, columns=["Set", "Size", "Variables"])
    return Table("variable_sets", frame, "The variable sets, as published.", {"Size": str}, non_count_columns=["Size"])


def tabulate_models(published: BacteraemiaReplicationResult) -> Table:
    names = {"label": "Model", "setting": "Tuned setting", "cv_auc": "CV AUC"} | _TEST_COLUMNS
    frame = published.model_table[list(names)].rename(columns=names)
    frame["Converged"] = np.where(published.model_table["converged"], "yes", "no")
    return Table("published_models", frame, "Every model, as published.", _AUC_FORMATS, "The same results as a table")


def tabulate_ensemble(published: BacteraemiaReplicationResult) -> Table:
    names = {"label": "Model"} | _TEST_COLUMNS
    frame = published.table.iloc[[*published.ensemble_member_indices, -1]][list(names)].rename(columns=names)
    return Table("ensemble", frame, "The ensemble and its six members in the test set.", _AUC_FORMATS)
