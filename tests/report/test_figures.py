"""PNG files keep their colours, and a figure that omits entries says so in its caption."""

import io
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from builders import make_schema
from clinsift.report import figures
from clinsift.report.style import make_figure, render_png
from clinsift.studies.depression import views as depression
from clinsift.validation.interval import Interval

pytestmark = pytest.mark.slow


def test_an_image_with_few_colours_is_saved_losslessly():
    figure = make_figure("", 1)
    pixels = np.random.default_rng(0).choice([0, 90, 255], (150, 1170, 3)).astype(np.uint8)
    figure.figimage(pixels)
    saved = Image.open(io.BytesIO(render_png(figure, simulated=False)))
    assert saved.mode == "P"
    np.testing.assert_array_equal(saved.convert("RGB"), pixels)


def test_sites_are_omitted_by_size_and_not_by_auc():
    def make_site(label, subject_count, auc):
        score = SimpleNamespace(row_count=subject_count, auc=Interval(auc, auc - 0.05, auc + 0.05))
        return SimpleNamespace(label=label, internal_score=score, external_score=score)

    sites = [*(make_site(f"Site {index}", 100 + index, 0.8) for index in range(60)), make_site("Worst", 900, 0.5)]
    figure = depression.plot_site_performance(SimpleNamespace(overall=make_site("All", 9000, 0.8), sites=sites))
    assert figure.matplotlib_figure.axes[0].get_yticklabels()[-1].get_text().startswith("Worst")
    assert "The 60 largest of 61 are shown." in figure.caption


def test_the_variable_group_figure_reports_omitted_groups():
    names = [f"x{index}" for index in range(16)]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 16)), columns=names).assign(y=[0, 1] * 10)
    variables = {name: {"type": "continuous", "group": name} for name in names}
    schema = make_schema(table, variables, groups={name: {} for name in names})
    assert "The first 15 of 16 are shown." in figures.plot_variable_groups(schema).caption


def test_the_reporting_page_needs_no_matplotlib():
    code = "import sys, clinsift.report.reporting; sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
