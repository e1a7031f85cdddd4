"""A small fully connected network. θ runs layer by layer and unit by unit, with each unit's bias before its weights."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.objectives.hypothesis import Backward, Hypothesis


@dataclass(frozen=True)
class Activation:
    name: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    """The derivative, from the unit's output."""
    gain: float
    """The spread of the starting weights, times the square root of a unit's number of inputs."""


ACTIVATIONS = {
    each.name: each
    for each in (
        Activation("tanh", np.tanh, lambda output: 1 - output**2, 1.0),
        Activation("relu", lambda total: np.maximum(total, 0), np.sign, 1.0),
        Activation("sigmoid", lambda total: (1 + np.tanh(total / 2)) / 2, lambda output: output * (1 - output), 2.0),
    )
}
_CANDIDATES = 8


class Network(Hypothesis):
    """The design's first column is the ones, which the biases stand in for. The score is shift + spread · output."""

    def __init__(
        self,
        inputs: int,
        hidden: tuple[int, ...],
        activation: Activation,
        outputs: int = 1,
        seed: int = 0,
        shift: float = 0.0,
        spread: float = 1.0,
    ) -> None:
        self.hidden, self.activation, self.outputs, self.seed = hidden, activation, outputs, seed
        self.shift, self.spread = shift, spread
        self._shapes = [(units, 1 + before) for before, units in pairwise((inputs, *hidden, outputs))]
        self.is_weight = np.concatenate([np.tile(np.arange(width) > 0, units) for units, width in self._shapes])

    def layers(self, theta: Floats) -> list[Floats]:
        """For each layer, (..., units, 1 + inputs): a row for each unit, with its bias first."""
        layers, at = [], 0
        for units, width in self._shapes:
            layers.append(theta[..., at : at + units * width].reshape(*theta.shape[:-1], units, width))
            at += units * width
        return layers

    def units(self, theta: Floats, design: Floats) -> list[Floats]:
        """For each hidden layer, what each of its units gives for each row: (..., m, units)."""
        return [signal.mT for signal in self._signals(self.layers(theta), design)[1:]]

    def scores(self, theta: Floats, design: Floats) -> Floats:
        return self.forward(theta, design)[0]

    def forward(self, theta: Floats, design: Floats) -> tuple[Floats, Backward]:
        layers = self.layers(theta)
        signals = self._signals(layers, design)
        scores = self.shift + self.spread * _totals(layers[-1], signals[-1]).mT

        def backward(slopes: Floats) -> Floats:
            slopes, parts = self.spread * slopes.reshape(len(design), -1).T, []
            for depth in reversed(range(len(layers))):
                part = np.empty(self._shapes[depth])
                part[:, 0], part[:, 1:] = slopes.sum(axis=1), slopes @ signals[depth].T
                parts.append(part.ravel())
                if depth:
                    slopes = layers[depth][:, 1:].T.dot(slopes) * self.activation.slope(signals[depth])
            return np.concatenate(parts[::-1])

        return scores[..., 0] if self.outputs == 1 else scores, backward

    def _signals(self, layers: list[Floats], design: Floats) -> list[Floats]:
        """What goes into each layer: (..., inputs, m). The rows come last, since numpy is quickest along that axis."""
        signals = [design[:, 1:].T]
        for layer in layers[:-1]:
            signals.append(self.activation.value(_totals(layer, signals[-1])))
        return signals

    def start(self) -> Floats:
        """Random from the seed, since units that start alike stay alike. The output starts nearly flat."""
        random = np.random.default_rng([self.seed, 2])
        layers = [self.activation.gain * _spread_out(random, units, width - 1) for units, width in self._shapes[:-1]]
        units, width = self._shapes[-1]
        last = 0.1 * random.normal(size=(units, width)) * (np.arange(width) > 0)
        return np.concatenate([layer.ravel() for layer in (*layers, last)])


def _totals(layer: Floats, signal: Floats) -> Floats:
    return layer[..., 1:] @ signal + layer[..., :1]


def _spread_out(random: "np.random.Generator", units: int, inputs: int) -> Floats:
    """A layer whose units look in different directions from different places. With few units, that avoids dead ends.

    Each unit is the one, of a few random candidates, that is furthest from the units before it.
    """
    layer = np.empty((0, 1 + inputs))
    for _ in range(units):
        weights = random.normal(size=(_CANDIDATES, inputs))
        weights /= np.linalg.norm(weights, axis=1, keepdims=True)
        candidates = np.column_stack([random.uniform(-1, 1, _CANDIDATES), weights])
        # A unit and its mirror image draw the same line.
        gaps = np.linalg.norm(candidates[:, None] - np.vstack([layer, -layer]), axis=2).min(axis=1, initial=np.inf)
        layer = np.vstack([layer, candidates[gaps.argmax()]])
    return layer
