"""`lint-imports` holds the packages to their order. Within one, no modules import each other."""

from graphlib import TopologicalSorter

import grimp
import pytest

APPS = ("accounts", "chat", "circles", "credits", "games", "plumbing", "yams_site")


@pytest.mark.slow
def test_no_module_imports_itself_by_any_way_round():
    graph = grimp.build_graph(*APPS, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
