"""Resampling, and everything that is computed from out-of-fold predictions."""
