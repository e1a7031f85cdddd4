"""Arithmetic as a graph of operations, which can be evaluated on arrays and differentiated exactly.

A derivative shares the nodes of its source, so its size stays proportional to the source's however deep that nests.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Node:
    """A constant, a variable, or an operation on other nodes."""

    operation: str = ""
    arguments: tuple["Node", ...] = ()
    constant: float | None = None
    variable: str | None = None


@dataclass(frozen=True)
class Operation:
    compute: Callable[..., Any]
    partials: tuple[str, ...]
    """The derivative with respect to each argument, as a formula in the arguments u and v and the result w."""


OPERATORS = {
    "+": Operation(operator.add, ("1", "1")),
    "-": Operation(operator.sub, ("1", "-1")),
    "*": Operation(operator.mul, ("v", "u")),
    "/": Operation(operator.truediv, ("1/v", "-w/v")),
    "^": Operation(operator.pow, ("v * u^(v-1)", "w * log(u)")),
}
CALLS = {
    "sqrt": Operation(np.sqrt, ("0.5/w",)),
    "cbrt": Operation(np.cbrt, ("1/(3*w^2)",)),
    "log": Operation(np.log, ("1/u",)),
    "ln": Operation(np.log, ("1/u",)),
    "log10": Operation(np.log10, ("1/(u*log(10))",)),
    "log2": Operation(np.log2, ("1/(u*log(2))",)),
    "exp": Operation(np.exp, ("w",)),
    "sin": Operation(np.sin, ("cos(u)",)),
    "cos": Operation(np.cos, ("-sin(u)",)),
    "tan": Operation(np.tan, ("1 + w^2",)),
    "tanh": Operation(np.tanh, ("1 - w^2",)),
    "abs": Operation(np.abs, ("sign(u)",)),
    "sign": Operation(np.sign, ("0",)),
}
OPERATIONS = OPERATORS | CALLS

ZERO, ONE = Node(constant=0.0), Node(constant=1.0)


def apply(operation: str, *arguments: Node) -> Node:
    """The node of an operation, worked out at once if its arguments are constants."""
    constants = [np.float64(argument.constant) for argument in arguments if argument.constant is not None]
    if len(constants) == len(arguments):
        with np.errstate(all="ignore"):
            return Node(constant=float(OPERATIONS[operation].compute(*constants)))
    first, last = arguments[0], arguments[-1]
    if (operation, first.constant) in (("+", 0), ("*", 1)):
        return last
    if (operation, last.constant) in (("+", 0), ("-", 0), ("*", 1), ("^", 1)):
        return first
    # Left as u^0, its own derivative would be 0 * u^-1, which is NaN at 0.
    if (operation, last.constant) == ("^", 0):
        return ONE
    return Node(operation, arguments)


def in_order(root: Node) -> list[Node]:
    """Every node that `root` needs, each after its arguments."""
    graph: dict[Node, tuple[Node, ...]] = {}
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node not in graph:
            graph[node] = node.arguments
            waiting += node.arguments
    return list(TopologicalSorter(graph).static_order())


def differentiate(root: Node, variable: str, read: Callable[[str, Mapping[str, Node]], Node]) -> Node:
    """The chain rule, node by node. `read` turns the text of a partial derivative into a node."""
    slopes: dict[Node, Node] = {}
    for node in in_order(root):
        slope = ONE if node.variable == variable else ZERO
        for position, argument in enumerate(node.arguments):
            # Skipping constant arguments keeps log(u) out of the derivative of u^2, where u may be negative.
            if slopes[argument].constant != 0:
                names = {"u": node.arguments[0], "v": node.arguments[-1], "w": node}
                partial = read(OPERATIONS[node.operation].partials[position], names)
                if partial.constant != 0:
                    slope = apply("+", slope, apply("*", partial, slopes[argument]))
        slopes[node] = slope
    return slopes[root]


class Program:
    """Some graphs laid out as one list of steps, to be run many times. What they have in common is worked out once."""

    def __init__(self, roots: Sequence[Node]) -> None:
        self._blank: list[Any] = []
        self._inputs: list[tuple[int, str]] = []
        self._steps: list[tuple[int, Callable[..., Any], int, int | None]] = []
        slot: dict[Node, int] = {}
        slot_of_meaning: dict[tuple[object, ...], int] = {}
        for node in (node for root in roots for node in in_order(root)):
            arguments = [slot[argument] for argument in node.arguments]
            meaning = (node.operation, repr(node.constant), node.variable, *arguments)
            if meaning not in slot_of_meaning:
                slot_of_meaning[meaning] = self._add(node, arguments)
            slot[node] = slot_of_meaning[meaning]
        self._results = [slot[root] for root in roots]

    def _add(self, node: Node, arguments: Sequence[int]) -> int:
        index = len(self._blank)
        # numpy scalars overflow to infinity where Python's floats would raise or turn complex.
        self._blank.append(None if node.constant is None else np.float64(node.constant))
        if node.variable is not None:
            self._inputs.append((index, node.variable))
        elif arguments:
            second = arguments[1] if len(arguments) == 2 else None
            self._steps.append((index, OPERATIONS[node.operation].compute, arguments[0], second))
        return index

    def run(self, values: Mapping[str, Floats]) -> list[Any]:
        """A result for each root, which is a scalar for a constant. The caller silences numpy's warnings."""
        slots = self._blank.copy()
        for index, variable in self._inputs:
            slots[index] = values[variable]
        for index, compute, first, second in self._steps:
            slots[index] = compute(slots[first]) if second is None else compute(slots[first], slots[second])
        return list(map(slots.__getitem__, self._results))
