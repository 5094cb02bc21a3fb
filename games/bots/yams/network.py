"""Two estimates of the points still to come on a sheet: a small network, and plain prices."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.yams import parts

WIDTHS = (192, 64, 32, 1)
# The network works in units of this many points.
SCALE = 50


@dataclass(frozen=True)
class Network:
    """Dense layers with ReLU between them, beside a direct line from features to result."""

    weights: list[Floats]
    biases: list[Floats]
    direct: Floats

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Network":
        inputs = sum(part.shape[1] for part in parts.features())
        weights: list[Floats] = [
            rng.normal(0, rows**-0.5, (rows, columns)).astype(np.float32)
            for rows, columns in pairwise((inputs, *WIDTHS))
        ]
        weights[-1] *= 0.1
        biases: list[Floats] = [np.zeros((1, width), np.float32) for width in WIDTHS]
        return cls(weights, biases, np.zeros((inputs, 1), np.float32))

    @classmethod
    def from_parameters(cls, parameters: list[Floats]) -> "Network":
        layers = len(parameters) // 2
        return cls(parameters[:layers], parameters[layers:-1], parameters[-1])

    @property
    def parameters(self) -> list[Floats]:
        return [*self.weights, *self.biases, self.direct]

    def onward(self, first: Floats) -> list[Floats]:
        """Every layer's output, given the first layer's sums, which are overwritten."""
        layers = [first]
        for weights, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            layers.append(np.maximum(layers[-1], 0, out=layers[-1]) @ weights)
            layers[-1] += bias
        return layers

    def gradients(self, features: Floats, points: Floats) -> list[Floats]:
        """Of half the mean squared error, in the order of `parameters`."""
        *hidden, result = self.onward(features @ self.weights[0] + self.biases[0])
        error = (result + features @ self.direct - points[:, None] / SCALE) / len(points)
        direct = features.T @ error
        weights: list[Floats] = []
        biases: list[Floats] = []
        for below, layer in zip([features, *hidden][::-1], self.weights[::-1], strict=True):
            weights.insert(0, below.T @ error)
            biases.insert(0, error.sum(axis=0, keepdims=True))
            if below is not features:
                error = error @ layer.T * (below > 0)
        return [*weights, *biases, direct]


class PriceList:
    """Each part of the sheet has its price, whatever the other parts look like."""

    def __init__(self, weights: Floats) -> None:
        self._prices = parts.per_state(weights)

    def value(self, sheets: Ints) -> Floats:
        total: Floats = self._prices[sheets].sum(axis=1)
        return total

    def after(self, sheets: Ints, sheet: Ints, part: Ints, state: Ints) -> Floats:
        change = self._prices[state] - self._prices[sheets[sheet, part]]
        total: Floats = self.value(sheets)[sheet] + change
        return total


class NetworkAppraiser:
    """A network laid out for play: an entry changes one part, so one row of the first layer."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._rows = parts.per_state(network.weights[0])
        self._direct = PriceList(network.direct[:, 0])

    def _finish(self, first: Floats, direct: Floats) -> Floats:
        points: Floats = SCALE * (self._network.onward(first)[-1][:, 0] + direct)
        return points

    def value(self, sheets: Ints) -> Floats:
        first = self._rows[sheets].sum(axis=1) + self._network.biases[0]
        return self._finish(first, self._direct.value(sheets))

    def after(self, sheets: Ints, sheet: Ints, part: Ints, state: Ints) -> Floats:
        rows = self._rows[sheets]
        others = (rows.sum(axis=1) + self._network.biases[0])[:, None] - rows
        first = others.reshape(-1, rows.shape[2]).take(sheet * rows.shape[1] + part, axis=0)
        first += self._rows.take(state, axis=0)
        return self._finish(first, self._direct.after(sheets, sheet, part, state))
