"""Importing the large libraries quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def freeze_gc_after_imports() -> Iterator[None]:
    """Collect less often during a process's first imports, then exclude their objects from later collections."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)
