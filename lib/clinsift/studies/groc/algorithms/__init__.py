"""Algorithms that only the survey study uses."""
