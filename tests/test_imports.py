"""`lint-imports` holds the packages to their order. Within one, no modules import each other."""

import os
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.support import ROOT

APPS = ("accounts", "chat", "circles", "credits", "games", "plumbing", "yams_site")


@pytest.mark.slow
def test_no_module_imports_itself_by_any_way_round():
    graph = grimp.build_graph(*APPS, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("tests", r"benchmarks\b"),
        ("benchmarks", r"tests\b(?!\.support\b)"),
        ("tests/support", r"tests\b(?!\.support\b)"),
    ],
)
def test_tests_and_benchmarks_share_only_the_support_package(folder, forbidden):
    """By their text, since some of their code is a string that runs beside a site."""
    statement = re.compile(rf"^ *(?:from|import) {forbidden}.*", re.MULTILINE)
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert {file: found for file in files if (found := statement.findall(file.read_text()))} == {}


@pytest.mark.slow
def test_the_benchmarks_start_with_no_settings():
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    for module in ("benchmarks.speed", "benchmarks.faults"):
        command = [sys.executable, "-m", module, "--help"]
        assert b"usage:" in subprocess.run(command, env=env, cwd=ROOT, capture_output=True).stdout
