"""Figures, tables and text of the methods lessons, in one module per lesson."""

from clinsift.teaching.lessons.views.page import Lesson
from clinsift.teaching.lessons.views.summaries import make_table

__all__ = ["Lesson", "make_table"]
