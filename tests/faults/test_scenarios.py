"""Each scenario at its small size. How long the bystanders wait is the benchmark's business."""

import pytest

from tests.support.faults import scenarios
from tests.support.load.stacks import Stack
from tests.support.programs import MissingProgram
from tests.support.release import MissingHistory

pytestmark = pytest.mark.timeout(300)


@pytest.fixture(autouse=True)
def _quick_starts(monkeypatch, prepare):
    def site(stack, new_site=Stack.site, **options):
        is_plain = "program" not in options
        made = new_site(stack, **options)
        return prepare(made) if is_plain else made

    monkeypatch.setattr(Stack, "site", site)


@pytest.mark.parametrize("name", scenarios.NAMES)
def test_the_scenario_passes_its_checks_while_another_table_plays(name, need):
    on = scenarios.load(name).ON[0]
    if on == "postgresql":
        need("postgres")
        need("redis-server")
    try:
        stage = scenarios.play(name, on, small=True)
    except MissingHistory as missing:
        pytest.xfail(str(missing))
    except MissingProgram as missing:
        pytest.skip(str(missing))
    assert stage.faults == []
    assert len(stage.waits) >= 2
