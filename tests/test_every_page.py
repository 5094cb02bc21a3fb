"""Every page passes axe in every theme, fits a phone, and has targets that a finger can hit."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.games.browsing import pass_on, roll, roll_and_choose, scrolls_sideways
from tests.games.remote import create_game, finish_yams
from tests.way_in.steps import choose_company
from yams_site.themes import THEMES

# Links inside a sentence are exempt from a least size, and a checkbox is hit through its label.
# Boxes are lower than other targets, so that a whole sheet fits a phone.
SMALL_TARGETS = """() =>
    [...document.querySelectorAll("button, .button, input, select, summary, nav a")]
    .map(control => control.closest("label") ?? control)
    .filter(control => control.checkVisibility() && !control.matches(".skip, :disabled"))
    .filter(control => !control.matches("[aria-hidden=true]"))
    .filter(control =>
        Math.min(control.offsetWidth, control.offsetHeight) < (control.dataset.box ? 28 : 43))
    .map(control => control.outerHTML.slice(0, 150))"""
RUN_AXE = """async ([themes]) => {
    const found = [];
    const sheet = new CSSStyleSheet();
    document.adoptedStyleSheets = [sheet];
    for (const [index, [theme, css]] of Object.entries(themes).entries()) {
        sheet.replaceSync(css + "* { transition: none !important }");
        // A theme changes nothing but colours.
        const rules = index ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
        const result = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
        for (const { id, nodes } of result.violations) {
            found.push(`${theme}: ${id}: ${nodes[0].html.slice(0, 150)}`);
        }
    }
    return found;
}"""


@pytest.fixture
def inspect(settings):
    folder = settings.ASSETS_DIR / "static" / "css" / "themes"
    themes = {theme: (folder / f"{theme}.css").read_text() for theme in THEMES}
    faults = []

    def inspect(page, *paths):
        for path in paths or [None]:
            if path:
                page.goto(path)
            page.wait_for_load_state()
            page.evaluate(AXE_SCRIPT)
            found = page.evaluate(RUN_AXE, [themes])
            if page.viewport_size["width"] < 600:
                found += [f"too small: {control}" for control in page.evaluate(SMALL_TARGETS)]
            if scrolls_sideways(page):
                found.append("scrolls sideways")
            faults.extend(f"{page.url}: {fault}" for fault in found)

    yield inspect
    assert not faults, "\n".join(faults)


@pytest.fixture
def phone(new_page, site):
    return lambda user=None: new_page(360, user=user, reduced_motion="reduce")


def test_the_advice_board(phone, inspect):
    tried = "game=yams&dice=44421&roll=2&first=01&keep=34"
    queries = (tried, "game=french&any:N1=7", "game=bones&dice=152&stake=40&mine=930&keep=0")
    inspect(phone(), *(f"/advice/?{query}" for query in queries))


def test_pages_without_an_account(phone, inspect):
    page = phone()
    inspect(page, "/", "/terms/", "/privacy/", "/offline/", "/no-such-page/")
    inspect(page, "/accounts/signup/", "/accounts/login/", "/accounts/password/reset/")
    page.goto("/accounts/signup/")
    page.evaluate("document.querySelector('main form').noValidate = true")
    page.click("main form .primary")
    page.wait_for_selector(".errorlist")
    inspect(page)
    for name, value in (("username", "gran"), ("name", "Gran"), ("email", "gran@example.com")):
        page.fill(f"[name={name}]", value)
    page.check("[name=terms]")
    page.click("main form .primary")
    page.wait_for_url("**/confirm-email/**")
    inspect(page)


def test_games_without_an_account(phone, inspect):
    page = phone()
    page.goto("/demo/")
    roll_and_choose(page), pass_on(page), roll_and_choose(page)
    inspect(page)
    page.click("#hint")
    page.wait_for_selector("#advice:not([hidden])")
    inspect(page)
    page.keyboard.press("?")
    inspect(page)
    for path in ("/lemon/", "/lemon/daily/", "/bones/"):
        inspect(page, path)
        page.locator("main form .primary").first.click()
        roll(page)
        inspect(page)


def test_pages_of_an_account(site, phone, inspect):
    ana = site.make_user("WWWWWWWWWWWWWWWWWWWW", credits=3)
    create_game(site, ana, site.make_user("BOB"))
    page = phone(ana)
    inspect(page, "/", "/games/", "/profile/")
    page.evaluate("document.querySelectorAll('details').forEach(fold => (fold.open = true))")
    inspect(page)
    page.goto("/games/")
    choose_company(page, "here")
    page.get_by_text("More options").click()
    page.fill("#players", "bob, NOBODY, @open, @bot:easy")
    page.press("#players", "Enter")
    page.wait_for_selector(".errorlist")
    inspect(page)
    inspect(page, "/profile/name/", "/profile/delete/", "/credits/buy/")
    inspect(page, "/accounts/email/", "/accounts/password/change/", "/accounts/logout/")


def test_pages_of_a_game(site, new_page, phone, inspect):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    waiting = create_game(site, ana, "@open", "@bot:easy", kind="yams")
    playing, over = create_game(site, ana, bob, "Zoë"), create_game(site, ana, bob)
    finish_yams(site, playing, ana, turns=4), finish_yams(site, over, ana, bob)
    page, wide = phone(ana), new_page(user=bob, reduced_motion="reduce")
    inspect(page, f"/games/{waiting}/")
    inspect(phone(), page.locator('[data-link="join"]').input_value())
    inspect(page, f"/games/{waiting}/live/")
    wide.goto(f"/games/{playing}/live/")
    roll_and_choose(wide)
    wide.fill("[name=message]", "Hello")
    wide.press("[name=message]", "Enter")
    wide.wait_for_selector(".chat-line")
    inspect(wide)
    inspect(page, *(f"/games/{playing}/{path}" for path in ("chat/", "chat/1/report/", "live/")))
    page.click("#chat-toggle")
    inspect(page)
    page.click("#chat-close")
    page.locator('[data-move="resign"]').first.click()
    page.wait_for_selector("[name=confirmed]")
    inspect(page)
    inspect(page, *(f"/games/{over}/{path}" for path in ("local/", "replay/", "review/", "check/")))
    inspect(page, f"/games/{over}/", "/games/")
