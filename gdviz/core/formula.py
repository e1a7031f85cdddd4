"""A user's formula: arithmetic on named variables, and nothing else.

Every name and number is swapped for a placeholder before Python's parser sees the text, and the tree that comes
back is only read, never run. All arithmetic is in floating point, so no power can take long.
"""

import ast
import copy
import math
import re
from collections.abc import Iterable, Mapping

import numpy as np

from gdviz.core import limits
from gdviz.core.arrays import Floats
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.core.expression import CALLS, Node, Program, apply, differentiate, in_order
from gdviz.core.messages import nearest

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_SYMBOLS = {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/"} | {s: s for s in ("**", *"+-*/()")}
_MOST_NAMES_LISTED = 20
# A letter that stands alone: it is neither part of a word nor the e of a number such as 1e-3.
_LETTER = re.compile(r"(?<![^\W\d])(?!(?<=[\d.])[eE][-+]?\d)[^\W\d_²³⁴](?![^\W²³⁴])")
_TOKEN = re.compile(
    r"`(?P<quoted>[^`]*)`"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<word>\w[\w.]*(?:\s+\w[\w.]*)*)(?P<call>(?=\s*\())?"
    r"|(?P<symbol>\*\*|\S)"
)


class Formula:
    """`text` read as arithmetic on `names`. A fault in it is an InputError that blames the config key `key`."""

    def __init__(self, text: str, names: Iterable[str], key: str | None = None) -> None:
        self.text = text
        variables = {name: Node(variable=name) for name in names}
        if len(text) > limits.FORMULA_LENGTH:
            raise InputError(
                f"A formula can have {limits.FORMULA_LENGTH:,} characters, and this one has {len(text):,}.", key
            )
        try:
            self.root = _read(text, variables)
            nodes = in_order(self.root)
            if not all(math.isfinite(node.constant or 0) for node in nodes):
                raise InputError("a constant part of it is too large or is undefined, like 1/0.")
        except InputError as fault:
            raise InputError(f"Cannot read the formula {text!r}: {fault}", key) from None
        used = {node.variable for node in nodes}
        self.variables = tuple(name for name in variables if name in used)

    def value(self, values: Mapping[str, Floats]) -> Floats:
        """The formula at each point of `values`: NaN where it is undefined, and infinite where it overflows."""
        arrays = {name: np.asarray(array, dtype=float) for name, array in values.items()}
        result = np.empty(np.broadcast_shapes(*(array.shape for array in arrays.values())))
        with np.errstate(all="ignore"):
            result[...] = Program([self.root]).run(arrays)[0]
        return result

    def derivative(self, name: str) -> "Formula":
        """The exact partial derivative with respect to `name`."""
        derived = copy.copy(self)
        derived.text = f"d({self.text})/d{name}"
        derived.root = differentiate(self.root, name, _read)
        return derived


def letters_of(text: str) -> tuple[str, ...]:
    """The variables of a cost that is typed as a formula, in alphabetical order. With y there is always x."""
    found = dict.fromkeys(_LETTER.findall(text))
    letters = sorted((letter for letter in found if letter not in CONSTANTS), key=lambda each: (each.casefold(), each))
    usual = {letter.casefold() for letter in letters}
    if usual - {"e"} <= {"x", "y"}:
        return ("x",) if "x" in usual and "y" not in usual else ("x", "y")
    return tuple(letters)


def _read(text: str, variables: Mapping[str, Node]) -> Node:
    source, leaves = _with_placeholders(text, variables)
    if source.count("(") != source.count(")"):
        raise InputError("its brackets do not pair up.")
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError("an operator lacks a value, or it nests too deeply." if source else "it is empty.") from None
    return _node(tree, leaves, depth=0)


def _with_placeholders(text: str, variables: Mapping[str, Node]) -> tuple[str, dict[str, Node]]:
    pieces: list[str] = []
    leaves: dict[str, Node] = {}
    value_before = ""
    for token in _TOKEN.finditer(text):
        typed, symbol = token[0], token["symbol"]
        if value_before and symbol in (None, "("):
            raise InputError(f"a product needs a star: write {value_before}*{typed}")
        if symbol:
            pieces.append(_symbol(symbol))
            value_before = symbol if symbol == ")" else ""
        elif token["call"] is not None and typed.lower() in CALLS:
            pieces.append(typed.lower())
        else:
            leaf = Node(constant=float(typed)) if token["number"] else _named(token, variables)
            pieces.append(f"_{len(leaves)}")
            leaves[pieces[-1]] = leaf
            value_before = typed
    return " ".join(pieces), leaves


def _symbol(symbol: str) -> str:
    if symbol in _SYMBOLS:
        return _SYMBOLS[symbol]
    advice = {
        ",": "Write decimals with a point, and give a function one argument.",
        "=": "Write only what comes after it.",
        "`": "A name in backticks needs one at each end.",
    }.get(symbol, "Use numbers, names, + - * / ^ and round brackets, and put an unusual name in `backticks`.")
    raise InputError(f"it cannot hold {symbol!r}. {advice}")


def _named(token: re.Match[str], variables: Mapping[str, Node]) -> Node:
    typed = token["word"] or token["quoted"]
    if typed in variables:
        return variables[typed]
    matches = [name for name in variables if caseless(name) == caseless(typed)]
    if len(matches) > 1:
        raise InputError(f"{typed!r} could be {' or '.join(map(repr, matches))}. Match its capitals.")
    if matches:
        return variables[matches[0]]
    if caseless(typed) in CONSTANTS:
        return Node(constant=CONSTANTS[caseless(typed)])
    raise InputError(f"{typed!r} is not known. {_advice(caseless(typed), token['call'] is not None, list(variables))}")


def _advice(typed: str, is_call: bool, names: list[str]) -> str:
    known = {caseless(name): name for name in names}
    factors = typed.split() if " " in typed else list(typed)
    if typed and typed.split()[0] in CALLS:
        return f"A function needs brackets: {typed.split()[0]}(...)."
    if len(factors) > 1 and all(factor in known or factor in CONSTANTS for factor in factors):
        return f"A product needs a star: write {'*'.join(factors)}"
    if re.search("[²³⁴]", typed):
        return "Write a power with ^, as in x^2."
    if is_call and (whole := [name for key, name in known.items() if key.partition("(")[0].strip() == typed]):
        return f"Put a name with brackets in backticks: `{whole[0]}`."
    if is_call:
        return f"The functions are {', '.join(CALLS)}, and a product needs a star."
    if close := nearest(typed, known):
        return f"Did you mean `{known[close]}`?"
    first_names = ", ".join(f"`{name}`" for name in names[:_MOST_NAMES_LISTED])
    ending = ", ..." if len(names) > _MOST_NAMES_LISTED else "."
    return f"The names are {first_names}{ending}"


def _node(tree: ast.expr, leaves: Mapping[str, Node], depth: int) -> Node:
    if depth > limits.FORMULA_DEPTH:
        raise InputError(f"it nests more than {limits.FORMULA_DEPTH} operations deep.")
    match tree:
        case ast.Name(id=name) if name in leaves:
            return leaves[name]
        case ast.UnaryOp(op=ast.UAdd() | ast.USub() as sign, operand=operand):
            factor = Node(constant=-1.0 if isinstance(sign, ast.USub) else 1.0)
            return apply("*", factor, _node(operand, leaves, depth + 1))
        case ast.BinOp(left=left, op=symbol, right=right) if type(symbol) in _OPERATORS:
            return apply(_OPERATORS[type(symbol)], _node(left, leaves, depth + 1), _node(right, leaves, depth + 1))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in CALLS:
            return apply(name, _node(argument, leaves, depth + 1))
    raise InputError("each pair of brackets must hold one value.")
