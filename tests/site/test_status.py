import re
import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import Permission
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from chat.models import Report
from games.models import Connection, Game
from games.seats.creation import store_new_game
from games.table import Seat, SeatKind, Venue
from tests.credits.fake_paypal import FakePayPal
from tests.games.browsing import scrolls_sideways
from tests.games.playing import new_game, text_of
from tests.support.programs import free_port
from yams_site.backups import daily, notes
from yams_site.version import VERSION

BY_HAND = "RECEIVING_PREFERENCE_MANDATES_MANUAL_ACTION"


@pytest.fixture
def boss(client, make_user, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    client.force_login(make_user("boss", is_staff=True, is_superuser=True))
    return client


def ago(**duration):
    return timezone.now() - timedelta(**duration)


def buy(user, **facts):
    price = {"credits": 20, "cents": 300, "currency": "USD", "sandbox": False, "state": "credited"}
    return user.purchases.create(**price | facts)


def report(user, number, handled=False):
    facts = {"game_id": 1, "number": number, "sent_at": ago(days=1), "handled": handled}
    Report.objects.create(reporter=user, author_name="X", text="Rude", **facts)


def lines(client, section):
    return {each.title: each for each in client.get("/admin/").context[section]}


def test_a_new_site_has_nothing_waiting_and_says_what_it_lacks(boss):
    page = text_of(boss.get("/admin/"))
    assert page.index("Nothing is waiting for you") < page.index("/admin/accounts/user/")
    for fact in (f"Yams {VERSION}", "YAMS_OPERATOR_NAME is not set", "You have none."):
        assert fact in page
    assert "security.W005" not in page
    health = lines(boss, "health")
    levels = [health[name].level for name in ("Database", "Redis", "PayPal", "Last backup")]
    assert levels == ["good", "off", "off", "warning"]


@pytest.mark.postgres_too
def test_people_and_tables_are_counted_once_each(boss, make_user):
    ana, bob, cat = map(make_user, ("ana", "bob", "cat"))
    game, left = new_game(ana, bob), new_game(cat, "Zoë")
    sockets = [(ana, game), (ana, None), (bob, game), (None, game)]
    for number, (user, at) in enumerate(sockets):
        Connection.objects.create(id=number, user=user, game_id=at)
    Connection.objects.create(id="dead", user=cat, game_id=left, seen_at=ago(minutes=2))
    seats = [Seat("A", SeatKind.GUEST), Seat("B", SeatKind.GUEST)]
    for minutes in (1, 10):
        store_new_game("lemon", Venue.CASUAL, seats, waiting_since=ago(minutes=minutes))
    assert boss.get("/admin/").context["now"] == (4, 2)


@pytest.mark.postgres_too
def test_the_charts_cover_thirty_days_and_only_real_money(boss, make_user):
    ana = make_user("ana", date_joined=ago(days=29))
    make_user("old", date_joined=ago(days=30))
    make_user("new", verified_at=None, temporary_password_expires_at=timezone.now())
    for days in (0, 0, 2, 29, 30):
        Game.objects.filter(pk=new_game(ana, "Zoë")).update(created_at=ago(days=days))
    buy(ana), buy(ana, cents=500, refunded_cents=150, created_at=ago(days=1))
    buy(ana, sandbox=True), buy(ana, state="declined"), buy(ana, created_at=ago(days=30))
    buy(ana, currency="JPY", cents=50_000)

    page = boss.get("/admin/")
    games, _by_house_rules, sign_ups, yen, dollars = page.context["charts"]
    assert [bar.height for bar in games.bars] == [50, *[0] * 26, 50, 0, 100]
    totals = [chart.total for chart in (games, sign_ups, yen, dollars)]
    assert totals == ["4", "2", "¥500", "6.50 USD"]
    assert [bar.value for bar in dollars.bars[-3:]] == ["0 USD", "3.50 USD", "3 USD"]
    assert page.text.count("<rect ") == 3 + 2 + 1 + 2


@pytest.mark.postgres_too
def test_what_needs_a_person_is_listed_with_why_and_leads_there(boss, make_user, settings):
    settings.PAYPAL_CLIENT_ID = settings.PAYPAL_CLIENT_SECRET = "set"
    ana = make_user("ana")
    report(ana, 1), report(ana, 2), report(ana, 3, handled=True)
    buy(ana, state="pending", order_id="O", capture_id="A", problem=BY_HAND)
    buy(ana, state="mismatch", capture_id="B", cents=500)
    buy(ana, state="unclaimed", capture_id="C", refunded_cents=300)
    found = lines(boss, "attention")
    wrong, held, reports = found.values()
    assert list(found) == [
        "5.00 USD from ANA needs a refund",
        "3.00 USD from ANA is waiting",
        "2 reports to read",
    ]
    assert "Accept or refuse it by hand" in held.text
    assert "Refund it at PayPal" in text_of(boss.get(wrong.url))
    assert boss.get(reports.url).context["cl"].result_count == 2


def test_many_waiting_payments_cost_no_more_queries(boss, make_user):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = boss.get("/admin/").text
        return len(made), page

    ana = make_user("ana")
    buy(ana, state="pending")
    queries()
    few, _ = queries()
    for _ in range(12):
        buy(ana, state="pending")
    many, page = queries()
    assert (many, "More such payments: 3" in page) == (few, True)


def test_a_low_disk_is_told_of(boss, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=100 * 1024**2)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert "Only 100.0\xa0MB is free" in lines(boss, "attention")["The disk is nearly full"].text


def test_the_test_mail_is_sent_and_its_failure_names_the_cause(boss, mailoutbox, monkeypatch):
    def refuse(mail):
        raise ConnectionRefusedError(111, "Connection refused")

    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        page = boss.post("/admin/status/test-mail/", follow=True)
    assert re.search("The test mail failed: .*refused", text_of(page), re.I)
    assert lines(boss, "health")["Mail"].level == "bad"
    assert "1 mail failed in the last 7 days" in lines(boss, "attention")

    page = boss.post("/admin/status/test-mail/", follow=True)
    assert "on its way to boss@example.com" in page.text
    assert [mail.to for mail in mailoutbox] == [["boss@example.com"]]
    assert lines(boss, "health")["Mail"].level == "good"


def test_redis_is_really_asked(boss, settings, redis_url):
    for url, level in [(redis_url, "good"), (f"redis://127.0.0.1:{free_port()}/0", "bad")]:
        settings.REDIS_URL = url
        assert lines(boss, "health")["Redis"].level == level


def test_paypal_is_asked_only_by_the_button(boss, settings, request):
    paypal = FakePayPal()
    request.addfinalizer(paypal.close)
    for name, value in paypal.environment.items():
        setattr(settings, name, value)
    assert (lines(boss, "health")["PayPal"].level, paypal.calls) == ("off", [])
    assert "accepts the credentials" in boss.post("/admin/status/test-paypal/", follow=True).text
    assert lines(boss, "health")["PayPal"].level == "good"
    settings.PAYPAL_CLIENT_SECRET = "wrong"
    boss.post("/admin/status/test-paypal/")
    assert "check PAYPAL_CLIENT_ID" in lines(boss, "health")["PayPal"].text


@pytest.mark.django_db(transaction=True)
def test_the_last_backup_is_shown_whoever_made_it(boss, settings, tmp_path):
    call_command("backup", tmp_path / "by-hand.backup")
    assert lines(boss, "health")["Last backup"].level == "good"
    notes.SAVED.path.unlink()
    settings.BACKUP_DIR = tmp_path
    assert lines(boss, "health")["Last backup"].level == "warning"
    daily.todays_path().touch()
    assert lines(boss, "health")["Last backup"].level == "good"
    notes.FAILED.write("No room")
    assert "failed: No room" in lines(boss, "health")["Last backup"].text


def test_backups_on_the_same_disk_as_the_data_are_pointed_out(boss, settings):
    assert "same disk as the data" in lines(boss, "health")["Where the backups are"].text
    settings.BACKUP_DIR = Path("/dev/not/made/yet")
    assert "Where the backups are" not in lines(boss, "health")


def test_staff_see_only_what_their_rights_cover(client, make_user, mailoutbox):
    assert client.get("/admin/").status_code == 302
    clerk = make_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_report"))
    buy(clerk, state="pending"), report(clerk, 1)
    client.force_login(clerk)
    page = client.get("/admin/").text
    assert "1 report to read" in page
    for secret in ("Revenue", "USD", "Database", "check --deploy"):
        assert secret not in page
    for trial in ("mail", "paypal"):
        assert client.post(f"/admin/status/test-{trial}/").status_code == 403
    assert not mailoutbox


def fill_a_month():
    """Something in every part of the page."""
    ana = User.objects.get(username="W" * 20)
    for number in range(20):
        day = ago(days=number**2 % 29)
        Game.objects.filter(pk=new_game(ana, "Zoë")).update(created_at=day)
        buy(ana, created_at=day)
    report(ana, 1)
    buy(ana, state="pending", order_id="O", capture_id="A", problem=BY_HAND)
    buy(ana, state="unclaimed", capture_id="B")


def test_the_admins_own_pages_fit_a_phone_and_pass_axe(site, new_page):
    boss, ana = site.make_user("boss", is_staff=True, is_superuser=True), site.make_user("W" * 20)
    site.shell("from tests.site.test_status import fill_a_month; fill_a_month()")
    page, faults = new_page(360, user=boss), []

    def inspect():
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("Promise.all(document.getAnimations().map(each => each.finished))")
            # The picker of groups is Django's own. Preloading styles would break the policy.
            results = Axe().run(page, {"exclude": [".selector"]}, {"preload": False})
            if results.violations_count or scrolls_sideways(page):
                faults.append(f"{page.url} {scheme}: {results.generate_report()}")

    page.goto("/admin/")
    page.get_by_text("check --deploy").click()
    page.get_by_text("Day by day").first.click()
    inspect()
    page.goto(f"/admin/accounts/user/{ana.id}/change/")
    page.get_by_label("How many").fill("5")
    page.get_by_label("Reason").fill("A prize")
    page.get_by_role("button", name="Grant credits").click()
    page.get_by_text("who now has 15").wait_for()
    inspect()
    site.shell("Report.objects.update(text='W' * 500)")
    for rows in ("chat/report", "credits/purchase", "credits/ledgerentry", "accounts/user"):
        page.goto(f"/admin/{rows}/")
        if page.locator(".results").evaluate("list => list.scrollWidth > list.clientWidth"):
            faults.append(f"The list {rows} is wider than a phone.")
    page.check("#action-toggle")
    page.select_option("[name=action]", "grant_credits")
    page.click("[name=index]")
    page.get_by_label("Credits for each").fill("10")
    inspect()
    page.get_by_label("Reason").fill("Sunday")
    page.get_by_role("button", name="Grant credits").dblclick()
    page.get_by_text("10 credits were granted to BOSS, WWW").first.wait_for()
    assert site.shell("print(LedgerEntry.objects.filter(reason='Sunday').count())") == "2"
    assert not faults, "\n".join(faults)
