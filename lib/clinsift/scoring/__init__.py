"""Prediction and external validation with a saved or published model."""
