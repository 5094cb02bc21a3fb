"""Keyboards of other alphabets, names written from the right, and browsers that darken pages."""

import base64

from playwright.sync_api import expect

from tests.games.browsing import connected, pass_on, press, reach, roll
from tests.games.remote import create_game
from tests.table.scenes import stage
from tests.test_themes import contrast
from yams_site.themes import THEMES

# The colours at the middle of a picture and near its left edge: a pip of a 5, and its face.
PIP_AND_FACE = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const hex = (byte) => byte.toString(16).padStart(2, "0");
    const at = (x) => [...pen.getImageData(x * width, height / 2, 1, 1).data.slice(0, 3)];
    return [0.5, 0.25].map((x) => "#" + at(x).map(hex).join(""));
}"""
# Samsung's browser darkens a page even if it asks to be left alone.
IGNORE_THE_PAGES_WISH = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { color-scheme: light !important }");
    document.adoptedStyleSheets = [sheet];
}"""
# Where each of these pieces of text begins on the screen.
LEFT_EDGES = """(line, pieces) => {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    const edges = [];
    while (texts.nextNode()) {
        for (const found of texts.currentNode.data.matchAll(new RegExp(pieces, "g"))) {
            const range = new Range();
            range.setStart(texts.currentNode, found.index);
            range.setEnd(texts.currentNode, found.index + found[0].length);
            edges.push(range.getBoundingClientRect().left);
        }
    }
    return edges;
}"""


def test_pips_show_when_the_browser_darkens_the_page(site, new_page):
    page = new_page(360, device_scale_factor=2, reduced_motion="reduce")
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for theme in THEMES:
        page.context.add_cookies([{"name": "theme", "value": theme, "url": site.url}])
        page.goto("/demo/")
        if theme == "light":
            roll(page)
        page.evaluate("document.querySelector('#dice .die').className = 'die f5'")
        page.evaluate(IGNORE_THE_PAGES_WISH)
        for die in "#dice .die", ".sheet .die.f5":
            png = base64.b64encode(page.locator(die).first.screenshot()).decode()
            assert contrast(*page.evaluate(PIP_AND_FACE, png)) >= 3, (theme, die)


def test_any_keyboard_rolls_and_its_arrows_reach_every_open_box(site, new_page):
    page = new_page()
    page.goto("/demo/")
    keyboard = page.context.new_cdp_session(page)
    turns = {"к": "ordered:N1", "ρ": "any:N2", "ר": "first:N2"}
    for turn, (letter, box) in enumerate(turns.items()):
        key = {"type": "keyDown", "key": letter, "code": "KeyR"}
        keyboard.send("Input.dispatchKeyEvent", key)
        reach(page, 3 * turn + 1)
        press(page, f'[data-box="{box}"]'), pass_on(page)
    keyboard.send("Input.dispatchKeyEvent", key | {"key": "ق"})
    reach(page, 10)

    focused = "document.activeElement.dataset.box"
    page.keyboard.press("s")
    reached = [page.evaluate(focused)]
    for box in reached:
        for arrow in "Up", "Down", "Left", "Right":
            page.focus(f'[data-box="{box}"]')
            page.keyboard.press(f"Arrow{arrow}")
            reached += {page.evaluate(focused)} - set(reached)
    assert "ordered:N2" in reached
    assert len(reached) == page.locator("[data-box]:enabled").count()


def test_each_score_stands_beside_its_name_whichever_way_that_is_written(site, new_page):
    game = create_game(site, site.make_user("ANA"), "נועה", "سمير", kind="quick", together=1)
    site.shell(f"""
        from tests.reminders.phones import take_turn
        for seat in range(3):
            take_turn({game}, User.objects.get(username="ANA"), seat)
    """)
    page = new_page(user="ANA")
    page.goto(f"/games/{game}/live/")
    line = page.locator("#status > span")
    expect(line).to_contain_text("سمير")
    line.evaluate("line => Object.assign(line.style, { whiteSpace: 'nowrap', display: 'block' })")
    edges = line.evaluate(LEFT_EDGES, r"נועה|سمير|\d+")
    assert len(edges) >= 4
    assert edges == sorted(edges)


def test_alike_names_keep_what_tells_them_apart_wherever_room_is_short(site, new_page):
    names = ["Alexandra-Maria Popa", "Alexandra-Maria Popu", "Zoë", "Pip", "Mei", "Li", "Di"]
    address = stage(site.make_user("ANA"), *names, kind="quick", turns=3)
    page = new_page(360, user="ANA")

    def assert_told_apart(place):
        for name in names[:2]:
            shown = page.locator(place).locator(".name", has_text=name).first
            shown.scroll_into_view_if_needed()
            expect(shown.locator("span").last).to_have_text(name[-1])
            expect(shown.locator("span").last).to_be_in_viewport(ratio=0.9)

    page.goto("/games/")
    assert_told_apart(".game-card")
    page.goto(f"{address}live/")
    connected(page)
    assert_told_apart("#players")
    page.click("#tv button")
    code = page.inner_text("[data-tv-code]")
    page.goto("/pad/")
    page.check("[name=game][value=quick]")
    page.locator("[name=players]").first.fill(", ".join(names))
    page.click("main form .primary")
    assert_told_apart("#grid")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"/TV/{code}")
    assert_told_apart("#standings")
