"""A closing chapter's page. It mixes real and simulated cohorts, so each row carries its own label."""

from collections.abc import Mapping

import pandas as pd
from IPython.display import display

from clinsift.privacy.policy import PUBLIC
from clinsift.report.blocks import Block, BlockGroup, Table, Text
from clinsift.report.sentences import describe_versions, format_papermill_command


def show_blocks(*blocks: Block | None) -> None:
    """Display blocks unmasked, skipping None. Every cohort in these chapters is simulated or open."""
    for block in filter(None, blocks):
        display(block.apply_policy(PUBLIC))  # type: ignore[no-untyped-call]


def make_provenance(notebook: str, parameters: Mapping[str, object], hashes: Mapping[str, str]) -> BlockGroup:
    """Make blocks for the command that reruns the page, the package versions, and the input `hashes`."""
    frame = pd.DataFrame(hashes.items(), columns=["Data", "sha256"])
    table = Table("hashes", frame, "What this page read.", collapsed_label="The data's hashes")
    return BlockGroup([format_papermill_command(f"synthesis/{notebook}", parameters), Text(describe_versions()), table])
