"""The schema: what the columns of a table mean. It is data, and never runs code."""

from collections import Counter
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BeforeValidator, Field, model_validator

from clinsift.data.costs import Costs, GroupSpec
from clinsift.data.names import make_column_keys
from clinsift.data.outcome import OUTCOME_TYPES, Binary, Multiclass, Outcome
from clinsift.data.variable import Bounds, Codes, Condition, Labels, Variable
from clinsift.data.yaml_io import StrictModel, read_yaml, validate_document
from clinsift.errors import InputError, suggest_name
from clinsift.resources import get_content_root


class DirectionSpec(StrictModel):
    """The direction column of a two-part rating of change, and its codes."""

    column: str
    better: Codes
    worse: Codes
    same: Codes
    missing: Labels = {}

    def to_variable(self) -> Variable:
        levels = {code: label for label in ("worse", "same", "better") for code in getattr(self, label)}
        return Variable(type="nominal", levels=levels, missing=self.missing)


class OutcomeSpec(StrictModel):
    """The column to predict. Classes are in order, and the last is the event.

    With a `direction`, the column holds a degree of change, and the classes list signed degrees.
    """

    column: str
    classes: dict[str, Codes] = Field({}, min_length=2)
    missing: Labels = {}
    label: str | None = None
    aliases: list[str] = []
    prevalence: float | None = Field(None, gt=0, lt=1)
    direction: DirectionSpec | None = None
    type: str | None = Field(None, exclude_if=lambda name: name is None)

    @model_validator(mode="after")
    def _check_type_and_codes(self) -> Self:
        if self.type is not None and self.type not in OUTCOME_TYPES:
            raise ValueError(f"type must be one of {', '.join(OUTCOME_TYPES)}, got {self.type!r}")
        if self.outcome_type.has_classes and not self.classes:
            raise ValueError("classes is required")
        if self.type == Binary.name and len(self.classes) != 2:
            raise ValueError(f"type binary needs 2 classes, got {len(self.classes)}")
        code_counts = Counter(chain(*self.classes.values(), self.missing))
        if repeated := [code for code, count in code_counts.items() if count > 1]:
            raise ValueError(f"the code {repeated[0]!r} has two meanings")
        return self

    @property
    def outcome_type(self) -> Outcome:
        return OUTCOME_TYPES[self.type or (Binary.name if len(self.classes) == 2 else Multiclass.name)]()

    @property
    def event(self) -> str:
        return list(self.classes)[-1]

    @property
    def columns(self) -> list[str]:
        return [self.column, *self.aliases, *([self.direction.column] if self.direction else [])]

    @property
    def levels(self) -> dict[str, str]:
        return {code: label for label, codes in self.classes.items() for code in codes}

    def to_variables(self) -> dict[str, Variable]:
        """Return the variables that decode the outcome column and any direction column."""
        variable = Variable(type="continuous", missing=self.missing, aliases=self.aliases)
        if self.direction:
            return {self.column: variable, self.direction.column: self.direction.to_variable()}
        if self.classes:
            variable = Variable(type="nominal", levels=self.levels, missing=self.missing, aliases=self.aliases)
        return {self.column: variable}


class SurveyColumns(StrictModel):
    """The columns of the sampling design."""

    weight: str | None = None
    stratum: str | None = None
    cluster: str | None = None


class EligibilityRule(StrictModel):
    """An exclusion criterion and its reason. A post hoc rule applies only to a published protocol."""

    reason: str
    keep_if: Condition = {}
    drop_if: Condition = {}
    post_hoc: bool = False

    @model_validator(mode="after")
    def _check_condition_count(self) -> Self:
        return self._require_single_field("keep_if", "drop_if")


class NamedSet(StrictModel):
    """Variables chosen before seeing the data."""

    variables: Codes
    label: str | None = None
    note: str | None = None
    all_or_none: bool = False


def _coerce_named_set(value: Any) -> Any:
    return {"variables": value} if isinstance(value, list) else value


_NamedSetInput = Annotated[NamedSet, BeforeValidator(_coerce_named_set, json_schema_input_type=NamedSet | list[str])]


class Schema(StrictModel):
    """A data dictionary that a study can run on."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
    extends: str | None = None
    title: str | None = None
    id: str | None = None
    decimal: Literal[".", ","] | None = None
    undeclared_codes: Literal["refused", "implausible"] = "refused"
    sheet: str | None = None
    header: list[str] = []
    tables: list[Annotated[str, Field(pattern=r"^[^/\\]+$")]] = []
    carried_forward: list[str] = []
    assumptions: list[str] = []
    undecided: list[str] = []
    outcome: OutcomeSpec
    design: SurveyColumns = SurveyColumns()
    optional_design: list[Literal["weight", "stratum", "cluster"]] = []
    eligibility: list[EligibilityRule] = []
    variables: dict[str, Variable] = Field(min_length=1)
    unused: dict[str, Codes] = {}
    groups: dict[str, GroupSpec] = {}
    shared_costs: dict[str, Costs] = {}
    sets: dict[str, _NamedSetInput] = {}
    evidence: dict[str, dict[str, Literal["reported", "unadjusted", "adjusted"]]] = {}

    @property
    def columns(self) -> list[str]:
        """Every name under which a column may be read."""
        conditions = [rule.keep_if | rule.drop_if for rule in self.eligibility]
        conditions += [spec.gate_condition for spec in self.variables.values()]
        aliases = [spec.aliases for spec in self.variables.values()]
        design = filter(None, [self.id, *dict(self.design).values()])
        return [*self.outcome.columns, *self.variables, *chain(*aliases, *conditions), *design]

    def get_label(self, name: str) -> str:
        return self.variables[name].label or name

    def get_group_label(self, name: str) -> str:
        return (self.groups[name].label if name in self.groups else None) or name

    def list_with_dependencies(self, names: Iterable[str]) -> list[str]:
        """List `names` and all variables that they are derived from or gated by, in schema order."""
        required = self._find_dependencies(*names)
        return [name for name in self.variables if name in required]

    def get_exclusion_reason(self, name: str) -> str | None:
        """Return the reason why `name` cannot be a predictor, or None."""
        if any(self.variables[source].role == "unavailable" for source in self._find_dependencies(name)):
            return "Not available at decision time"
        return self.variables[name].exclude

    def list_predictors(self, *roles: str) -> list[str]:
        """List the variables that can be predictors. If `roles` are given, list only those with one of them."""
        with_role = (name for name, spec in self.variables.items() if not roles or spec.role in roles)
        return [name for name in with_role if not self.get_exclusion_reason(name)]

    def update_variables(self, names: Iterable[str], **entries: Any) -> Self:
        """Return a copy with `entries` set on each variable in `names`."""
        changed = {name: self.variables[name].model_copy(update=entries) for name in names}
        return self.model_copy(update={"variables": self.variables | changed})

    def drop_variables(self, absent: Collection[str]) -> Self:
        """Return a copy without the variables in `absent`, or any that are derived from or gated by them."""
        absent = set(absent)
        variables = {name: spec for name, spec in self.variables.items() if not absent & self._find_dependencies(name)}
        sets = {}
        for name, named_set in self.sets.items():
            members = [member for member in named_set.variables if member in variables]
            if members and (members == named_set.variables or not named_set.all_or_none):
                sets[name] = named_set.model_copy(update={"variables": members})
        evidence = {
            study: {name: finding for name, finding in findings.items() if name in variables}
            for study, findings in self.evidence.items()
        }
        return self.model_copy(update={"variables": variables, "sets": sets, "evidence": evidence})

    def to_yaml(self) -> str:
        document = self.model_dump(mode="json", exclude_defaults=True)
        return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)

    def _find_dependencies(self, *names: str) -> set[str]:
        visited, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in visited:
                visited.add(name)
                pending += self._list_direct_dependencies(name)
        return visited

    def _list_direct_dependencies(self, name: str) -> list[str]:
        spec = self.variables[name]
        sources = [*spec.gate_condition, *(spec.derive.inputs if spec.derive else [])]
        return [source for source in sources if source in self.variables]

    def _require_variables(self, names: Iterable[str], location: str) -> None:
        for name in names:
            if name not in self.variables:
                hint = suggest_name(name, self.variables)
                raise ValueError(f"{location} names {name!r}, which is not a variable.{hint}")

    @model_validator(mode="before")
    @classmethod
    def _reject_undecided(cls, value: Any) -> Any:
        undecided = value.get("undecided") if isinstance(value, dict) else None
        if isinstance(undecided, list) and undecided:
            heading = "it is a draft with open decisions. Settle each, then delete its line under `undecided`:"
            raise ValueError("\n  - ".join([heading, *map(str, undecided)]))
        # Deleting the last list item leaves the key with an empty string as its value.
        return value | {"undecided": []} if undecided == "" else value

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for name, named_set in self.sets.items():
            self._require_variables(named_set.variables, f"The set {name!r}")
        for study, findings in self.evidence.items():
            self._require_variables(findings, f"The evidence from {study!r}")
        for name, group in self.groups.items():
            if unknown := [need for need in group.needs if need not in self.shared_costs]:
                raise ValueError(f"The group {name!r} needs {unknown[0]!r}, which is not under shared_costs")
        if self.tables and not self.id:
            raise ValueError("tables are joined on the id, so the schema needs one")
        if self.carried_forward and not self.id:
            raise ValueError("values are carried forward within a person, so the schema needs an id")
        try:
            TopologicalSorter({name: self._list_direct_dependencies(name) for name in self.variables}).prepare()
        except CycleError as cycle:
            raise ValueError(f"variables depend on each other in a cycle: {', '.join(cycle.args[1])}") from None
        return self

    @model_validator(mode="after")
    def _check_predictor_roles(self) -> Self:
        outcome = make_column_keys(*self.outcome.columns)
        for name, spec in self.variables.items():
            if make_column_keys(name, *spec.aliases, *spec.gate_condition) & outcome:
                raise ValueError(f"the variable {name!r} reads the outcome column, which would leak the outcome")
            if self.id and make_column_keys(name) & make_column_keys(self.id):
                raise ValueError(f"{name!r} is the id, so it cannot also be a variable")
            if spec.role == "forced" and self.get_exclusion_reason(name):
                raise ValueError(f"{name!r} is forced, but needs a variable that is unavailable")
        return self

    @model_validator(mode="after")
    def _check_derivations_and_conditions(self) -> Self:
        for name, spec in self.variables.items():
            if not spec.derive:
                continue
            self._require_variables(spec.derive.inputs, f"The derivation of {name!r}")
            numeric_inputs = [term.of for term in spec.derive.sum or [] if term.level is None]
            for source in spec.derive.inputs:
                if self.variables[source].is_fitted:
                    raise ValueError(f"{name!r} cannot be derived from {source!r}, which is itself fitted")
                if (spec.is_fitted or source in numeric_inputs) and not self.variables[source].is_continuous:
                    raise ValueError(f"{name!r} needs {source!r} to be continuous")
            for term in spec.derive.sum or []:
                if term.level is not None:
                    self._check_condition({term.of: [term.level]})
        for rule in self.eligibility:
            self._check_condition(rule.keep_if | rule.drop_if)
        for spec in self.variables.values():
            self._check_condition(spec.gate_condition | ((spec.derive and spec.derive.any) or {}))
        return self

    def _check_condition(self, condition: Condition) -> None:
        for name, test in condition.items():
            if (spec := self.variables.get(name)) is None:
                continue
            if spec.is_fitted:
                raise ValueError(f"a condition cannot use {name!r}, which is fitted")
            if isinstance(test, Bounds):
                if not spec.is_continuous:
                    raise ValueError(f"a condition puts bounds on {name!r}, which is not continuous")
            elif codes := spec.level_labels if spec.derive else list(spec.levels):
                for code in test:
                    if code not in codes and code not in spec.missing:
                        raise ValueError(f"a condition asks for {name} = {code!r}, but its codes are {codes}")


def get_schema_directory() -> Path:
    return get_content_root() / "data_schema"


def find_packaged_schemas() -> dict[str, Path]:
    return {path.stem: path for path in get_schema_directory().glob("*.yml") if path.stem != "sources"}


def load_schema(name_or_path: str | Path) -> Schema:
    """Load and validate a schema.

    Parameters
    ----------
    name_or_path : str or Path
        The name of a schema that is packaged with clinsift, or the path of a YAML file.

    Returns
    -------
    Schema
        The schema, merged with any packaged schema that it `extends`.

    Raises
    ------
    InputError
        If the schema does not exist, is invalid, or has entries under `undecided`.

    Examples
    --------
    >>> len(load_schema("vienna").outcome.classes)
    2
    """
    packaged = find_packaged_schemas()
    path = packaged.get(str(name_or_path), Path(name_or_path).expanduser())
    if not path.is_file():
        hint = suggest_name(str(name_or_path), packaged)
        raise InputError(f"There is no schema file or shipped schema called {str(name_or_path)!r}.{hint}")
    return validate_document(Schema, _merge_with_parent(read_yaml(path)), f"The schema {path.name} cannot be used")


def _merge_with_parent(document: dict[str, Any]) -> dict[str, Any]:
    """Merge `document` into the packaged schema that it extends. Variables merge by key, and "" removes a key."""
    if (name := document.pop("extends", None)) is None:
        return document
    packaged = find_packaged_schemas()
    if str(name) not in packaged:
        raise InputError(f"extends must name a shipped schema, not {name!r}.{suggest_name(str(name), packaged)}")
    parent = _merge_with_parent(read_yaml(packaged[name]))
    merged = parent | document
    for key in ("variables", "sets", "groups"):
        if isinstance(document.get(key), dict):
            merged[key] = parent.get(key, {}) | document[key]
    for variable, entry in parent["variables"].items() if isinstance(merged["variables"], dict) else ():
        if isinstance(changes := merged["variables"][variable], dict):
            merged["variables"][variable] = {key: value for key, value in (entry | changes).items() if value != ""}
    return merged
