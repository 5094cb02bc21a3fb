"""Which tests each worker of `--dist loadgroup` gets.

Many tests wait for a clock or a timeout, so three workers keep two cores busier than two do. Only
two of them open a browser, since a browser can use more than a core by itself.
"""

import itertools
from collections import Counter

import pytest

from tests.support.engines import ENGINES


def share_out(items, is_slow, is_in_browser):
    """Other tests stay with their file, for its fixtures. Slow files go first, to end together."""
    lanes = itertools.cycle(range(2))
    slow_tests = Counter(item.path for item in items if is_slow(item) and not is_in_browser(item))
    order = {}
    for item in items:
        if not is_in_browser(item):
            group = f"{item.path.parent.name}.{item.path.stem}"
            order[item] = (2, -slow_tests[item.path])
        elif "engine" in item.fixturenames:
            # So that each engine starts once, and is not left open through the other tests.
            group, order[item] = (
                f"browser-{ENGINES.index(item.callspec.params['engine']) % 2}",
                (1, 0),
            )
        else:
            group, order[item] = f"browser-{next(lanes)}", (0, 0)
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=order.get)
