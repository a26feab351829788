"""What only the Alzheimer cost study shows."""

from clinsift.studies.alzheimer.views import (
    published_figures,
    published_tables,
    sensitivity_figures,
    sentences,
    sliders,
    validated_figures,
    validated_tables,
)

__all__ = [
    "published_figures",
    "published_tables",
    "sensitivity_figures",
    "sentences",
    "sliders",
    "validated_figures",
    "validated_tables",
]
