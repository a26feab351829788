"""A notebook's page: it displays blocks, masks tables, labels simulated data and saves the run directory."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from IPython.display import DisplayHandle, display

from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.models.risk_model import RiskModel
from clinsift.output_directory import replace_directory
from clinsift.privacy.policy import DisclosurePolicy, get_policy
from clinsift.protocols.result import Result
from clinsift.report.blocks import Block, BlockGroup, Figure, Table, Text
from clinsift.report.run_directory import serialize_result_files, to_json


class Page:
    """Tables are masked under the policy of `cohort`. Without one, they are masked unless `simulated` or `public`."""

    def __init__(self, cohort: Cohort | None = None, simulated: bool = False, public: bool = False) -> None:
        self._policy = DisclosurePolicy(not (simulated or public)) if cohort is None else get_policy(cohort)
        self._simulated = simulated or (cohort is not None and cohort.origin.is_simulated)
        self._files: dict[str, bytes] = {}
        self._timings: dict[str, float] = {}
        self._start_time = time.perf_counter()
        self._answer_handle = DisplayHandle()  # type: ignore[no-untyped-call]

    def show(self, *blocks: Block | None) -> None:
        """Display blocks in order. None stands for a block that does not apply to these data."""
        for block in filter(None, blocks):
            display(self._record_block(block.apply_policy(self._policy)))  # type: ignore[no-untyped-call]

    def show_collapsed(self, summary: str, *blocks: Block | None) -> None:
        """Display `blocks` in a collapsed element labelled `summary`."""
        if applicable_blocks := [block for block in blocks if block]:
            self.show(BlockGroup(applicable_blocks, summary))

    def reserve_answer(self) -> None:
        """Display a placeholder for the answer, which is first on the page and is computed last."""
        placeholder = Text("The answer appears here when the analysis has run.")
        self._answer_handle.display(placeholder)  # type: ignore[no-untyped-call]

    def show_answer(self, *blocks: Block) -> None:
        group = BlockGroup(list(blocks)).apply_policy(self._policy)
        self._answer_handle.update(self._record_block(group))  # type: ignore[no-untyped-call]

    @contextmanager
    def time_stage(self, stage: str) -> Iterator[None]:
        start_time = time.perf_counter()
        yield
        self._timings[stage] = round(time.perf_counter() - start_time, 2)

    def save(self, result: Result) -> None:
        """Write the run directory, if the parameter `out` is set."""
        self.save_files(result.parameters.out, serialize_result_files(result), result.model)

    def save_files(self, out: str, texts: Mapping[str, str], model: RiskModel | None = None) -> None:
        """Write the figures, tables, timings, `texts` and `model` to `out`. An empty `out` writes nothing."""
        if not out:
            return
        if (Path(out) / "index.html").exists():
            raise InputError("`out` holds a rendered report, which a notebook cannot replace. Choose another.")
        untimed_seconds = time.perf_counter() - self._start_time - sum(self._timings.values())
        timings = {"timings.json": to_json(self._timings | {"figures and tables": round(untimed_seconds, 2)})}
        files = self._files | {name: text.encode() for name, text in {**texts, **timings}.items()}
        with replace_directory(Path(out)) as staging_directory:
            for name, content in files.items():
                (staging_directory / name).parent.mkdir(exist_ok=True)
                (staging_directory / name).write_bytes(content)
            if model:
                model.save(staging_directory)

    def _record_block(self, block: Block) -> Block:
        """Set `block.simulated`, and record the block's files for `save_files`."""
        block.simulated = self._simulated and not (isinstance(block, Figure) and block.is_schema_only)
        if isinstance(block, Figure):
            self._files[f"figures/{block.name}.png"] = block.png
        elif isinstance(block, Table):
            self._files[f"tables/{block.name}.csv"] = block.to_csv().encode()
        elif isinstance(block, BlockGroup):
            for child in block.blocks:
                self._record_block(child)
        return block
