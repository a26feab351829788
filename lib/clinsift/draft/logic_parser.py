"""Recursive-descent parser for REDCap branching logic, which is never evaluated as code."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(r"""\s*((?:\[[^\[\]]*\])+|'[^']*'|"[^"]*"|<>|!=|<=|>=|==|&&|\|\||[\w.]+|\S)""")
_SWAPPED_OPERATORS = {"=": "=", "<>": "<>", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_NEGATED_OPERATORS = {"=": "<>", "<>": "=", "<": ">=", ">": "<=", "<=": ">", ">=": "<"}
_SYNONYMS = {"!=": "<>", "==": "=", "&&": "and", "||": "or"}
_MAX_DEPTH, _MAX_CLAUSE_COUNT = 30, 32
_SYNTAX_ERROR = "uses arithmetic, or has a slip in it"

# Conjunctive normal form: every clause must hold, and a clause holds if any of its comparisons does.
type Clauses = list[list[FieldComparison]]


class UnsupportedLogicError(Exception):
    """The logic cannot be expressed as a schema condition. The message completes "it ..."."""


@dataclass(frozen=True)
class FieldComparison:
    field: str
    operator: str
    value: str

    def negate_operator(self) -> FieldComparison:
        return FieldComparison(self.field, _NEGATED_OPERATORS[self.operator], self.value)


def parse_logic(logic: str) -> Clauses:
    tokens = _TOKEN.findall(re.sub("[\u2018\u2019\u201c\u201d]", "'", logic))
    stack = [_SYNONYMS.get(token, token) for token in reversed(tokens)]
    clauses = _parse_disjunction(stack, 0)
    if stack:
        raise UnsupportedLogicError(_SYNTAX_ERROR)
    return clauses


def _accept_token(stack: list[str], expected: str) -> bool:
    return bool(stack and stack[-1].casefold() == expected and stack.pop())


def _parse_disjunction(stack: list[str], depth: int) -> Clauses:
    clauses = _parse_conjunction(stack, depth)
    while _accept_token(stack, "or"):
        right_clauses = _parse_conjunction(stack, depth)
        clauses = [list(dict.fromkeys(left + right)) for left in clauses for right in right_clauses]
        if len(clauses) > _MAX_CLAUSE_COUNT:
            raise UnsupportedLogicError("is too intricate")
    return clauses


def _parse_conjunction(stack: list[str], depth: int) -> Clauses:
    clauses = _parse_term(stack, depth)
    while _accept_token(stack, "and"):
        clauses += _parse_term(stack, depth)
    return clauses


def _parse_term(stack: list[str], depth: int) -> Clauses:
    if depth > _MAX_DEPTH:
        raise UnsupportedLogicError("is too intricate")
    if _accept_token(stack, "("):
        clauses = _parse_disjunction(stack, depth + 1)
        if not _accept_token(stack, ")"):
            raise UnsupportedLogicError(_SYNTAX_ERROR)
        return clauses
    left = _parse_operand(stack)
    if (operator := stack.pop() if stack else "") not in _SWAPPED_OPERATORS:
        raise UnsupportedLogicError(_SYNTAX_ERROR)
    right = _parse_operand(stack)
    if left.startswith("[") == right.startswith("["):
        raise UnsupportedLogicError("does not compare one field with a value")
    if right.startswith("["):
        left, operator, right = right, _SWAPPED_OPERATORS[operator], left
    if "][" in left or "-" in left.partition("(")[0]:
        raise UnsupportedLogicError("refers to another event or instance, or to a smart variable")
    return [[FieldComparison(left[1:-1], operator, right.strip("'\""))]]


def _parse_operand(stack: list[str]) -> str:
    sign = "-" if _accept_token(stack, "-") else ""
    token = stack.pop() if stack else ""
    if token[:1].isalpha() and stack[-1:] == ["("]:
        raise UnsupportedLogicError("calls a function")
    if not re.fullmatch(r"""\[.+\]|'.*'|".*"|[\d.]+""", token):
        raise UnsupportedLogicError(_SYNTAX_ERROR)
    return sign + token
