"""Data with a known truth, and repeated experiments, for the methods lessons."""
