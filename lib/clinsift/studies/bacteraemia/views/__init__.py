"""What only the bacteraemia study shows. The command line imports this package to preload every view."""

from clinsift.studies.bacteraemia.views import figures, sentences, tables

__all__ = ["figures", "sentences", "tables"]
