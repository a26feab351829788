"""The book's chapters: the notebook, data and parameters of each, and its fingerprint."""

import re
from pathlib import Path
from types import GenericAlias
from typing import Any, Self

from nbformat import NotebookNode
from pydantic import RootModel, create_model, model_validator

from clinsift.data.schema import find_packaged_schemas
from clinsift.data.sources import DataSource
from clinsift.data.yaml_io import StrictModel, read_yaml, validate_document
from clinsift.errors import InputError
from clinsift.protocols.parameters import RunParameters
from clinsift.publish import fingerprint, notebooks
from clinsift.publish.execute import NOTEBOOK_FILE, execute_notebook, execute_study
from clinsift.publish.exercises import count_exercises, remove_exercises
from clinsift.resources import get_content_root
from clinsift.studies.catalogue import find_study, get_simulators


class Chapter(StrictModel):
    """An entry of book/chapters.yml: either a `study` with its `data`, or a `notebook`."""

    name: str
    title: str = ""
    study: str = ""
    data: str = ""
    notebook: str = ""
    parameters: dict[str, Any] = {}
    exercises: bool = True
    seconds: int = 10  # approximate duration on one core; the longest chapters start first
    alone: bool = False  # needs too much memory to run concurrently with another chapter

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if bool(self.study) == bool(self.notebook) or bool(self.study) != bool(self.data):
            raise ValueError("give either study and data, or notebook")
        return self

    @property
    def repository_path(self) -> str:
        """The notebook's path in the repository."""
        return f"notebooks/{self.study or self.notebook}.ipynb"

    @property
    def is_lesson(self) -> bool:
        return self.notebook.startswith("methods/")

    @property
    def missing_source(self) -> DataSource | None:
        """The open cohort that `data` names, if it has not been fetched."""
        source = fingerprint.get_cached_sources().get(self.data)
        return source if source and not source.is_available else None

    @property
    def fetch_command(self) -> str:
        """The command that downloads `missing_source`, or an empty string if no source is missing."""
        return f"clinsift data fetch {self.data}" if self.missing_source else ""

    @property
    def heading(self) -> str:
        return self.title or notebooks.get_title(self.load_notebook())

    def load_notebook(self) -> NotebookNode:
        """Read the notebook, validate its exercises, and remove them unless `exercises` is set."""
        if not (path := get_content_root() / self.repository_path).is_file():
            raise InputError(f"There is no {self.repository_path}.")
        notebook = notebooks.read_notebook(path)
        return notebook if count_exercises(notebook) and self.exercises else remove_exercises(notebook)

    def make_standalone_notebook(self, profile: str) -> NotebookNode:
        """Return the notebook with this chapter's title and parameters written into its cells."""
        values = self._resolve_parameters(profile, 0)
        overrides = {name: values[name] for name in ("data", "profile", *self.parameters) if name in values}
        return notebooks.make_runnable_notebook(notebooks.replace_title(self.load_notebook(), self.title), overrides)

    def compute_fingerprint(self, profile: str) -> str:
        notebook = self.load_notebook()
        if self.study:
            return fingerprint.compute_study_fingerprint(notebook, self._parse_study_parameters(profile, 0))
        parameters, inputs = self._resolve_parameters(profile, 0), self._identify_inputs(notebook)
        return fingerprint.compute_fingerprint(notebooks.serialize_cells(notebook), parameters, inputs)

    def execute_notebook(self, profile: str, jobs: int, output_directory: Path) -> None:
        if self.study:
            parameters = self._parse_study_parameters(profile, jobs)
            execute_study(self.load_notebook(), parameters, output_directory, in_book=True)
        else:
            executed = execute_notebook(self.load_notebook(), self._resolve_parameters(profile, jobs), in_book=True)
            notebooks.write_notebook(executed, output_directory / NOTEBOOK_FILE)

    def _parse_study_parameters(self, profile: str, jobs: int) -> RunParameters:
        parameter_class: type[RunParameters] = find_study(self.study).Parameters
        return parameter_class.parse({"data": self.data, "profile": profile, "jobs": jobs, **self.parameters})

    def _resolve_parameters(self, profile: str, jobs: int) -> dict[str, Any]:
        """Return the parameters to inject, each converted to the type that the study or notebook declares."""
        if self.study:
            return self._parse_study_parameters(profile, jobs).model_dump(mode="json", exclude_unset=True)
        defaults = notebooks.read_declared_parameters(self.load_notebook())
        fields: dict[str, Any] = {name: (_infer_type(default), default) for name, default in defaults.items()}
        options = {name: value for name, value in (("profile", profile), ("jobs", jobs)) if name in defaults}
        model = create_model("Parameters", __base__=StrictModel, **fields)
        parameters = validate_document(model, options | self.parameters, "The parameters cannot be used")
        return parameters.model_dump(exclude_unset=True)

    def _identify_inputs(self, notebook: NotebookNode) -> list[Any]:
        """A lesson may read any data that need no download; a closing chapter, all data and book/results."""
        sources = [source for source in fingerprint.get_cached_sources().values() if source.is_available]
        datasets = [*get_simulators(), *(source.name for source in sources if not (self.is_lesson and source.files))]
        literals = set(re.findall(r"""["'](\w+)["']""", "\n".join(cell.source for cell in notebook.cells)))
        schemas = [fingerprint.serialize_schema(name) for name in sorted(literals & find_packaged_schemas().keys())]
        stored_results = {} if self.is_lesson else fingerprint.hash_files(get_content_root() / "book" / "results")
        return [[*map(fingerprint.identify_data, datasets)], schemas, stored_results]


def _infer_type(default: Any) -> Any:
    has_items = isinstance(default, list | tuple) and default
    return GenericAlias(list, _infer_type(default[0])) if has_items else type(default)


def read_chapters() -> list[Chapter]:
    """Read book/chapters.yml in order. Only the first chapter of each notebook keeps the exercises."""
    document = read_yaml(get_content_root() / "book" / "chapters.yml")
    entries = [{"name": name, **entry} for name, entry in document.items()]
    chapters = validate_document(RootModel[list[Chapter]], entries, "chapters.yml cannot be used").root
    first_names = {chapter.repository_path: chapter.name for chapter in reversed(chapters)}.values()
    update = {"exercises": False}
    return [chapter if chapter.name in first_names else chapter.model_copy(update=update) for chapter in chapters]
