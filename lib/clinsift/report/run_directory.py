"""Serialization of a result to the files of a run directory."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from importlib.metadata import version
from platform import python_version
from typing import Any

import numpy as np

import clinsift
from clinsift._typing import NUMERICAL_LIBRARIES
from clinsift.data.cohort import Cohort
from clinsift.privacy.suppression import mask_rows_read
from clinsift.protocols.result import OMIT_IF_NONE, Result

RESULTS_FORMAT = 1
_RESULT_FIELDS = "as_published", "validated", "baseline", "selected", "details"


def serialize_result_files(result: Result) -> dict[str, str]:
    return {"results.json": serialize_results(result), "schema.yml": result.cohort.schema.to_yaml()}


def make_data_record(cohort: Cohort) -> dict[str, Any]:
    return {
        "name": cohort.origin.name,
        "simulated": cohort.origin.is_simulated,
        "sha256": cohort.origin.sha256,
        "rows_read": mask_rows_read(cohort),
        "rows_analysed": len(cohort),
        "small_counts_hidden": cohort.origin.is_private,
    }


def serialize_results(result: Result) -> str:
    """Return the text of results.json."""
    sections = {"parameters": result.parameters.get_analysis_settings(), "versions": get_versions()}
    sections |= {name: getattr(result, name) for name in _RESULT_FIELDS}
    return serialize_sections(result.study, result.cohort, sections)


def serialize_sections(study: str, cohort: Cohort, sections: Mapping[str, Any]) -> str:
    """Return a results.json document: the format version, `study` and the data record, then `sections`."""
    return to_json({"format": RESULTS_FORMAT, "study": study, "data": make_data_record(cohort), **sections})


def to_json(document: Mapping[str, Any]) -> str:
    return json.dumps(_to_json_value(document), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def get_versions() -> dict[str, str]:
    libraries = {name: version(name) for name in NUMERICAL_LIBRARIES}
    return {"clinsift": clinsift.__version__, "python": python_version(), **libraries}


def _to_json_value(value: Any) -> Any:
    """Convert `value` to JSON types recursively, with None for NaN and infinity."""
    if is_dataclass(value) and not isinstance(value, type):
        optional = {field.name for field in fields(value) if field.metadata == OMIT_IF_NONE}
        items = ((field.name, getattr(value, field.name)) for field in fields(value))
        value = {name: item for name, item in items if item is not None or name not in optional}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _to_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_json_value(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.10g}") if math.isfinite(value) else None
    return value
