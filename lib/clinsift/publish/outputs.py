"""Detecting cell outputs that must not appear in the book."""

import re

from nbformat import NotebookNode

from clinsift.errors import RunError

_FORBIDDEN_PATTERNS = {
    "a warning": re.compile(r"\b\w*Warning: "),
    "a traceback": re.compile(r"Traceback \(most recent call last\)"),
    "a progress bar": re.compile(r"\d+%\|.*\| *\d+/\d+|\[\d\d:\d\d.*(?:it|step)/s\]"),
    "a raw object": re.compile(r" at 0x[0-9a-fA-F]+|\bnp\.\w+\d\(|\barray\(\[|\bdtype[:=]|\bsk-container"),
}
# The `repr` of an object that has no rich display.
_REPR = re.compile(r"^[\[(]*(?:<\w|[A-Za-z_][\w.]*\()")


def check_outputs(notebook: NotebookNode) -> None:
    """Raise `RunError` for the first cell that shows a warning, a traceback, a progress bar or a raw object."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if violation := _find_violation(output):
                raise RunError(f"A cell shows {violation}\nThe cell:\n{cell.source}")


def _find_violation(output: NotebookNode) -> str:
    data = output.get("data", {})
    plain_text = data.get("text/plain", "") if data.keys() == {"text/plain"} else ""
    text = output.get("text") or data.get("text/html") or data.get("text/markdown") or plain_text
    if _REPR.match(plain_text):
        return f"a raw object: {plain_text[:200]}"
    for description, pattern in _FORBIDDEN_PATTERNS.items():
        if match := pattern.search(text):
            return f"{description}: {text[max(match.start() - 100, 0) : match.end() + 200].strip()}"
    return ""
