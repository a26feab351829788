"""The report of an external validation."""

from clinsift.scoring.views import figures, sentences, tables
from clinsift.scoring.views.results import serialize_result_files

__all__ = ["figures", "sentences", "serialize_result_files", "tables"]
