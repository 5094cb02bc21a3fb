"""One module for each way in which a user or a crowd could stall the tables.

A module has a docstring, `ON` (the stacks that it runs on; the tests use the first) and
`run(stage)`.
"""

import importlib
import pkgutil
from contextlib import ExitStack
from types import ModuleType

from tests.support.faults.stage import Stage
from tests.support.load.stacks import open_stack

NAMES = sorted(module.name for module in pkgutil.iter_modules(__path__))


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")


def play(name: str, on: str, small: bool) -> Stage:
    with open_stack(on) as stack, ExitStack() as cleanup:
        stage = Stage(stack, small, cleanup)
        load(name).run(stage)
    return stage
