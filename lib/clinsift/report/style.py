"""The one figure style. Colours are Okabe and Ito's, and each keeps its meaning through the book."""

import io
import textwrap
import warnings
from bisect import bisect_right
from collections.abc import Callable
from functools import wraps
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from PIL import Image

FIGURE_WIDTH = 7.8
DPI = 150

NO_EVENT_COLOUR, EVENT_COLOUR = CLASS_COLOURS = "#0072B2", "#D55E00"
PUBLISHED_COLOUR, VALIDATED_COLOUR, TRUTH_COLOUR = "#E69F00", "#009E73", "#222222"
MISSING_COLOUR = "#CC79A7"
TEXT_COLOUR, GREY, LIGHT_GREY = "#222222", "#767676", "#E6E6E6"
CHANCE_STYLE: dict[str, Any] = {"color": GREY, "linestyle": (0, (4, 3)), "linewidth": 1, "zorder": 1}

# matplotlib's own font has no East Asian or Indic letters. It takes them from any of these that is installed.
_FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Noto Sans Devanagari", "Noto Sans Thai"),
    *("Arial Unicode MS", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
)

_STYLE: Any = {
    "font.family": ["DejaVu Sans", *sorted(set(_FALLBACK_FONTS).intersection(fontManager.get_font_names()))],
    "font.size": 9,
    "text.parse_math": False,
    "text.color": TEXT_COLOUR,
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": LIGHT_GREY,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": TEXT_COLOUR,
    "ytick.labelcolor": TEXT_COLOUR,
    "legend.frameon": False,
}


def apply_style[**Arguments, Result](draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate `draw` to run with the book's rcParams, and restore the caller's afterwards."""

    @wraps(draw)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with matplotlib.rc_context(_STYLE):
            return draw(*args, **kwargs)

    return wrapper


def make_figure(title: str, height: float) -> Figure:
    figure = Figure(figsize=(FIGURE_WIDTH, height), layout="constrained")
    figure.suptitle(truncate_text(title, 72), x=0.01, ha="left")
    return figure


def make_axes(title: str, height: float) -> tuple[Figure, Axes]:
    """Make a figure `height` inches high with a single axes."""
    figure = make_figure(title, height)
    return figure, figure.subplots()


def make_panels(title: str, count: int, column_count: int, height: float) -> tuple[Figure, list[Axes]]:
    """Make a figure with `count` axes in `column_count` columns. Each row is `height` inches high."""
    row_count = -(-count // column_count)
    figure = make_figure(title, 0.8 + height * row_count)
    return figure, [figure.add_subplot(row_count, column_count, index + 1) for index in range(count)]


def make_canvas(title: str, height: float) -> Axes:
    """Make blank axes in units of inches, with the origin at the top left under the title."""
    figure = Figure(figsize=(FIGURE_WIDTH, height + 0.35))
    figure.suptitle(truncate_text(title, 72), x=0.01, y=1 - 0.05 / (height + 0.35), ha="left")
    axes = figure.add_axes((0, 0, 1, height / (height + 0.35)), xlim=(0, FIGURE_WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    return axes


def make_class_colours(count: int) -> list[str]:
    """Ordered classes run from the colour for no event, through grey, to the colour for the event."""
    scale = LinearSegmentedColormap.from_list("classes", [NO_EVENT_COLOUR, "#949494", EVENT_COLOUR])
    return [to_hex(scale(position)) for position in np.linspace(0, 1, count)]


def get_figure(axes: Axes) -> Figure:
    figure = axes.get_figure(root=True)
    assert figure is not None
    return figure


def set_percent_ticks(axes: Axes, axis_names: str = "xy") -> None:
    for axis in axis_names:
        getattr(axes, f"{axis}axis").set_major_formatter(PercentFormatter(1, decimals=0))


def label_rows(axes: Axes, labels: list[str], max_width: int = 44) -> None:
    """Label the y axis with `labels`, from top to bottom."""
    axes.set_yticks(range(len(labels)), [truncate_text(label, max_width) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def truncate_text(text: str, width: int) -> str:
    """Truncate `text` to one line of `width` columns. An East Asian character occupies two."""
    text = " ".join(text.split())
    ends = list(accumulate(map(_get_character_width, text)))
    return text if sum(map(_get_character_width, text)) <= width else text[: bisect_right(ends, width - 1)] + "…"


def format_legend_label(text: str, width: int) -> str:
    """matplotlib drops a legend entry that starts with an underscore, unless an invisible space comes first."""
    return ("\u200b" if text.lstrip().startswith("_") else "") + truncate_text(text, width)


def _get_character_width(character: str) -> int:
    return 2 if east_asian_width(character) in "WF" else 1


def wrap_text(text: str, width: int, lines: int = 2) -> str:
    width = max(2, width * len(text) // max(1, sum(map(_get_character_width, text))))
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")


@apply_style
def render_png(figure: Figure, simulated: bool) -> bytes:
    if simulated:
        top = 1 - 0.06 / figure.get_figheight()
        figure.text(0.99, top, "Simulated data", ha="right", va="top", color=GREY, style="italic", size=8.5)
    figure.set_dpi(DPI)
    canvas, stream = FigureCanvasAgg(figure), io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # a label in a script that the font lacks
        canvas.draw()  # type: ignore[no-untyped-call]
    _quantize_image(np.asarray(canvas.buffer_rgba())).save(stream, "png")  # type: ignore[no-untyped-call]
    return stream.getvalue()


def _quantize_image(rgba: NDArray[np.uint8]) -> Image.Image:
    """Reduce to 256 colours, which quarters the file size. Each run of equal pixels is quantized once."""
    packed = rgba.view(np.uint32).ravel()
    starts = np.append(0, np.flatnonzero(packed[1:] != packed[:-1]) + 1)
    runs = Image.fromarray(rgba.reshape(1, -1, 4)[:, starts, :3]).quantize(256, Image.Quantize.MAXCOVERAGE)
    image = Image.fromarray(np.repeat(np.asarray(runs), np.diff(starts, append=len(packed))).reshape(rgba.shape[:2]))
    image.putpalette(runs.getpalette() or [])
    return image
