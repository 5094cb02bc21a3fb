import re
from datetime import timedelta

import pytest
import requests
from django.core.mail import EmailMessage
from django.db import OperationalError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.mail import send_mail_to_address
from games.models import Game
from tests.games.playing import ROLL, client_of, new_game, post_move
from tests.games.remote import Socket, create_game
from tests.support import ROOT
from yams_site import metrics

TOKEN = "a-token-for-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def figures(response):
    """Each sample, under its name followed by its labels' values."""
    assert response.status_code == 200
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = TOKEN
    return lambda: figures(client.get("/metrics", headers=BEARER))


def test_without_a_token_there_is_no_such_page(client, db):
    for header in ("", "Bearer ", f"Bearer {TOKEN}"):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


@pytest.mark.parametrize(
    "header", ["", TOKEN, "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"]
)
def test_only_the_token_opens_it(scrape, client, make_user, header):
    client.force_login(make_user("boss", is_staff=True, is_superuser=True))
    response = client.get("/metrics", headers={"Authorization": header})
    assert (response.status_code, "yams_" in response.text) == (401, False)


def test_a_served_site_counts_moves_refusals_and_sockets_and_names_nobody(start_site):
    site = start_site(YAMS_METRICS_TOKEN=TOKEN)
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    first, second = (Socket.at_table(site, game, user) for user in (ana, bob))
    answers = [player.move(ROLL)["type"] for player in (second, first, first, first, first)]
    assert answers == ["refused", "done", "done", "done", "refused"]

    response = requests.get(f"{site.url}/metrics", headers=BEARER)
    seen = figures(response)
    assert seen["yams_move_seconds_count socket"] == 3
    assert 0 < seen["yams_move_seconds_sum socket"] < 30
    assert seen["yams_refusals_total not_allowed"] == seen["yams_refusals_total illegal"] == 1
    assert (seen["yams_sockets live"], seen["yams_sockets watch"]) == (2, 0)
    assert not re.search(r"\b(ana|bob)\b", response.text, re.I)
    first.close(), second.close()


def test_a_process_answers_its_scraper_by_any_name_and_without_https(scrape, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["dice.example.com"], True
    assert scrape()["yams_database_up"] == 1


def test_moves_sent_as_forms_are_counted(scrape, make_user):
    ana = make_user("ana")
    client, address = client_of(ana), f"/games/{new_game(ana, 'Zoë')}/local/"
    before = scrape()
    for _ in range(2):
        post_move(client, address, ROLL, 0)
    after = scrape()
    for name in ("yams_move_seconds_count page", "yams_refusals_total stale"):
        assert after[name] == before[name] + 1


@pytest.mark.postgres_too
def test_timers_mail_and_payments_are_read_from_the_database(scrape, make_user, monkeypatch):
    ana = make_user("ana")
    for late in (-60, 90, 600):
        due_at = timezone.now() - timedelta(seconds=late)
        Game.objects.filter(pk=new_game(ana, "Zoë")).update(due_at=due_at)
    price = {"credits": 20, "cents": 300, "currency": "USD", "sandbox": False}
    ana.purchases.create(**price, state="pending")
    ana.purchases.create(**price, state="unclaimed", capture_id="A")
    for _ in range(2):
        send_mail_to_address("ana@example.com", "admin/mail/test", {})
    monkeypatch.setattr(EmailMessage, "send", lambda mail: 1 / 0)
    send_mail_to_address("ana@example.com", "admin/mail/test", {})

    seen = scrape()
    assert seen["yams_timers_overdue"] == 2
    assert 600 <= seen["yams_timers_late_seconds"] < 900
    assert (seen["yams_mails_total sent"], seen["yams_mails_total failed"]) == (2, 1)
    assert (seen["yams_payments pending"], seen["yams_payments credited"]) == (1, 0)
    assert seen["yams_payments_to_refund"] == 1


def test_it_answers_while_the_database_is_away(scrape, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(metrics, "open_connections", away)
    seen = scrape()
    assert (seen["yams_database_up"], "yams_refusals_total database" in seen) == (0, True)


def test_the_manual_lists_every_metric_and_its_alerts_use_no_other(scrape, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backup_saved").touch()
    served = {name.split()[0] for name in scrape() if name.startswith("yams_")}
    written = set(re.findall(r"\byams_[a-z_]+", (ROOT / "docs/running.md").read_text()))
    assert written - served == {"yams_move_seconds"}
    assert {name for name in served - written if not name.endswith(("_created", "_sum"))} == set()
