"""Executing notebooks with papermill, and rendering them with Jupyter Book."""
