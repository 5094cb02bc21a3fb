import pytest

from games.reminders import courier
from games.reminders.lookout import Lookout
from tests.games.conftest import ana, bob, cleo  # noqa: F401
from tests.reminders.phones import Phone
from tests.support.push_service import PushService


@pytest.fixture
def service():
    with PushService() as service:
        yield service
    courier.finish()


@pytest.fixture
def phone(service, bob):  # noqa: F811
    """BOB's, subscribed."""
    return Phone(service, bob)


@pytest.fixture
def look():
    """Lets a process's lookout look a few times, and waits for what it sends."""
    lookout = Lookout()

    def look(times=5):
        for _ in range(times):
            lookout.look()
        courier.finish()

    return look
