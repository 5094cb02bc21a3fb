from datetime import UTC, datetime

import pytest
from django.utils import timezone


@pytest.fixture
def clock(monkeypatch):
    """Sets the time in March 2020, as `clock(day, hour, minute, second)`; noon on the 1st first."""

    def set_to(*moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 3, *moment, tzinfo=UTC))

    set_to(1, 12)
    return set_to
