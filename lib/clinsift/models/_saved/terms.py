"""A term of a published equation, such as `ln(crp)` or `age * sex[male]`. It is parsed, and never run as code."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, Self

import numpy as np

from clinsift._typing import Floats
from clinsift.errors import InputError

MAX_LENGTH = 300
# A variable, and the level that it is compared with, if any.
Operand = tuple[str, str | None]

_UNARY_FUNCTIONS = {"ln": np.log} | {name: getattr(np, name) for name in ("log", "log10", "log2", "sqrt", "exp", "abs")}
_BINARY_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": np.minimum, "max": np.maximum}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_SYMBOLS = str.maketrans({"×": "*", "−": "-", "–": "-", "^": "**", "²": "**2", "³": "**3", "≥": ">=", "≤": "<="})
_LETTERS = r"(?:[^\W²³]|\.)"
_NAME = re.compile(rf"(?<!{_LETTERS})([^\W\d²³]{_LETTERS}*(?: +{_LETTERS}+)*)\s*(?:\[([^\]]*)\]|(\())?")


@dataclass(frozen=True)
class EquationTerm:
    text: str
    operands: tuple[Operand, ...]
    tree: ast.expr

    @classmethod
    def from_text(cls, text: str) -> Self:
        operands: list[Operand] = []

        def replace_operand(match: re.Match[str]) -> str:
            if match[3]:
                return f"{match[1].lower()}("
            operands.append((match[1], match[2] and match[2].strip()))
            return f"x{len(operands) - 1} "

        if len(text) > MAX_LENGTH:
            raise InputError(f"The term {text[:40]!r}… is longer than the limit of {MAX_LENGTH} characters.")
        try:
            source = _NAME.sub(replace_operand, text).translate(_SYMBOLS).strip()
            if "#" in source or not operands:
                raise ValueError
            term = cls(text, tuple(operands), ast.parse(source, mode="eval").body)
            term.compute_values(dict.fromkeys(operands, np.ones(1)))
        except SyntaxError, ValueError, LookupError, OverflowError:
            raise InputError(
                f"The term {text!r} cannot be read. A term may hold names, numbers, + - * / ^, < <= > >=, brackets, "
                f"{', '.join(_UNARY_FUNCTIONS | _BINARY_FUNCTIONS)}, and a level as in sex[male]. Put a comparison in "
                "brackets before multiplying it. If this is a column's name, use a plain one here, and give the real "
                "one as its `column` under `variables`."
            ) from None
        return term

    @classmethod
    def from_level(cls, name: str, level: str) -> Self:
        return cls(f"{name}[{level}]", ((name, level),), ast.Name("x0"))

    def compute_values(self, operands: Mapping[Operand, Floats]) -> Floats:
        """Evaluate the term. The result is not finite where it is undefined, as for the logarithm of 0."""
        with np.errstate(all="ignore"):
            namespace = {f"x{index}": operands[operand] for index, operand in enumerate(self.operands)}
            return np.asarray(_evaluate_node(self.tree, namespace))


def _needs_brackets(sides: list[ast.expr]) -> bool:
    """`age >= 65 * sex[male]` would compare age with the product, which is never what a paper means."""
    varying = [side for side in sides if any(isinstance(node, ast.Name) for node in ast.walk(side))]
    return len(varying) > 1 and not all(isinstance(side, ast.Name) for side in varying)


def _evaluate_node(node: ast.expr, namespace: Mapping[str, Floats]) -> Any:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name):
            return namespace[name]
        case ast.UnaryOp(operator, operand):
            return _OPERATORS[type(operator)](_evaluate_node(operand, namespace))
        case ast.BinOp(left, operator, right):
            return _OPERATORS[type(operator)](_evaluate_node(left, namespace), _evaluate_node(right, namespace))
        case ast.Compare(first, operators, others) if not _needs_brackets([first, *others]):
            sides = [_evaluate_node(side, namespace) for side in (first, *others)]
            tests = (_OPERATORS[type(test)](*sides[index : index + 2]) for index, test in enumerate(operators))
            return np.where(np.isnan(sum(sides)), np.nan, reduce(np.logical_and, tests))
        case ast.Call(ast.Name(name), [argument], []):
            return _UNARY_FUNCTIONS[name](_evaluate_node(argument, namespace))
        case ast.Call(ast.Name(name), [first, second], []):
            return _BINARY_FUNCTIONS[name](_evaluate_node(first, namespace), _evaluate_node(second, namespace))
    raise ValueError
