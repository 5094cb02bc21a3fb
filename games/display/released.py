"""Keeps importable the names that release 1.0 had in this package and the site no longer uses."""

from collections.abc import Callable
from importlib import import_module


def released_names(module: str, *names: str) -> Callable[[str], object]:
    """A `__getattr__` for a module. It imports late: release_1_0 is built on that very module."""

    def look_up(name: str) -> object:
        if name not in names:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module("games.display.release_1_0"), name)

    return look_up
