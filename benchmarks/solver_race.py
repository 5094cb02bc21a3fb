"""CPU time of `yams solve lemon` beside that of the PyPI package yatzy-solver.

    .venv/bin/python benchmarks/solver_race.py

The rival is installed into a throwaway virtual environment. Both sides are timed as whole
processes, start-up included, in turns, and each side's fastest run counts.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

RIVAL = "yatzy-solver==1.0.0"
RIVAL_BUILD = "import yatzy_solver as ys; ys.Solver.build(ys.Variant('yatzy-scandinavian'))"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(*command: str | Path) -> float:
    before = children_seconds()
    finished = subprocess.run(command, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(finished.stderr)
    return children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    yams = Path(sys.executable).with_name("yams")
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", RIVAL], check=True)
        ours, theirs = [], []
        for _ in range(runs):
            ours.append(cpu_seconds(yams, "solve", "lemon", "--into", folder))
            theirs.append(cpu_seconds(python, "-c", RIVAL_BUILD))
            print(f"yams solve lemon {ours[-1]:.2f} s, {RIVAL} {theirs[-1]:.2f} s", flush=True)
    print(f"ratio {min(ours) / min(theirs):.3f}; the target is 0.5 or less")


if __name__ == "__main__":
    main()
