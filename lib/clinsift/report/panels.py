"""Small multiples drawn on one canvas. Dozens of real axes would take seconds to lay out."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from clinsift._typing import Floats, Ints
from clinsift.report.style import GREY, LIGHT_GREY, truncate_text

# A scatter plot of more points is overplotted, so a fixed random subset is drawn.
MAX_POINTS = 1200

AxisRange = tuple[float, float]


def sample_row_indices(row_count: int, limit: int = MAX_POINTS) -> Ints:
    return np.random.default_rng(0).permutation(row_count)[:limit]


def compute_padded_range(values: Floats) -> AxisRange:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.06 * (high - low) or 0.5
    return low - margin, high + margin


class Panel:
    """A box on a canvas (left, top, width and height in inches), with its own data limits."""

    def __init__(self, canvas: Axes, box: tuple[float, float, float, float], x: AxisRange, y: AxisRange) -> None:
        self.canvas, self._x_range, self._y_range = canvas, x, y
        self.left, self.top, self.width, self.height = box
        canvas.add_artist(Rectangle(box[:2], *box[2:], fill=False, edgecolor=LIGHT_GREY, linewidth=0.8))

    def to_canvas_x(self, x: Floats | float) -> Floats:
        return np.asarray(self.left + self.width * (x - self._x_range[0]) / (self._x_range[1] - self._x_range[0]))

    def to_canvas_y(self, y: Floats | float) -> Floats:
        return np.asarray(self.top + self.height * (self._y_range[1] - y) / (self._y_range[1] - self._y_range[0]))

    def draw_points(self, x: Floats, y: Floats, colours: ArrayLike, marker_size: float = 5, alpha: float = 0.6) -> None:
        x, y = self.to_canvas_x(x), self.to_canvas_y(y)
        self.canvas.scatter(x, y, s=marker_size, c=colours, alpha=alpha, linewidths=0)

    def draw_line(self, x: Floats, y: Floats, colour: str = GREY) -> None:
        x, y = self.to_canvas_x(x), self.to_canvas_y(y)
        self.canvas.plot(x, y, color=colour, linewidth=0.8, scalex=False, scaley=False)

    def draw_histogram(self, heights: Floats, edges: Floats, **options: Any) -> None:
        """Draw a histogram. `options` are keywords of `Axes.stairs`."""
        baseline = float(self.to_canvas_y(0))
        self.canvas.stairs(self.to_canvas_y(heights), self.to_canvas_x(edges), baseline=baseline, **options)

    def draw_ticks(self, side: str, levels: list[str] | None = None) -> None:
        """Label the bottom (`side` is "x") or left ("y") edge with round numbers, or with `levels`."""
        low, high = self._x_range if side == "x" else self._y_range
        if levels is None:
            values = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high)
            # A label at the edge would overlap that of the next panel.
            ticks = [(value, f"{value:g}") for value in values if abs(value - (low + high) / 2) <= 0.475 * (high - low)]
        else:
            width = max(3, (20 if len(levels) < 3 else 36) // len(levels)) if side == "x" else 9
            ticks = list(enumerate(truncate_text(level, width) for level in levels)) if len(levels) <= 6 else []
        for value, text in ticks:
            if side == "x":
                stagger = 0.09 * (value % 2) if len(levels or []) > 2 else 0  # two lines double the available width
                x, y = float(self.to_canvas_x(value)), self.top + self.height + 0.03 + stagger
                self.canvas.text(x, y, text, ha="center", va="top", size=6.5, color=GREY)
            else:
                x, y = self.left - 0.04, float(self.to_canvas_y(value))
                self.canvas.text(x, y, text, ha="right", va="center", size=6.5, color=GREY)
