"""The SOAP optimiser: Adam, run in the eigenbases of each matrix's gradient covariances."""

import numpy as np

from games.bots.arrays import Floats

MOMENTUM = 0.95
MEMORY = 0.99
STEPS_PER_BASIS = 40


class Soap:
    """Moves one matrix, in place."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self._steps = 0
        self._mean = np.zeros_like(matrix)
        self._square = np.zeros_like(matrix)
        self._covariances = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._bases: list[Floats] = []

    def step(self, gradient: Floats, rate: float) -> None:
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - MEMORY) * (side @ side.T - covariance)
        if self._steps % STEPS_PER_BASIS == 0:
            self._turn_bases()
        self._steps += 1
        left, right = self._bases
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._square += (1 - MEMORY) * ((left.T @ gradient @ right) ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - MEMORY**self._steps)) + 1e-7
        self._matrix -= rate * (left @ (left.T @ self._mean @ right / spread) @ right.T)

    def _turn_bases(self) -> None:
        # The ridge keeps the sums of idle units from fading into slow subnormal numbers.
        for covariance in self._covariances:
            covariance += 1e-20
        self._mean += 1e-20
        bases = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        if self._bases:
            left, right = ((new.T @ old) ** 2 for new, old in zip(bases, self._bases, strict=True))
            self._square = left @ self._square @ right.T + 1e-20
        self._bases = bases
