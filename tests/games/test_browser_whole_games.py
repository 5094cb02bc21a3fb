"""Whole games in a real browser."""

import re

from playwright.sync_api import expect

from tests.games.browsing import (
    connected,
    faces,
    is_topmost,
    pass_on,
    press,
    reach,
    roll,
    roll_and_choose,
    scrolls_sideways,
    totals,
    version,
)
from tests.games.remote import create_game, finish_yams
from tests.way_in.steps import invite, press_play

TURNS = 39


def sign_up(site, page, username):
    """From the sign-up form to having chosen a password."""
    address = f"{username}@example.com"
    page.fill("[name=username]", username)
    page.fill("[name=name]", username.title())
    page.fill("[name=email]", address)
    page.check("[name=terms]")
    page.press("[name=email]", "Enter")
    expect(page.locator("main")).to_contain_text(address)
    (mail,) = [mail for mail in site.mails(at_least=1) if mail["To"] == address]
    text = mail.get_body().get_content()
    page.goto(re.search(r"http\S+/accounts/login/\S*", text)[0])
    page.fill("[name=login]", username)
    page.fill("[name=password]", re.search(r"Temporary password: (\S+)", text)[1])
    page.press("[name=password]", "Enter")
    page.fill("[name=password1]", "five dice on green felt")
    if page.locator("[name=password2]").count():
        page.fill("[name=password2]", "five dice on green felt")
    page.press("[name=password1]", "Enter")
    page.wait_for_url(re.compile("/games/"))


def move_only_at_the_ends(page, turn):
    """Painting the dice as they tumble is a third of a turn's cost."""
    if motion := {4: "reduce", TURNS - 2: "no-preference"}.get(turn):
        page.emulate_media(reduced_motion=motion)


def say(page, text):
    page.fill("[name=message]", text)
    page.press("[name=message]", "Enter")


def test_two_new_users_sign_up_and_play_a_live_game_to_its_end(site, new_page):
    ana, bob = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    for page, name in ((ana, "ana_7"), (bob, "bob")):
        page.goto("/accounts/signup/")
        sign_up(site, page, name)
    ana.check("[name=game][value=yams]")
    invite(ana)
    ana.fill("[name=players]", "BOB")
    ana.get_by_text("More options").click()
    ana.get_by_label("In turns").check()
    ana.select_option("[name=first]", "listed")
    ana.get_by_label("Automatic turns").uncheck()
    expect(ana.locator("#price")).to_contain_text("Cost: 2 credits")
    ana.dblclick("#play")
    # Bob's list has not been reloaded.
    expect(bob.locator("#games")).to_contain_text("New invitation")
    bob.get_by_role("link", name="1", exact=True).click()
    connected(ana), connected(bob)

    for turn in range(2 * TURNS):
        player, other = (ana, bob) if turn % 2 == 0 else (bob, ana)
        reach(player, 3 * turn)
        roll_and_choose(player)
        reach(other, 3 * turn + 2)
        if turn % 20 < 2:
            assert faces(other) == faces(player)
            say(player, f"Turn {turn} 🎲")
            expect(other.locator("#chat-log")).to_contain_text(f"Turn {turn} 🎲")
        pass_on(ana)

    reach(bob, 6 * TURNS)
    assert totals(ana) == totals(bob)
    expect(bob.locator(".ranking li")).to_have_count(2)
    record = bob.request.get("/games/1/record.json").text()
    (site.data_dir / "record.json").write_text(record)
    assert f'"totals": {totals(ana)}' in site.run("replay", site.data_dir / "record.json").stdout
    bob.reload()
    expect(bob.locator(".chat-line")).to_have_count(8)
    ana.goto("/games/")
    expect(ana.locator("#games .game-card")).to_have_text([re.compile("CLOSED")])
    ana.get_by_role("link", name="ANA_7", exact=True).click()
    expect(ana.locator("[data-credits]")).to_have_text("48")


def test_the_demo_is_played_to_its_end_on_a_phone_on_a_home_network(site, new_page):
    page = new_page(360, base_url=f"http://kitchen.test:{site.port}", has_touch=True)
    page.goto("/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="PLAY DEMO GAME").click()
    roll(page)
    press(page, '[data-slot="2"]')
    thrown = faces(page)
    page.reload()
    assert faces(page) == thrown
    for turn in range(TURNS):
        move_only_at_the_ends(page, turn)
        roll_and_choose(page)
        assert is_topmost(page.locator('[data-box][aria-pressed="true"]'))
        assert page.locator("#confirm").bounding_box()["y"] < page.viewport_size["height"] - 44
        pass_on(page)
    expect(page.locator("#result h2")).to_have_text(f"Your score: {totals(page)[0]}")
    expect(page.get_by_role("link", name="Sign up for free")).to_be_in_viewport()
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Play again").click()
    reach(page, 0)


def test_a_whole_game_by_keyboard(site, new_page):
    page = new_page()
    page.goto("/demo/")

    def key(name):
        before = version(page)
        page.keyboard.press(name)
        reach(page, before + 1)

    def focused(attribute):
        return page.evaluate(f"document.activeElement.getAttribute({attribute!r})")

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Roll")
    page.keyboard.press("Escape")
    key("r"), key("1"), key("5")
    expect(page.locator('[data-slot][aria-pressed="true"]')).to_have_count(2)
    for name in ("s", "ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(name)
    assert focused("data-box") == "first:N2"
    key("r")
    assert focused("data-box") == "first:N2"
    key("Enter"), key("c")
    for turn in range(1, TURNS):
        move_only_at_the_ends(page, turn)
        assert focused("data-move") == "roll"
        key("Enter")
        page.keyboard.press("s")
        key("Enter"), key("c")
    assert focused("id") == "result"


def test_a_join_link_survives_signing_up(site, new_page):
    ana = site.make_user("ANA")
    owner, friend = new_page(user=ana), new_page(360)
    owner.goto("/games/")
    invite(owner)
    owner.get_by_role("button", name="Someone by a link").click()
    press_play(owner)
    friend.goto(owner.locator('[data-link="join"]').input_value())
    friend.get_by_role("link", name="Sign up for free").click()
    sign_up(site, friend, "gran")
    friend.get_by_role("button", name="Take a seat").click()
    expect(owner.locator("#about .seats")).to_contain_text("Gran")
    owner.get_by_role("link", name="Play live").click()
    roll(owner)
    reach(friend, 1)


def test_a_rematch_is_offered_to_the_others_at_the_table(site, new_page):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    finish_yams(site, game, ana, bob)
    hers, his = new_page(user=ana), new_page(360, user=bob)
    for page in (hers, his):
        page.goto(f"/games/{game}/live/")
        connected(page)
    his.get_by_role("button", name="Rematch for 2 credits").click()
    hers.get_by_role("link", name="A rematch is waiting").click()
    for page in (hers, his):
        expect(page).to_have_url(re.compile(f"/games/{game + 1}/live/"))
        expect(page.locator("#players bdi")).to_have_text(["Bob", "Ana"])
