"""Figures that any study can show."""

from clinsift.report.figures.cohort import (
    plot_cohort_flow,
    plot_evidence,
    plot_missing_by_patient,
    plot_missing_by_variable,
    plot_split_flow,
    plot_variable_groups,
)
from clinsift.report.figures.distributions import plot_correlations, plot_distributions
from clinsift.report.figures.groups import plot_group_components, plot_scatter_matrix
from clinsift.report.figures.performance import (
    plot_attainable_ppv,
    plot_calibration,
    plot_class_calibration,
    plot_decision_curve,
    plot_protocol_aucs,
    plot_risk_distributions,
)
from clinsift.report.figures.stability import plot_risk_instability, plot_selection_frequency

__all__ = [
    "plot_attainable_ppv",
    "plot_calibration",
    "plot_class_calibration",
    "plot_cohort_flow",
    "plot_correlations",
    "plot_decision_curve",
    "plot_distributions",
    "plot_evidence",
    "plot_group_components",
    "plot_missing_by_patient",
    "plot_missing_by_variable",
    "plot_protocol_aucs",
    "plot_risk_distributions",
    "plot_risk_instability",
    "plot_scatter_matrix",
    "plot_selection_frequency",
    "plot_split_flow",
    "plot_variable_groups",
]
