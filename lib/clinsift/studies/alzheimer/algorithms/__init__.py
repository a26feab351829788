"""Algorithms that only the cost study uses."""
