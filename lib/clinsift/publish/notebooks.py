"""Notebooks as documents: reading, writing and copying them, and their titles and parameters."""

import ast
import json
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from clinsift.errors import InputError
from clinsift.resources import get_content_root


def get_notebook_path(name: str) -> Path:
    """`name` is a study, or a path below notebooks/ such as `methods/leakage`."""
    return get_content_root() / "notebooks" / f"{name}.ipynb"


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    return notebook


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


def make_cell(cell_type: str, source: str, cell_id: str) -> NotebookNode:
    constructor = nbformat.v4.new_code_cell if cell_type == "code" else nbformat.v4.new_markdown_cell
    cell: NotebookNode = constructor(source, id=cell_id)  # type: ignore[no-untyped-call]
    return cell


def copy_notebook(notebook: NotebookNode, **overrides: Any) -> NotebookNode:
    """Return a deep copy, with the top-level fields in `overrides` replaced."""
    return deepcopy(NotebookNode(notebook, nbformat_minor=5, **overrides))  # type: ignore[no-untyped-call]


def get_tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def find_markdown_cells(notebook: NotebookNode, prefix: str = "") -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown" and cell.source.startswith(prefix)]


def serialize_cells(notebook: NotebookNode) -> list[Any]:
    return [(cell.cell_type, cell.source, get_tags(cell)) for cell in notebook.cells]


def get_title(notebook: NotebookNode) -> str:
    return str(notebook.cells[0].source).partition("\n")[0].removeprefix("# ").strip()


def replace_title(notebook: NotebookNode, title: str) -> NotebookNode:
    """Return a copy with this title. An empty `title` keeps the existing one."""
    copy = copy_notebook(notebook)
    if title:
        copy.cells[0].source = f"# {title}\n" + copy.cells[0].source.partition("\n")[2]
    return copy


def read_declared_parameters(notebook: NotebookNode) -> dict[str, Any]:
    """Return the names and defaults in the parameters cell."""
    try:
        return {name: ast.literal_eval(node) for name, node in _parse_assignments(_get_parameters_cell(notebook))}
    except SyntaxError, ValueError:
        raise InputError("The parameters cell must hold plain literals. Derive other values in a later cell.") from None


def make_runnable_notebook(notebook: NotebookNode, parameters: Mapping[str, Any]) -> NotebookNode:
    """Return a copy for distribution: no outputs, minimal metadata, and `parameters` in its parameters cell."""
    copy = copy_notebook(notebook)
    copy.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in copy.cells:
        tags = [tag for tag in get_tags(cell) if not tag.startswith("hide-")]
        cell.metadata = {"tags": tags} if tags else {}
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    cell = _get_parameters_cell(copy)
    lines = cell.source.encode().split(b"\n")  # ast counts columns in bytes
    for name, node in reversed(_parse_assignments(cell)):
        if name in parameters:
            value, first, last = parameters[name], node.lineno - 1, (node.end_lineno or node.lineno) - 1
            literal = (json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)).encode()
            lines[first : last + 1] = [lines[first][: node.col_offset] + literal + lines[last][node.end_col_offset :]]
    cell.source = b"\n".join(lines).decode()
    return copy


def _get_parameters_cell(notebook: NotebookNode) -> NotebookNode:
    """Return the cell tagged `parameters`, or a detached empty cell if there is none."""
    return next((cell for cell in notebook.cells if "parameters" in get_tags(cell)), make_cell("code", "", "none"))


def _parse_assignments(cell: NotebookNode) -> list[tuple[str, ast.expr]]:
    statements = ast.parse(cell.source).body
    return [(ast.unparse(node.targets[0]), node.value) for node in statements if isinstance(node, ast.Assign)]
