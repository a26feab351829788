"""Figures, tables and text of the two closing chapters."""

from clinsift.teaching.synthesis.views import accuracy, accuracy_figures, choosing, choosing_figures
from clinsift.teaching.synthesis.views.page import make_provenance, show_blocks

__all__ = ["accuracy", "accuracy_figures", "choosing", "choosing_figures", "make_provenance", "show_blocks"]
