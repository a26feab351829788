"""Builders of input tables and drafted schemas."""

import numpy as np
import pandas as pd

from builders import make_patient_table
from clinsift.data.cohort import make_cohort
from clinsift.data.io.reading import convert_dataframe
from clinsift.draft import DraftRequest, draft_from_table

ROW_COUNT = 200


def make_draft_input(rows=ROW_COUNT, **columns):
    """Return a table with the outcome `y`, one predictor and `columns`. A list is repeated and shuffled."""
    rng = np.random.default_rng(1)
    table = make_patient_table(rows)[["strong", "y"]]
    for name, cells in columns.items():
        table[name] = rng.permutation(np.resize(np.array(cells, object), rows)) if isinstance(cells, list) else cells
    return table


def make_draft(frame: pd.DataFrame, *answers, outcome="y", **options):
    return draft_from_table(convert_dataframe(frame), DraftRequest(outcome, answers=answers, **options))


def decode_with_draft(frame: pd.DataFrame, *answers, **options):
    """Decode `frame` with the schema drafted from it."""
    return make_cohort(convert_dataframe(frame), make_draft(frame, *answers, **options).schema)


def get_questions_by_column(draft):
    return {name: question for question in draft.questions for name in question.columns}
