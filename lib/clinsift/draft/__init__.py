"""Drafts a schema from a table, with a question wherever the meaning of a column is ambiguous."""

from clinsift.draft.decisions import OpenDecisions, Question
from clinsift.draft.document import Draft
from clinsift.draft.drafting import draft_from_file, draft_from_table
from clinsift.draft.request import DraftRequest

__all__ = ["Draft", "DraftRequest", "OpenDecisions", "Question", "draft_from_file", "draft_from_table"]
