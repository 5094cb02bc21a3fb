"""Solving one sheet in a process of its own: `python -m games.bots.apart SHEET FOLDER`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import psutil

from games.bots import shelf
from games.rules.design_json import design_in

LOWEST_PRIORITY: int = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


def main(sheet: Path, folder: Path) -> None:
    process = psutil.Process()
    process.nice(LOWEST_PRIORITY)
    server = process.parent()

    def while_wanted(steps: range) -> Iterator[int]:
        for step in steps:
            if not (server and server.is_running()):
                sys.exit("The server has stopped.")
            yield step

    # Even loading NumPy should give way to the tables.
    from games.bots.house import solved, twins

    shelf.folder = folder
    solved.solve(twins.model_of(design_in(sheet.read_text("utf-8"))), folder, while_wanted)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
