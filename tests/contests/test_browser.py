from playwright.sync_api import expect

from tests.games.browsing import connected, is_topmost, pass_on, roll_and_choose, scrolls_sideways


def play_turns(page, turns):
    for _ in range(turns):
        roll_and_choose(page), pass_on(page)


def test_two_phones_without_accounts_make_a_challenge_take_it_and_challenge_back(site, new_page):
    ana, bob = (
        new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce") for _ in "ab"
    )
    ana.goto("/junior/")
    token = ana.locator("[name=csrfmiddlewaretoken]").first.input_value()
    ana.request.post("/junior/", form={"csrfmiddlewaretoken": token, "bots": "0"})
    ana.reload()
    play_turns(ana, 6)
    ana.get_by_role("button", name="Challenge a friend").click()
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Make a link").click()

    bob.goto(ana.locator("[data-link=challenge]").input_value())
    bob.get_by_label("Your name").fill("Bob")
    bob.get_by_role("button", name="Take the challenge").click()
    connected(bob)
    for turn in range(1, 6):
        play_turns(bob, 1)
        expect(bob.locator("#rival")).to_contain_text(f"Turn {turn}, Ana")
    assert is_topmost(bob.locator("#rival"))
    assert is_topmost(bob.locator('[data-move="roll"]'))
    play_turns(bob, 1)
    expect(bob.locator("#duel")).to_contain_text("You and Ana are level.")
    assert not scrolls_sideways(bob)
    bob.get_by_role("button", name="Challenge back").click()
    expect(bob.locator("#rival")).to_contain_text("New dice")

    ana.goto("/")
    ana.get_by_role("link", name="See the results").click()
    expect(ana.locator(".takers")).to_contain_text("Bob")
