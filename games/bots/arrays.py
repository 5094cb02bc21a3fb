"""The array types of the solvers, and the files that hold their tables."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

TABLES = Path(__file__).parent / "tables"


def load(name: str, folder: Path = TABLES) -> dict[str, Any]:
    with np.load(folder / f"{name}.npz") as archive:
        return dict(archive)


def save(name: str, folder: Path, arrays: dict[str, Any]) -> None:
    # A running site must never read half a table.
    draft = folder / f"{name}.draft.npz"
    np.savez_compressed(draft, **arrays)
    draft.replace(folder / f"{name}.npz")
