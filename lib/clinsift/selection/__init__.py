"""Selectors that keep or drop whole variables, and the grid that pairs them with models."""
