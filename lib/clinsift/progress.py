"""Progress bars for long work."""

import os
import sys
from collections.abc import Iterable

from tqdm import tqdm

# Set in the kernels that the command starts, so that progress bars go to the terminal and not into cell outputs.
TERMINAL_ONLY_ENV_VAR = "CLINSIFT_PROGRESS_TO_TERMINAL"


def track_progress[Item](items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """Wrap `items` in a progress bar that appears after one second, in a terminal or an interactive notebook."""
    stream = sys.__stderr__ if TERMINAL_ONLY_ENV_VAR in os.environ else sys.stderr
    in_live_notebook = "ipykernel" in sys.modules and TERMINAL_ONLY_ENV_VAR not in os.environ
    disable = False if in_live_notebook else None
    return tqdm(items, description, total, file=stream, disable=disable, delay=1, leave=False, unit="step")
