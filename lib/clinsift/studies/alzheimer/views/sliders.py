"""Sliders for the weights and the budget. The page carries the table of sets, and cost-sliders.js computes on it."""

import json
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from clinsift.report.blocks import Block
from clinsift.studies.alzheimer import CostPatients, CostValidationResult, Parameters
from clinsift.studies.alzheimer.views.wording import format_cost_unit, format_criterion_labels, format_row_name
from clinsift.validation.selection_rule import round_scores

_WITHOUT_SCRIPTS = (
    "The sliders need scripts, and the rendered page. The figures here show the same choices without them."
)


@dataclass(repr=False)
class CostSliders(Block):
    """`settings` reaches the script as an attribute, and the script writes only text."""

    settings: dict[str, Any]

    def to_html(self) -> str:
        settings = escape(json.dumps(self.settings | {"simulated": self.simulated}, separators=(",", ":")))
        return f'<div class="cost-sliders" data-settings="{settings}"><p>{_WITHOUT_SCRIPTS}</p></div>'

    def __repr__(self) -> str:
        return _WITHOUT_SCRIPTS


def make_sliders(patients: CostPatients, validated: CostValidationResult, parameters: Parameters) -> CostSliders:
    table, categories = validated.table, patients.categories
    sets = [
        {
            "name": format_row_name(table, row, len(categories)),
            "amounts": table.criterion_costs[row].tolist(),
            "auc": float(round_scores(table.auc[row])),
        }
        for row in table.best_rows
    ]
    settings = {
        "criteria": format_criterion_labels(categories),
        "unit": format_cost_unit(categories),
        "weights": patients.criterion_weights.tolist(),
        "budget": parameters.max_cost if np.isfinite(parameters.max_cost) else None,
        "margin": parameters.margin,
        "sets": sets,
    }
    return CostSliders(settings)
