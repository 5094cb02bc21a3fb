import asyncio
import re
import subprocess

import pytest
from django.db import connection

from accounts.models import User
from credits import ledger
from tests.support.visitor import Visitor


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


@pytest.mark.parametrize("time", ["first", "second"])
def test_a_site_keeps_nothing_of_the_test_before(site, time):
    assert site.mails() == []
    assert "signup" not in site.log()
    assert site.make_user("ALICE").id == 1
    with Visitor(site.url) as visitor:
        visitor.sign_up("gran")
    assert len(site.mails(at_least=1)) == 1


def test_no_two_forks_take_each_others_sockets_for_their_own(site):
    code = "from games.live import presence; print(presence._PROCESS)"
    assert site.shell(code) != site.run("shell", "-v", "0", "-c", code).stdout.strip()


def test_a_fork_has_the_settings_of_a_process_that_starts_afresh(new_site):
    site = new_site(EMAIL_URL="smtp://127.0.0.1:1", YAMS_SITE_URL="https://dice.example.org")
    command = ["diffsettings", "--all"]
    afresh = subprocess.check_output([*site.program, *command], env=site.env, text=True)
    assert "dice.example.org" in afresh
    assert settings_in(site.run(*command).stdout) == settings_in(afresh)


def settings_in(listing):
    """Without addresses in memory, or the order of a set."""
    return [sorted(re.findall(r"\w+", line)) for line in re.sub(r"0x\w+", "", listing).splitlines()]


def test_a_killed_site_comes_back_with_its_data(start_site, postgres_url, redis_url):
    site = start_site(DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    site.make_user("ALICE")
    site.kill()
    site.start()
    assert site.shell("print(User.objects.get().email)") == "alice@example.com"
