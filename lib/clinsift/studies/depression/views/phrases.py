"""Wording and marks that the depression study's views share."""

from clinsift.data.cohort import Cohort
from clinsift.data.schema import Schema
from clinsift.report.formatting import format_number
from clinsift.report.style import truncate_text
from clinsift.studies.depression.respondents import get_set_variables

MODIFIABLE = "◆"
MODIFIABLE_LEGEND = f"{MODIFIABLE} marks a factor that the schema lists as modifiable."


def format_percentage_points(difference: float) -> str:
    return ("+" if round(100 * difference, 1) > 0 else "") + format_number(100 * difference, 1)


def format_modifiable_marker(schema: Schema, name: str) -> str:
    return f" {MODIFIABLE}" if name in get_set_variables(schema, "modifiable") else ""


def format_marked_label(schema: Schema, name: str, width: int = 200) -> str:
    return truncate_text(schema.get_label(name), width) + format_modifiable_marker(schema, name)


def is_weighted(cohort: Cohort) -> bool:
    return cohort.schema.design.weight is not None


def has_design(cohort: Cohort) -> bool:
    return bool(cohort.schema.id) or any(dict(cohort.schema.design).values())


def format_majority_rule(cohort: Cohort, prevalence: float) -> str:
    """Describe the majority-class rule, for example: always answering “not depressed”."""
    return f"always answering “{cohort.classes[int(prevalence > 0.5)]}”"
