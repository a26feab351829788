"""The survey study's figures, tables and sentences."""

from clinsift.studies.groc.views import published_figures as published
from clinsift.studies.groc.views import sentences, tables
from clinsift.studies.groc.views import validated_figures as validated

__all__ = ["published", "sentences", "tables", "validated"]
