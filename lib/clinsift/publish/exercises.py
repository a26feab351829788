"""Exercises and solutions, which notebooks mark with cell tags, and the editions that are made from them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nbformat import NotebookNode

from clinsift.errors import InputError
from clinsift.publish.notebooks import copy_notebook, get_tags, make_cell

HEADING, EXERCISE, SOLUTION = "exercises", "exercise", "solution"
_PREFIX = "### Exercise: "


@dataclass
class _Exercise:
    number: int
    question: NotebookNode
    solution: list[NotebookNode] = field(default_factory=list)


def remove_exercises(notebook: NotebookNode) -> NotebookNode:
    cells = [cell for cell in notebook.cells if {HEADING, EXERCISE, SOLUTION}.isdisjoint(get_tags(cell))]
    return copy_notebook(notebook, cells=cells)


def make_student_edition(notebook: NotebookNode) -> NotebookNode:
    """Replace each solution with an empty cell: a code cell if the solution has code, otherwise Markdown."""

    def format_solution(exercise: _Exercise) -> list[NotebookNode]:
        cell_type = "code" if any(cell.cell_type == "code" for cell in exercise.solution) else "markdown"
        return [make_cell(cell_type, "", f"answer-{exercise.number}")]

    return _make_edition(notebook, format_solution)


def make_instructor_edition(notebook: NotebookNode) -> NotebookNode:
    """Put a numbered label before each solution."""

    def format_solution(exercise: _Exercise) -> list[NotebookNode]:
        label = make_cell("markdown", f"**Solution {exercise.number}**", f"solution-{exercise.number}")
        label.metadata.tags = [SOLUTION]
        return [label, *exercise.solution]

    return _make_edition(notebook, format_solution)


def make_book_edition(notebook: NotebookNode, chapter_name: str) -> NotebookNode:
    """Give each exercise a label of the form `CHAPTER-exercise-1`, and collapse its solution."""

    def format_solution(exercise: _Exercise) -> list[NotebookNode]:
        exercise.question.source = f"({chapter_name}-exercise-{exercise.number})=\n{exercise.question.source}"
        start_tag = f'<details class="solution"><summary>Solution {exercise.number}</summary>'
        start_cell = make_cell("markdown", start_tag, f"solution-{exercise.number}")
        return [start_cell, *exercise.solution, make_cell("markdown", "</details>", f"{start_cell.id}-end")]

    return _make_edition(notebook, format_solution)


def count_exercises(notebook: NotebookNode) -> int:
    """Count the exercises, and raise `InputError` if their tags are inconsistent."""
    return sum(isinstance(part, _Exercise) for part in _parse_exercises(notebook))


def _make_edition(notebook: NotebookNode, format_solution: Callable[[_Exercise], list[NotebookNode]]) -> NotebookNode:
    cells = []
    for part in _parse_exercises(notebook):
        cells += [part.question, *format_solution(part)] if isinstance(part, _Exercise) else [part]
    return copy_notebook(notebook, cells=cells)


def _parse_exercises(notebook: NotebookNode) -> list[NotebookNode | _Exercise]:
    """Return copies of the cells, with the cells of each exercise grouped and its heading numbered."""
    parts: list[NotebookNode | _Exercise] = []
    exercises: list[_Exercise] = []
    for cell_number, cell in enumerate(copy_notebook(notebook).cells, 1):
        if (EXERCISE in get_tags(cell)) != (cell.cell_type == "markdown" and cell.source.startswith(_PREFIX)):
            raise InputError(f"Cell {cell_number}: an exercise needs the tag {EXERCISE!r} and the prefix {_PREFIX!r}.")
        if EXERCISE in get_tags(cell):
            exercises.append(_Exercise(len(exercises) + 1, cell))
            cell.source = f"### Exercise {len(exercises)}: {cell.source.removeprefix(_PREFIX)}"
            parts.append(exercises[-1])
        elif SOLUTION not in get_tags(cell):
            parts.append(cell)
        elif not (parts and isinstance(parts[-1], _Exercise)):
            raise InputError(f"Cell {cell_number} is tagged {SOLUTION!r}, but follows no exercise or solution.")
        elif cell.cell_type == "markdown" and cell.source.startswith("#"):
            raise InputError(f"Cell {cell_number}: a solution cannot hold a heading.")
        else:
            exercises[-1].solution.append(cell)
    for exercise in exercises:
        if not exercise.solution:
            raise InputError(f"Exercise {exercise.number} has no cell tagged {SOLUTION!r} directly after it.")
    return parts
