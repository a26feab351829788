"""The studies. They return typed results, and neither plot nor write files."""
