"""The new-game form, without scripts and in a browser."""

from playwright.sync_api import expect

from tests.games.playing import load
from tests.sheets.steps import Tab, latest_game

PLAY = 'id="play"'


class Form(Tab):
    def choose(self, company=None, **typed):
        return self.press('name="preview"', typed | ({"with": company} if company else {}))

    def add(self, names):
        return self.press('name="seat_typed"', {"players": names})

    def edit(self, button, value, **typed):
        return self.press(f'name="{button}" value="{value}"', typed)

    def play(self, **typed):
        """The table that Play leads to."""
        assert self.press(PLAY, typed).response.redirect_chain, self.words
        return load(latest_game().pk)

    def chosen(self, name):
        ticked = (e for e in self.page.having("name", name) if "checked" in e)
        return next((e.get("value", "on") for e in ticked), None)

    @property
    def listed(self):
        return [e["value"] for e in self.page.having("name", "seated")]


def choose_company(page, company):
    page.check(f'[name="with"][value="{company}"]')
    expect(page.locator("[name=drawn_for]")).to_have_value(company)


def invite(page):
    choose_company(page, "phones")
    page.get_by_text("Invite someone who is far away").click()


def press_play(page):
    page.click("#play")


def seat_round_one_device(page, names):
    """Starts Lemon Dice in any browser, with scripts or without. A user is seated too."""
    page.goto("/lemon/new/?with=here")
    page.fill("#players", ", ".join(names))
    press_play(page)
    page.wait_for_selector("#table")
