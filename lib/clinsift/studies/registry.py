"""Finding a study by name. A study is imported on first use, and this module imports little, for `--help`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from pkgutil import iter_modules, resolve_name
from typing import TYPE_CHECKING, Any

from clinsift.errors import InputError, suggest_name

if TYPE_CHECKING:
    from clinsift.protocols.study import Study

ENTRY_POINT_GROUP = "clinsift.studies"
STUDIES = tuple(module.name for module in iter_modules([str(Path(__file__).parent)]) if module.ispkg)
_registered_studies: dict[str, Study[Any, Any]] = {}


def register_study(study: "Study[Any, Any]") -> None:  # noqa: UP037 (inspect.signature evaluates annotations)
    """Add a study to this process. To add it to the commands, declare a ``clinsift.studies`` entry point instead.

    Parameters
    ----------
    study : Study
        Replaces a study that was registered under the same name.

    Raises
    ------
    InputError
        If a study that ships with clinsift has that name.
    """
    if study.name in STUDIES:
        raise InputError(f"Cannot register a study called {study.name!r}: a built-in study has that name.")
    _registered_studies[study.name] = study


def find_study(name: str) -> "Study[Any, Any]":  # noqa: UP037
    """Return a built-in, registered or installed study, without importing the others.

    Parameters
    ----------
    name : str
        The study's name, as the commands take it.

    Returns
    -------
    Study
    """
    if name in _registered_studies:
        return _registered_studies[name]
    references = _find_references()
    if name not in references:
        names = [*(references | _registered_studies)]
        hint = suggest_name(name, names) or f" The studies are: {', '.join(names)}."
        raise InputError(f"There is no study called {name!r}.{hint}")
    try:
        study: Study[Any, Any] = resolve_name(references[name])
    except (ImportError, AttributeError) as error:
        if name in STUDIES:
            raise
        raise InputError(f"Cannot import the study {name!r} from {references[name]}: {error}") from error
    if getattr(study, "name", None) != name:
        raise InputError(f"The entry point {name!r} must refer to a Study of that name. Check {references[name]}.")
    return study


def iterate_studies() -> Iterator[Study[Any, Any]]:
    """Yield every study, those already imported first, so that a search can end before it imports another."""
    yield from _registered_studies.values()
    references = _find_references()
    imported = {name for name, reference in references.items() if reference.partition(":")[0] in sys.modules}
    for name in sorted(references, key=lambda name: (name not in imported, name not in STUDIES)):
        if name not in _registered_studies:
            yield find_study(name)


def _find_references() -> dict[str, str]:
    """The ``module:name`` of each installed study. An entry point cannot replace a built-in study."""
    from importlib.metadata import entry_points  # slow to import

    installed = {entry.name: entry.value for entry in entry_points(group=ENTRY_POINT_GROUP)}
    return installed | {name: f"{__package__}.{name}:STUDY" for name in STUDIES}
