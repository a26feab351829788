"""Saved models: their steps, their file formats and how they read new data."""
