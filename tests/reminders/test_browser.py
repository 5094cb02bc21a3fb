"""The question at the table, on a running site.

Headless Chromium has no push service, so the page is handed the stand-in's subscription.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, is_topmost, pass_on, roll_and_choose
from tests.games.remote import create_game, finish_yams
from tests.support.programs import free_port, wait_until
from tests.support.push_service import SITE_SETTINGS

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
SUBSCRIBE = """
    Object.defineProperty(Notification, "permission", { get: () => "granted" });
    Notification.requestPermission = async () => "granted";
    if (window.PushManager) PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        window.siteKey = btoa(String.fromCharCode(...applicationServerKey));
        return { toJSON: () => SUBSCRIPTION };
    };
"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def site(start_site):
    # Mail is offered only where there is a server. None is sent here.
    return start_site(**SITE_SETTINGS, EMAIL_URL=f"smtp://127.0.0.1:{free_port()}")


@pytest.fixture
def game(site):
    site.make_user("ANA"), site.make_user("BOB")
    return create_game(site, "ANA", "BOB", kind="quick", auto_turns=True)


def open_choices(page):
    page.locator("#notice-question").get_by_role("button", name="Yes").click()
    return page.locator("#notices")


def test_asked_once_on_first_waiting_and_then_told_in_the_background(site, game, new_page, service):
    device, page = service.device(), new_page(360, "ANA")
    subscription = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
    page.add_init_script(SUBSCRIBE.replace("SUBSCRIPTION", f"({subscription})"))
    page.goto(f"/games/{game}/live/")
    connected(page)
    roll_and_choose(page)
    expect(page.locator("#notice-question")).to_be_hidden()
    pass_on(page)
    choices = open_choices(page)
    expect(choices.get_by_text("This device will notify you.")).to_be_hidden()
    choices.get_by_role("button", name="Notify me on this device").click()
    expect(choices.get_by_text("This device will notify you.")).to_be_visible()
    choices.get_by_role("button", name="Back to the table").click()
    assert is_topmost(page.locator("#status"))
    expect(page.locator("#notice-question")).to_be_hidden()

    page.evaluate(HIDE)
    site.shell(f"""
        from tests.reminders.phones import take_turn
        take_turn({game}, User.objects.get(username="BOB"))
    """)
    push = device.wait_for(1)
    assert re.match(r"Bob scored \d+ in Ones", push.notice["body"])
    key = page.evaluate("siteKey").replace("+", "-").replace("/", "_").rstrip("=")
    assert push.signed_by == key

    [worker] = page.context.service_workers
    shown = worker.evaluate(
        """async (data) => {
            const calls = [];
            self.registration.showNotification = (...call) => calls.push(call);
            clients.matchAll = async () => [];
            clients.openWindow = (path) => calls.push(path);
            const fire = (type, fields) => {
                const event = Object.assign(new Event(type), fields);
                return new Promise((done) => ((event.waitUntil = done), dispatchEvent(event)));
            };
            await fire("push", { data: new PushEvent("push", { data }).data });
            await fire("notificationclick", { notification: { ...calls[0][1], close() {} } });
            return [calls[0][0], calls[0][1].body, calls[1]];
        }""",
        json.dumps(push.notice),
    )
    assert shown == ["Your turn in Quick Yams", push.notice["body"], f"/games/{game}/live/"]


def test_an_iphone_is_shown_the_home_screen_and_plain_http_mail_alone(site, game, new_page):
    iphone = new_page(360, "BOB", user_agent=IPHONE)
    iphone.goto(f"/games/{game}/live/")
    choices = open_choices(iphone)
    expect(choices.get_by_text("Add to Home Screen")).to_be_visible()
    expect(choices.get_by_role("button")).to_have_text(["Send me an email", "Back to the table"])

    plain = site.url.replace("127.0.0.1", "yams.test")
    page = new_page(360, "BOB", user_agent=IPHONE, base_url=plain)
    page.goto(f"/games/{game}/live/")
    choices = open_choices(page)
    expect(choices.get_by_role("button")).to_have_text(["Send me an email", "Back to the table"])
    expect(choices.get_by_text("Add to Home Screen")).to_be_hidden()
    choices.get_by_role("button", name="Send me an email").click()
    expect(choices.get_by_text("You will get an email.")).to_be_visible()
    assert site.shell("print(MailChoice.objects.get().wanted)") == "True"

    page.evaluate("localStorage.clear()")
    site.shell("MailChoice.objects.update(wanted=False)")
    page.clock.install()
    page.reload()
    page.clock.run_for(3000)
    expect(page.locator("#notice-question")).to_be_hidden()


def subscribed_page(page, game, device):
    subscription = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
    page.add_init_script(SUBSCRIBE.replace("SUBSCRIPTION", f"({subscription})"))
    page.goto(f"/games/{game}/live/")
    return page


def has_address(site, endpoint):
    ask = "print(*PushSubscription.objects.values_list('endpoint', flat=True))"
    wait_until(lambda: site.shell(ask).startswith(endpoint), endpoint, 30)


def test_a_subscription_outlasts_a_safari_tab_and_follows_its_address(
    site, game, new_page, service
):
    first, second, third = (service.device() for _ in range(3))
    app = subscribed_page(new_page(360, "BOB"), game, first)
    open_choices(app).get_by_role("button", name="Notify me on this device").click()
    has_address(site, first.endpoint)

    safari = new_page(360, user_agent=IPHONE)
    safari.context.add_cookies(app.context.cookies())
    safari.goto(f"/games/{game}/live/", wait_until="networkidle")
    safari.evaluate("document.querySelector('[data-answer=no]').click()")
    safari.goto("/profile/", wait_until="networkidle")
    safari.close()
    has_address(site, first.endpoint)

    [worker] = app.context.service_workers
    worker.evaluate(
        """(subscription) => new Promise((waitUntil) => {
            PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
            dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
        })""",
        {"endpoint": second.endpoint, "keys": second.keys},
    )
    has_address(site, second.endpoint)

    second.statuses = [410]
    app.goto("/terms/")
    site.shell(f"""
        from tests.reminders.phones import take_turn
        take_turn({game}, User.objects.get(username="ANA"))
    """)
    has_address(site, "lapsed")
    subscribed_page(app.context.new_page(), game, third)
    has_address(site, third.endpoint)


def test_my_games_and_a_finished_table_in_the_background_hold_no_mail_back(site, game, new_page):
    finished = create_game(site, "ANA", "BOB", kind="quick")
    finish_yams(site, finished, "ANA", "BOB")
    my_games = new_page(user="BOB")
    my_games.goto("/games/")
    table = my_games.context.new_page()
    table.add_init_script('Object.defineProperty(document, "hidden", { value: true })')
    table.goto(f"/games/{finished}/live/")

    def pages_are(hidden):
        ask = "print(sorted(Connection.objects.values_list('hidden', flat=True)))"
        wait_until(lambda: site.shell(ask) == str(hidden), "the pages", 30)

    def mails_after_a_sweep():
        return site.shell(f"""
            from django.core import mail
            from django.test import override_settings
            from tests.reminders.phones import sweep
            mail.outbox = []
            with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
                sweep({game})
            print(len(mail.outbox))
        """)

    site.shell(f"""
        from tests.reminders.phones import take_turn
        MailChoice.objects.create(user=User.objects.get(username="BOB"), wanted=True)
        take_turn({game}, User.objects.get(username="ANA"))
    """)
    pages_are([False, True])
    assert mails_after_a_sweep() == "0"
    my_games.evaluate(HIDE)
    pages_are([True, True])
    assert mails_after_a_sweep() == "1"
