"""Compiled loops behind the estimators."""
