"""A survey in the form of the 2011 BRFSS: its columns, raw codes, skips, modules and design, with a planted truth.

Each column follows the codebook's frequencies. The links between columns, and their sizes, are invented. Calculated
columns that the schema never reads are filler, and do not agree with their sources. Only the skips that the schema
declares are followed.
"""

import hashlib
from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cohort import SIMULATED_COLUMN, Cohort, DataOrigin, make_cohort
from clinsift.data.compact import BLANK_CODE, MAX_CODE, make_code_column
from clinsift.data.decoding import NOT_ASKED
from clinsift.data.schema import load_schema
from clinsift.data.variable import Variable
from clinsift.protocols.simulator import Simulator
from clinsift.studies.depression.codebook import compute_mean_weights, load_codebook
from clinsift.validation.engine import make_rng

# The outcome's log odds, for each of a variable's encoded columns. Nothing else affects it.
PLANTED = {
    "MENTHLTH": (0.06,),
    "POORHLTH": (0.04,),
    "AGE": (-0.008,),
    "SEX": (0.45,),
    "QLACTLM2": (0.55,),
    "ACEDEPRS": (1.1,),
    "ACETOUCH": (0.7, 0.2),
}
# Each item's loading on a latent trait, in the order of its levels in the schema.
_TRAITS = {
    "illness": {"GENHLTH": 0.75, "PHYSHLTH": 0.7, "POORHLTH": 0.65, "QLACTLM2": 0.7, "USEEQUIP": 0.55, "HAVARTH3": 0.45}
    | {"JOINPAIN": 0.5, "LMTJOIN3": 0.5, "ARTHSOCL": 0.5, "CHCCOPD": 0.4, "EXERANY2": -0.35, "_BMI5": 0.2},
    "distress": {"MENTHLTH": 0.8, "QLREST2": 0.5, "SLEPSNOR": 0.2, "CIMEMLOS": 0.4, "SCNTMONY": 0.45},
    "adversity": dict.fromkeys(["ACEDEPRS", "ACEDRINK", "ACEDRUGS", "ACEPUNCH", "ACEHURT", "ACESWEAR"], 0.65)
    | {"ACETOUCH": 0.7, "ACETTHEM": 0.7, "ACEHVSEX": 0.7, "ACEPRISN": 0.5, "ACEDIVRC": 0.4, "SMOKE100": 0.25},
    "poverty": {"INCOME2": 0.75, "EDUCA": 0.6, "RENTHOM1": 0.5, "MEDCOST": 0.5, "HLTHPLN1": -0.45, "SCNTMEAL": 0.6},
    "diagnosis": dict.fromkeys(["VHDRPTSD", "VHCOUNSL", "MISTMNT", "ADANXEV", "ADDOWN", "ADPLEASR"], 0.85),
}
_LINKS = {name: (trait, loading) for trait, names in _TRAITS.items() for name, loading in names.items()}
_GATED_BY_LINKED = ("SMOKDAY2", "STOPSMK2", "ARTHDIS2", "EXEROFT1")
_OUTCOME, _STATE, _AGE_BAND = "ADDEPEV2", "_STATE", "_AGEG5YR"
_CHILDHOOD_STATES = (27, 30, 50, 53, 55)
_AGE_EDGES = np.array([18, *range(25, 85, 5), 95])
_STRATUM_PROPORTIONS = (0.45, 0.3, 0.15, 0.098, 0.002)  # the last is often left with a single person
_ADULT_POPULATION = 238e6


_load_schema_once = cache(load_schema)


def _add_noise(factor: Floats, loading: float, noise: Floats) -> Floats:
    return np.asarray(loading * factor + np.sqrt(1 - loading**2) * noise)


class _Interviews:
    """`recorded` has each column's codes as written to the file; `true` has the answers before nonresponse."""

    def __init__(self, rows: int, seed: int) -> None:
        self.row_count, self.rng = rows, make_rng(seed, "brfss")
        self.recorded: dict[str, Ints] = {}
        self.true: dict[str, Ints] = {}
        variables = _load_schema_once("brfss").variables
        self._specs = {key: spec for name, spec in variables.items() for key in (name, *spec.aliases)}
        shared, *noises = self.rng.normal(size=(5, rows))
        loadings = zip(_TRAITS, (0.75, 0.8, 0.35, 0.45), noises, strict=False)
        self.traits = {trait: _add_noise(shared, loading, noise) for trait, loading, noise in loadings}
        self._dropout_quantile = self.rng.random(rows)  # a respondent who drops out misses every later item
        self._in_module: dict[str, Bools] = {}

    def simulate_item(self, name: str) -> None:
        spec, frequencies = self._specs.get(name), load_codebook()[name]
        if not len(frequencies.codes):
            self.recorded[name] = np.full(self.row_count, BLANK_CODE, dtype=np.int16)
            return
        codes, proportions, eligible = frequencies.codes, frequencies.proportions, self._find_eligible_rows(spec)
        valid = ~np.isin(codes.astype(str), list(spec.missing) if spec else [])
        answers: Ints = np.full(self.row_count, BLANK_CODE, dtype=np.int16 if codes.max() <= MAX_CODE else np.int64)
        answers[eligible] = self._sample_answers(name, spec, codes[valid], proportions[valid], eligible)
        if name in PLANTED or name == _AGE_BAND:
            self.true[name] = answers.copy()
        missing = proportions[~valid]
        nonresponse = eligible & (self.rng.random(self.row_count) < missing.sum() / proportions.sum())
        if nonresponse.any():
            answers[nonresponse] = self.rng.choice(codes[~valid], nonresponse.sum(), p=missing / missing.sum())
        offered = eligible & self._find_module_rows(spec)
        answers[~offered | (self._dropout_quantile * offered.mean() > proportions.sum())] = BLANK_CODE
        self.recorded[name] = answers

    def _find_eligible_rows(self, spec: Variable | None) -> Bools:
        if not (spec and spec.gate_condition):
            return np.ones(self.row_count, dtype=bool)
        conditions = spec.gate_condition.items()
        matches = np.all([np.isin(self.recorded[name], np.array(codes, int)) for name, codes in conditions], axis=0)
        return np.asarray(matches if spec.asked_if else ~matches)

    def _sample_answers(
        self, name: str, spec: Variable | None, codes: Ints, proportions: Floats, eligible: Bools
    ) -> Ints:
        quantile = self.rng.random(int(eligible.sum()))
        if spec and name in _LINKS:
            trait, loading = _LINKS[name]
            score = _add_noise(self.traits[trait][eligible], loading, self.rng.normal(size=len(quantile)))
            quantile[np.argsort(score)] = np.sort(quantile)
            levels = list(spec.levels)
            ranks = [levels.index(str(code)) if levels else spec.recode.get(str(code), code) for code in codes]
            order = np.argsort(ranks)
            codes, proportions = codes[order], proportions[order]
        return codes[np.searchsorted(np.cumsum(proportions)[:-1] / proportions.sum(), quantile)]

    def _find_module_rows(self, spec: Variable | None) -> Bools:
        """Select whole states for a module: the same for every seed, and enough to reach the codebook's count."""
        if not (spec and spec.group and spec.blank == NOT_ASKED):
            return np.ones(self.row_count, dtype=bool)
        if spec.group not in self._in_module:
            items = (load_codebook().get(name) for name, other in self._specs.items() if other.group == spec.group)
            coverage, states = max(item.proportions.sum() for item in items if item), load_codebook()[_STATE]
            order = make_rng(0, spec.group).permutation(len(states.codes))
            chosen = states.codes[order[: np.searchsorted(np.cumsum(states.proportions[order]), coverage) + 1]]
            is_childhood = spec.group == self._specs["ACEDEPRS"].group
            self._in_module[spec.group] = np.isin(self.recorded[_STATE], _CHILDHOOD_STATES if is_childhood else chosen)
        return self._in_module[spec.group]

    def simulate_ages(self) -> None:
        band = self.true[_AGE_BAND]
        self.true["AGE"] = self.rng.integers(_AGE_EDGES[band - 1], _AGE_EDGES[band])
        withheld = self.rng.choice([7, 9], self.row_count, p=[0.09, 0.91])
        self.recorded["AGE"] = np.where(self.recorded[_AGE_BAND] == band, self.true["AGE"], withheld)

    def simulate_outcome(self) -> None:
        """Draw the outcome from the planted model, with the intercept that gives the codebook's prevalence."""
        true, frequencies = self.true, load_codebook()[_OUTCOME]
        day_counts = "MENTHLTH", "POORHLTH"
        terms = {name: [np.where(np.isin(true[name], [88, BLANK_CODE]), 0, true[name])] for name in day_counts}
        terms |= {"AGE": [true["AGE"]], "SEX": [true["SEX"] == 2], "QLACTLM2": [true["QLACTLM2"] == 1]}
        terms |= {"ACEDEPRS": [true["ACEDEPRS"] == 1], "ACETOUCH": [true["ACETOUCH"] >= 2, true["ACETOUCH"] == 3]}
        log_odds = np.sum([np.array(sizes) @ np.array(terms[name]) for name, sizes in PLANTED.items()], axis=0)
        yes, no, *nonresponse = frequencies.proportions
        intercept = brentq(lambda shift: expit(log_odds + shift).mean() - yes / (yes + no), -30, 30)
        depressed = self.rng.random(self.row_count) < expit(log_odds + intercept)
        probabilities = [yes + no, *nonresponse, 1 - frequencies.proportions.sum()]
        response = self.rng.choice([0, 7, 9, BLANK_CODE], self.row_count, p=probabilities)
        self.recorded[_OUTCOME] = np.where(response == 0, 2 - depressed, response)
        self.traits["diagnosis"] = 2.6 * depressed + 0.3 * self.traits["distress"]

    def simulate_design(self) -> dict[str, Floats]:
        """As in the real survey, each person is their own cluster, numbered within their state."""
        state = self.recorded[_STATE].astype(int)
        stratum = self.rng.choice(len(_STRATUM_PROPORTIONS), self.row_count, p=_STRATUM_PROPORTIONS)
        serial = 2011e6 + 1 + pd.Series(state).groupby(state).cumcount().to_numpy()
        factors = [compute_mean_weights(name, self.recorded[name]) for name in (_STATE, "SEX", _AGE_BAND)]
        weights = np.prod(factors, axis=0) * self.rng.lognormal(0, 0.6, self.row_count)
        weights = (weights * _ADULT_POPULATION / weights.sum()).round(4)
        return {"SEQNO": serial, "_PSU": serial, "_STSTR": 1000.0 * state + 11 + 10 * stratum, "_LLCPWT": weights}


def simulate_survey(rows: int, seed: int) -> pd.DataFrame:
    interviews, dependent_items = _Interviews(rows, seed), _TRAITS["diagnosis"]
    for name in load_codebook():
        if name not in dependent_items and name not in (_OUTCOME, "AGE"):
            interviews.simulate_item(name)
    interviews.simulate_ages()
    interviews.simulate_outcome()
    for name in dependent_items:
        interviews.simulate_item(name)
    columns: dict[str, object] = {}
    for name in load_codebook():
        codes = interviews.recorded[name]
        is_compact = codes.max() <= MAX_CODE
        columns[name] = make_code_column(codes) if is_compact else np.where(codes == BLANK_CODE, np.nan, codes)
    return pd.DataFrame(columns | interviews.simulate_design(), copy=False)


class SurveySimulator(Simulator):
    def simulate_table(self, row_count: int | None = None, seed: int = 0) -> pd.DataFrame:
        table = self.generate_rows(row_count or self.row_count, seed)
        return pd.concat([table, pd.Series(self.name, table.index, name=SIMULATED_COLUMN)], axis="columns")

    def simulate_cohort(self, row_count: int | None = None, seed: int = 0, schema: str = "") -> Cohort:
        """Hash the numeric values: serialising so wide a table as text would take longer than analysing it."""
        table, digest = self.simulate_table(row_count, seed), hashlib.sha256()
        for name in load_codebook():
            digest.update(table[name].to_numpy(dtype="<f8", na_value=BLANK_CODE).tobytes())
        origin = DataOrigin(self.name, digest.hexdigest(), is_simulated=True, is_public=True, credit=self.credit)
        return make_cohort(table, load_schema(schema or self.name), origin)


SIMULATOR = SurveySimulator(
    name="brfss_simulated",
    credit="Simulated respondents, drawn to the frequencies in CDC's 2011 BRFSS codebook. The links are invented.",
    row_count=80_000,
    generate_rows=simulate_survey,
    signal=tuple(dict.fromkeys([*PLANTED, *_LINKS, *_GATED_BY_LINKED, _AGE_BAND])),
)
