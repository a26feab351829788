"""A lesson's page: it checks the parameters, shows blocks, labels the simulated ones, and records the run."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from clinsift.report.blocks import Text
from clinsift.report.page import Page
from clinsift.report.sentences import describe_versions, format_papermill_command
from clinsift.teaching.lessons.settings import parse_lesson_settings


class Lesson(Page):
    def __init__(self, name: str, namespace: Mapping[str, Any], simulated: bool = True) -> None:
        super().__init__(simulated=simulated, public=True)  # a lesson's data are simulated or open
        self._name, self._is_simulated = name, simulated
        self._settings = parse_lesson_settings(name, namespace)
        threadpool_limits(1)  # on matrices this small, thread synchronization costs more than it saves

    def show_provenance(self, *data: ArrayLike) -> None:
        """Show the command that reruns the lesson, the package versions, and the SHA-256 of `data`."""
        # Single precision drops the last bits, which differ between platforms.
        digest = hashlib.sha256(b"".join(np.asarray(part, dtype="<f4").tobytes() for part in data)).hexdigest()
        subject = "first simulated study" if self._is_simulated else "data"
        self.show(
            format_papermill_command(f"methods/{self._name}", dict(self._settings)),
            Text(f"{describe_versions()} The sha256 of the {subject} is {digest}."),
        )
