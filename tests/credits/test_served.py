"""Payments on a real `yams serve`."""

from concurrent.futures import ThreadPoolExecutor

import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.credits.fake_paypal import Hold
from tests.games.playing import ROLL
from tests.games.remote import Socket, create_game


def browse(user):
    session = requests.Session()
    session.cookies["sessionid"] = user.site.session_key(user)
    return session


def new_order(site, session, paypal):
    session.get(f"{site.url}/credits/buy/")
    form = {"pack": 40, "csrfmiddlewaretoken": session.cookies["yams_csrf"]}
    response = session.post(f"{site.url}/credits/buy/", form, allow_redirects=False)
    return paypal.orders[response.headers["Location"].rpartition("/")[2]]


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


def test_a_server_killed_between_capture_and_credit_credits_by_its_own_sweep(start_site, paypal):
    site = start_site(**paypal.environment)
    session = browse(site.make_user("ann", credits=0))
    reply = paypal.trouble("capture", Hold(after=True), times=99)
    order = new_order(site, session, paypal).approve()
    # One look at the order is answered, so that the server's own sweep cannot credit it early.
    paypal.trouble("get", None)
    paypal.trouble("get", 500, times=99)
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

    paypal.recover()
    site.start()
    site.mails(at_least=1)
    assert "data-credits>40<" in session.get(f"{site.url}/profile/").text
    assert "adds up. Entries: 1." in site.run("check_ledger").stdout


def test_live_games_go_on_while_paypal_hangs(start_site, paypal, postgres_url):
    site = start_site(**paypal.environment, DATABASE_URL=postgres_url)
    ann, bob = site.make_user("ann"), site.make_user("bob")
    game = create_game(site, ann, bob)
    mover, watcher = (Socket.at_table(site, game, user) for user in (ann, bob))
    session = browse(bob)
    order = new_order(site, session, paypal)

    # More waiting requests than the database's pool has connections.
    webhooks, returns = 5, 20
    verifying = [paypal.trouble("verify", Hold()) for _ in range(webhooks)]
    fetching = [paypal.trouble("get", Hold()) for _ in range(returns)]
    paypal.trouble("get", Hold(), times=99)
    event = order.approve().approved_event()
    with ThreadPoolExecutor(webhooks + returns) as pool:
        posts = [pool.submit(post, site, event) for _ in range(webhooks)]
        visits = [
            pool.submit(requests.get, order.return_url, cookies=session.cookies)
            for _ in range(returns)
        ]
        assert all(hold.reached.wait(30) for hold in verifying + fetching)
        assert mover.move(ROLL)["type"] == "done"
        watcher.reach(1)
        assert "data-credits>50<" in session.get(f"{site.url}/profile/").text
        assert not any(request.done() for request in posts + visits)
        paypal.recover()
    assert {request.result() for request in posts} == {200}
    assert all("data-credits>90<" in visit.result().text for visit in visits)
    assert len(site.mails(1)) == 1
    assert "adds up" in site.run("check_ledger").stdout
    mover.close()
    watcher.close()
