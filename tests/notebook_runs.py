"""Runs a study's notebook in process with tiny parameters, and collects the blocks that it displays."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import pandas as pd
from bs4 import BeautifulSoup
from matplotlib.text import Text as MatplotlibText

from builders import make_schema
from clinsift.report import blocks, page, style
from clinsift.resources import get_content_root
from small_runs import SMALL_PARAMETERS

_SHARED_PARAMETERS = {"jobs": 1, "folds": 3, "bootstraps": 30}
TINY_PARAMETERS = {
    "bacteraemia": SMALL_PARAMETERS | _SHARED_PARAMETERS | {"trees": 5, "refits": 2, "boosting_trees": "5"},
    "groc": _SHARED_PARAMETERS
    | {"refits": 2, "nested_below": 0, "trials": 1, "epochs": 2, "tuning_folds": 2, "simulated_cohorts": 0}
    | {"svm_costs": "0.1", "neighbours": "5", "tree_depths": "2", "learning_rates": "0.05"},
    "alzheimer": _SHARED_PARAMETERS
    | {"boosting_rounds": 10, "grid_rounds": "10", "grid_splits": "1", "ridge_penalties": "0.3"}
    | {"exact_up_to": 6, "search_width": 4, "search_steps": 2},
    "depression": _SHARED_PARAMETERS
    | {"trees": 5, "refits": 2, "perceptron_iterations": 10, "nested_below": 0, "svm_cost": 0.01},
}
STUDIES = list(TINY_PARAMETERS)
_SKIPPED_TAGS = {"solution", "exercise", "exercises"}


@dataclass
class NotebookRun:
    """`namespace` holds the notebook's variables, and `displayed_blocks` its blocks in order of creation."""

    run_directory: Path
    namespace: dict = field(default_factory=dict)
    displayed_blocks: list = field(default_factory=list)

    def get_blocks(self, block_type):
        return [block for block in self.displayed_blocks if isinstance(block, block_type)]

    def get_table(self, name):
        return next(block.frame for block in self.get_blocks(blocks.Table) if block.name == name)

    @property
    def text(self):
        """The page's text, including captions and alt text."""
        parts = [f"{block.caption} {block.alt_text}" for block in self.get_blocks(blocks.Figure)]
        text_blocks = (block for block in self.displayed_blocks if not isinstance(block, blocks.Figure))
        return "\n".join(
            [*parts, *(BeautifulSoup(block.to_html(), "html.parser").get_text(" ") for block in text_blocks)]
        )

    @property
    def figure_texts(self):
        return [
            text.get_text()
            for block in self.get_blocks(blocks.Figure)
            for text in block.matplotlib_figure.findobj(MatplotlibText)
        ]

    @property
    def results(self):
        return json.loads((self.run_directory / "results.json").read_text())

    def collect_block(self, block, **_):
        if isinstance(block, blocks.BlockGroup):
            for child in block.blocks:
                self.collect_block(child)
        else:
            self.displayed_blocks.append(block)


def run_notebook(study, directory, render_figures=False, **overrides):
    """Execute the notebook of `study`. Figures are rasterized, which is slow, only if `render_figures`."""
    run = NotebookRun(directory / "run")
    handle = mock.Mock(update=run.collect_block)
    to_png = style.render_png if render_figures else lambda *_: b""
    notebook = json.loads((get_content_root() / "notebooks" / f"{study}.ipynb").read_text())
    with (
        mock.patch.multiple(page, display=run.collect_block, DisplayHandle=lambda: handle),
        mock.patch.object(style, "render_png", to_png),
    ):
        for cell in notebook["cells"]:
            tags = cell["metadata"].get("tags", [])
            if cell["cell_type"] == "code" and _SKIPPED_TAGS.isdisjoint(tags):
                exec("".join(cell["source"]), run.namespace)
            if "parameters" in tags:
                run.namespace |= TINY_PARAMETERS[study] | overrides | {"out": str(run.run_directory)}
    return run


def write_cohort_files(directory: Path, table: pd.DataFrame, variables=None, **schema_fields):
    """Write `table` and its schema to `directory`, and return the parameters `data` and `schema`."""
    table.to_csv(directory / "cohort.csv", index=False)
    (directory / "cohort.yml").write_text(make_schema(table, variables, **schema_fields).to_yaml(), encoding="utf-8")
    return {"data": str(directory / "cohort.csv"), "schema": str(directory / "cohort.yml")}
