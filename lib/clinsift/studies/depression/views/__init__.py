"""The depression study's figures, tables and sentences, in one module for each part of the chapter."""

from clinsift.studies.depression.views import generalization, models, selection, survey, validation
from clinsift.studies.depression.views.generalization import plot_site_performance
from clinsift.studies.depression.views.survey import tabulate_missing_reasons

__all__ = [
    "generalization",
    "models",
    "plot_site_performance",
    "selection",
    "survey",
    "tabulate_missing_reasons",
    "validation",
]
