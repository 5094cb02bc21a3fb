import pytest

from circles import membership
from tests.games.conftest import ana, bob, cleo  # noqa: F401


@pytest.fixture
def family(ana, bob, cleo):  # noqa: F811
    """ANA's circle, which BOB and then CLEO have joined."""
    circle = membership.create(ana, "The Pops")
    for user in (bob, cleo):
        membership.join(circle.join_token, user)
    return circle
