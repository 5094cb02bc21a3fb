"""The chat on a phone: unread lines, reactions, and a network that is down."""

import re

from playwright.sync_api import expect

from tests.games.browsing import connected
from tests.games.remote import Socket, create_game


def test_a_line_is_unread_until_seen_and_a_reaction_floats(site, new_page):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    his = Socket.at_table(site, game, bob)
    his.say("Before you came"), his.say("And again")
    page = new_page(360, ana)
    page.goto(f"/games/{game}/live/")
    connected(page)
    expect(page.locator("#chat-unread b")).to_have_text("2")
    page.click("#chat-toggle")
    expect(page.locator("#chat-unread")).to_be_hidden()

    button = page.locator("#chat [data-reaction]").first
    reaction = button.get_attribute("data-reaction")
    button.click()
    expect(page.locator(".floating")).to_have_text(reaction)
    expect(page.locator("#chat")).to_be_hidden()
    his.until("chat", where=lambda news: reaction in news["html"])
    page.reload()
    connected(page)
    his.say(reaction)
    expect(page.locator(".floating")).to_have_text(f"{reaction}Bob")
    expect(page.locator("#chat-unread")).to_be_hidden()


def test_a_line_sent_with_the_network_down_waits_and_arrives_once(site, new_page):
    ana = site.make_user("ANA")
    game = create_game(site, ana, site.make_user("BOB"))
    page = new_page(user=ana)
    passing = set()

    def attach(route):
        server = route.connect_to_server()
        route.on_message(lambda text: "lines" in passing and server.send(text))
        server.on_message(
            lambda text: ('"done"' not in text or "answers" in passing) and route.send(text)
        )

    page.route_web_socket(re.compile("/ws/"), attach)
    page.goto(f"/games/{game}/live/")
    connected(page)
    page.context.set_offline(True)
    for text in ("One", "<i>Two</i>"):
        page.fill('[name="message"]', text)
        page.keyboard.press("Enter")
    waiting = page.locator(".chat-line.waiting bdi")
    expect(waiting).to_have_text(["One", "<i>Two</i>"])
    page.context.set_offline(False)
    page.reload()
    expect(waiting).to_have_text(["One", "<i>Two</i>"])

    # The server gets the first line, but its answer is lost, so the page sends it again.
    passing.add("lines")
    page.reload()
    expect(page.locator(".chat-line:not(.waiting) bdi")).to_have_text(["One"])
    passing.add("answers")
    page.reload()
    expect(waiting).to_have_count(0)
    expect(page.locator(".chat-line bdi")).to_have_text(["One", "<i>Two</i>"])
