"""The parameters that every study takes, and the defaults of each profile."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from clinsift.data.yaml_io import StrictModel, parse_yaml, validate_document

# In a notebook's parameters cell, this leaves a value to the profile.
BY_PROFILE = "by profile"

Item = TypeVar("Item")


def _parse_sequence(value: Any) -> Any:
    if isinstance(value, str):
        return parse_yaml(value if value.lstrip().startswith("[") else f"[{value}]", "the list")
    return value if isinstance(value, list | tuple) else [value]


# Accepts a list, one value, or the text `[1, 2]` or `1,2`.
# A `type` statement would become a `$ref` in the JSON schema, which `tabulate_fields` does not resolve.
ValueList = Annotated[tuple[Item, ...], BeforeValidator(_parse_sequence), Field(min_length=1, max_length=20)]


def _describe_type(spec: Mapping[str, Any]) -> str:
    if "anyOf" in spec or "enum" in spec:
        return " or ".join(spec.get("enum") or map(_describe_type, spec["anyOf"]))
    if spec["type"] == "array":
        return f"list of {_describe_type(spec['items'])}s"
    return {"string": "text", "boolean": "true or false"}.get(spec["type"], str(spec["type"]))


class RunParameters(StrictModel):
    """A field's default is the `paper` profile's value. `quick_defaults` holds those that `quick` changes."""

    quick_defaults: ClassVar[dict[str, Any]] = {}

    data: str = Field(description="A named data set (see `clinsift data list`), or a file.")
    schema_name: str = Field("", alias="schema", description="A schema file or name. Named data have their own.")
    profile: Literal["quick", "paper"] = Field("quick", description="`paper` has the source's counts in full.")
    jobs: int = Field(0, ge=0, le=256, description="Worker processes; 0 uses every core. Results do not change.")
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes every random choice.")
    out: str = Field("", description="The run's directory. A notebook run by itself saves nothing unless this is set.")

    @model_validator(mode="before")
    @classmethod
    def _apply_profile(cls, values: Any) -> Any:
        explicit = {key: value for key, value in values.items() if not (isinstance(value, str) and value == BY_PROFILE)}
        return cls.quick_defaults | explicit if explicit.get("profile", "quick") == "quick" else explicit

    @classmethod
    def list_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def tabulate_fields(cls) -> list[tuple[str, str, str, str]]:
        """Return each parameter's name, type, default and description."""
        rows = []
        for name, spec in cls.model_json_schema()["properties"].items():
            default = json.dumps(spec["default"])
            if name in cls.quick_defaults:
                default = f"{json.dumps(cls.quick_defaults[name])}, or {default} in the paper profile"
            rows.append((name, _describe_type(spec), default, spec["description"]))
        return rows

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Validate values, reading any text as the parameter's declared type."""
        return validate_document(cls, dict(values), "The parameters cannot be used")

    @classmethod
    def from_notebook(cls, namespace: Mapping[str, Any]) -> Self:
        """Collect and validate the values that a notebook's parameters cell has set."""
        return cls.parse({name: namespace[name] for name in cls.list_names() if name in namespace})

    def get_analysis_settings(self) -> dict[str, Any]:
        """Return the parameters that determine the result, other than the data and schema."""
        return self.model_dump(mode="json", exclude={"data", "schema_name", "jobs", "out"})

    def get_reduced_settings(self) -> dict[str, tuple[Any, Any]]:
        """Return (value, `paper` default) for each profile-dependent parameter where the two differ."""
        pairs = {name: (getattr(self, name), type(self).model_fields[name].default) for name in self.quick_defaults}
        return {name: (used, full) for name, (used, full) in pairs.items() if used != full}


class RiskParameters(RunParameters):
    """The parameters of the validated protocol for a two-class outcome."""

    folds: int = Field(10, ge=2, le=100, description="Folds of cross-validation.")
    repeats: int = Field(5, ge=1, le=100, description="Times that cross-validation is repeated.")
    training_rows: int = Field(
        0, ge=0, description="Most rows that one fit uses, sparing the rarer class; 0 is no limit."
    )
    bootstraps: int = Field(1000, ge=20, le=20_000, description="Draws behind each validated interval.")
    refits: int = Field(200, ge=2, le=2000, description="Bootstrap refits that measure stability.")
    nested_below: int = Field(
        50,
        ge=0,
        description="With fewer people in the rarer class, use 5 repeats or more and average with nested CV's AUC.",
    )
    target_ppv: float = Field(0.9, gt=0, le=1, description="The positive predictive value to aim for.")
    prevalence: Annotated[float, Field(gt=0, lt=1)] | Literal["schema", "cohort"] = Field(
        "schema",
        description="Prevalence at which PPV is stated: a share, `cohort` for the cohort's own, or `schema` "
        "for the schema's if it gives one.",
    )
    min_flagged: int = Field(20, ge=1, description="Fewest people that a validated cut-off may flag.")
    anticipated_auc: float = Field(
        0.8, ge=0.55, le=0.98, description="The AUC expected before seeing the data, for the sample size."
    )
    allow_stored_rows: bool = Field(False, description="Let a model that stores patients' rows win, and so be saved.")

    @model_validator(mode="after")
    def _check_training_rows(self) -> Self:
        if 0 < self.training_rows < 50:
            raise ValueError("training_rows must be 0, for no limit, or at least 50")
        return self
