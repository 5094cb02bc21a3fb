import asyncio

import pytest
from django.db import connection

from accounts.models import User
from credits import ledger


def test_a_planted_session_logs_the_browser_in(site, new_page):
    page = new_page(user=site.make_user("ALICE", is_staff=True))
    page.goto("/admin/")
    assert page.url == f"{site.url}/admin/"


@pytest.mark.postgres_too
@pytest.mark.parametrize("credits", [7, 9])
@pytest.mark.usefixtures("_chromium")
def test_each_transactional_test_starts_empty(transactional_db, make_user, credits):
    assert not User.objects.exists()
    assert ledger.balance(make_user("ALICE", credits)) == credits


@pytest.mark.usefixtures("_chromium")
def test_asyncio_runs_beside_an_open_browser():
    assert asyncio.run(asyncio.sleep(0, "done")) == "done"


@pytest.mark.postgres_only
def test_the_second_pass_is_on_postgresql(db):
    assert connection.vendor == "postgresql"


def test_a_killed_site_comes_back_with_its_data(start_site, postgres_url, redis_url):
    site = start_site(DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    site.make_user("ALICE")
    site.kill()
    site.start()
    assert site.shell("print(User.objects.get().email)") == "alice@example.com"
