import pytest
from django.db import connection

from yams_site import locks


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_a_lock_is_free_as_soon_as_its_holder_is_done(monkeypatch):
    lingering = []
    if connection.vendor == "postgresql":
        # As when a busy server has not yet noticed that the connection is closed.
        monkeypatch.setattr("psycopg.Connection.close", lambda self: lingering.append(self))
    with locks.site_lock("work") as first, locks.site_lock("work", wait=False) as meanwhile:
        pass
    with locks.site_lock("work", wait=False) as next_one:
        pass
    monkeypatch.undo()
    for each in lingering:
        each.close()
    assert (first, meanwhile, next_one) == (True, False, True)
