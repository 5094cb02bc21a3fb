"""Payments on a real `yams serve`."""

from concurrent.futures import ThreadPoolExecutor

import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.credits.fake_paypal import Hold


def browse(user):
    session = requests.Session()
    session.cookies["sessionid"] = user.site.session_key(user)
    return session


def approved_order(site, session, paypal):
    session.get(f"{site.url}/credits/buy/")
    form = {"pack": 40, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    response = session.post(f"{site.url}/credits/buy/", form, allow_redirects=False)
    return paypal.orders[response.headers["Location"].rpartition("/")[2]].approve()


def post(site, delivery):
    url = f"{site.url}/credits/paypal/webhook/"
    return requests.post(url, delivery.body, headers=delivery.headers).status_code


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_player_buys_a_pack_in_a_browser(start_site, paypal, new_page):
    site = start_site(**paypal.environment)
    page = new_page(360, user=site.make_user("ann"))
    page.goto("/profile/")
    page.get_by_role("link", name="Buy Credit").click()
    page.get_by_role("button", name="Pay 3 USD").click()
    page.get_by_role("link", name="Cancel").click()
    page.get_by_role("link", name="Choose a pack").click()
    expect(page.get_by_role("heading", name="Buy credits")).to_be_visible()
    assert_usable(page)

    page.get_by_role("button", name="Pay 5 USD").click()
    expect(page.get_by_role("heading")).to_have_text("Pay 5.00 USD")
    page.get_by_role("link", name="Pay now").click()
    expect(page.get_by_text("credited with 40 credits")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="All your purchases").click()
    expect(page.locator("#purchases .tag")).to_have_text(["Credited", "Cancelled"])
    expect(page.locator("[data-credits]")).to_have_text("90")
    assert_usable(page)
    assert [mail["Subject"] for mail in site.mails(1)] == ["Your receipt for 40 Yams credits"]


def test_a_server_killed_between_capture_and_credit_credits_after_its_restart(start_site, paypal):
    site = start_site(**paypal.environment)
    session = browse(site.make_user("ann", credits=0))
    order = approved_order(site, session, paypal)
    reply = paypal.trouble("capture", Hold(after=True))
    with ThreadPoolExecutor() as pool:
        visit = pool.submit(session.get, order.return_url)
        assert reply.reached.wait(30)
        site.kill()
        visit.exception()
    assert order.capture_id
    assert (
        site.shell("print(LedgerEntry.objects.count(), Purchase.objects.get().state)")
        == "0 pending"
    )

    site.start()
    site.run("sweep_payments")
    site.mails(at_least=1)
    assert "data-credits>40<" in session.get(f"{site.url}/profile/").text
    assert len(paypal.called("capture")) == 1
    assert "adds up. Entries: 1." in site.run("check_ledger").stdout
