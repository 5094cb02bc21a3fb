"""Mutation testing of games/rules/: `.venv/bin/python scripts/mutate_rules.py [MODULE ...]`.

`mutmut run` changes only the bodies of undecorated functions, which leaves out every property,
constant and field default. So mutmut's operators are applied here to whole modules.
"""

import argparse
import difflib
import gc
import importlib.util
import os
import resource
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import libcst as cst
import pytest
from mutmut.mutation.mutators import mutation_operators
from tqdm import tqdm

ROOT = Path(__file__).resolve().parent.parent
RULES = Path("games/rules")
# The tests that need no Django, quickest first.
TESTS = ["tape", "moves", "sheet", "bones", "hands", "record", "invariants"]
FIRST_TEST = {"yams": "hands", "lemon": "hands", "game": "sheet", "errors": "moves"}
CPU_SECONDS = 30
OPTIONS = ["-xqq", "--tb=no", "--assert=plain", "-pno:cacheprovider", "-pno:unraisableexception"]


def nodes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not isinstance(node, cst.Annotation):
        yield node
        for child in node.children:
            yield from nodes(child)


def mutants(source: str) -> Iterator[str]:
    module = cst.parse_module(source)
    for node in nodes(module):
        for node_type, _name, operator in mutation_operators:
            if isinstance(node, node_type):
                yield from (module.deep_replace(node, new).code for new in operator(node))


def run_tests(first: str) -> int:
    """Pytest's verdict, from a forked process that imports the rules afresh."""
    gc.freeze()  # or each fork copies the whole heap at its first collection
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        silence = os.open(os.devnull, os.O_WRONLY)
        os.dup2(silence, 1)
        os.dup2(silence, 2)
        for name in sorted(TESTS, key=lambda name: name != first):
            if status := pytest.main([*OPTIONS, f"tests/rules/test_{name}.py"]):
                break
    finally:
        os._exit(status)


def copy_project(folder: Path) -> None:
    for tree in (RULES, "tests/rules", "tests/cases"):
        shutil.copytree(ROOT / tree, folder / tree, ignore=shutil.ignore_patterns("__pycache__"))
    for package in ("games", "tests"):
        (folder / package / "__init__.py").touch()


def try_mutants(path: Path) -> Counter[str]:
    source = path.read_text("utf-8")
    Path(importlib.util.cache_from_source(str(path))).unlink(missing_ok=True)
    tally: Counter[str] = Counter()
    for mutant in tqdm(list(dict.fromkeys(mutants(source))), path.name, disable=None):
        path.write_text(mutant, "utf-8")
        status = run_tests(FIRST_TEST.get(path.stem, path.stem))
        tally["survived" if status == 0 else "timed out" if status < 0 else "killed"] += 1
        if status == 0:
            diff = difflib.unified_diff(source.splitlines(), mutant.splitlines(), n=0, lineterm="")
            tqdm.write(f"{path} " + "\n".join(list(diff)[2:]))
    path.write_text(source, "utf-8")
    return tally


def main() -> None:
    every_module = sorted(path.stem for path in (ROOT / RULES).glob("*.py"))
    parser = argparse.ArgumentParser(description="Print the mutants that the rules' tests miss.")
    parser.add_argument("modules", nargs="*", default=every_module, metavar="MODULE")
    modules = parser.parse_args().modules
    if unknown := set(modules) - set(every_module):
        parser.error(f"no module {min(unknown)}; choose from {', '.join(every_module)}")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with tempfile.TemporaryDirectory(prefix="yams-mutants-") as folder:
        copy_project(Path(folder))
        os.chdir(folder)
        sys.path.insert(0, folder)
        # Collecting nothing loads pytest's plugins once, here, instead of in every fork.
        pytest.main([*OPTIONS, "--collect-only", "tests/cases"])
        if run_tests(TESTS[0]):
            sys.exit("The tests fail without any mutation: run pytest tests/rules.")
        # Cached bytecode would hide a mutant of the same size written in the same second.
        sys.dont_write_bytecode = True
        tally = sum((try_mutants(RULES / f"{name}.py") for name in modules), Counter[str]())
    print(f"{tally.total()} mutants:", ", ".join(f"{n} {fate}" for fate, n in tally.most_common()))


if __name__ == "__main__":
    main()
