"""Coverage of the survey's optional modules."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Ints
from clinsift.data.cohort import Cohort
from clinsift.data.decoding import BLANK, NOT_ASKED
from clinsift.describe.groups import group_variables
from clinsift.validation.survey import Estimate, Survey


@dataclass(frozen=True)
class SurveyModule:
    """`asked_count` counts respondents who were asked any of its items; `prevalence` is among them."""

    label: str
    item_count: int
    asked_count: int
    event_count: int
    population_proportion: float
    site_count: int | None
    prevalence: Estimate


def find_optional_modules(cohort: Cohort, survey: Survey, site_codes: Ints | None) -> list[SurveyModule]:
    """Find the variable groups that only some respondents were asked, the most widely asked first."""
    modules, specs = [], cohort.schema.variables
    measured = [name for name, spec in specs.items() if not spec.derive]
    for label, names in group_variables(cohort.schema, measured).items():
        if all(specs[name].gate_condition or NOT_ASKED not in cohort.reasons[name].cat.categories for name in names):
            continue
        # A refusal or "don't know" counts as asked; a blank or a skip does not.
        asked = ~np.all([cohort.reasons[name].isin([BLANK, NOT_ASKED]) for name in names], axis=0)
        if asked.all():
            continue
        site_count = None if site_codes is None else len(np.unique(site_codes[asked & (site_codes >= 0)]))
        counts = len(names), int(asked.sum()), int(cohort.outcome[asked].sum())
        proportion = float(np.average(asked, weights=cohort.design.weights))
        modules.append(SurveyModule(label, *counts, proportion, site_count, survey.mean(cohort.outcome, asked)))
    return sorted(modules, key=lambda module: -module.asked_count)
