"""Descriptions of a cohort: Table 1, missingness, redundancy and components."""
