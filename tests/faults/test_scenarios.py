"""Each scenario at its small size. How long the bystanders wait is the benchmark's business."""

import pytest

from benchmarks.faults import scenarios
from tests.support.programs import MissingProgram
from tests.support.release import MissingHistory

pytestmark = pytest.mark.timeout(300)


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
