"""Figures, tables and computed sentences, and the page that shows and saves them."""

from clinsift.report.page import Page

__all__ = ["Page"]
