"""Playing in a browser, through the table's stable attributes."""

from playwright.sync_api import expect


def version(page):
    return int(page.locator("[data-version]").get_attribute("data-version"))


def reach(page, wanted):
    page.wait_for_selector(f'[data-version="{wanted}"]')


def connected(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "connected")


def press(page, selector):
    """Clicks a control, and waits for the move that it makes."""
    before = version(page)
    # With a click elsewhere in between, two quick presses are no double tap.
    page.evaluate("document.body.click()")
    page.locator(f"{selector}:enabled").first.click()
    page.wait_for_function(
        "before => Number(document.querySelector('#table').dataset.version) > before", arg=before
    )


def roll(page):
    press(page, '[data-move="roll"]')


def roll_and_choose(page):
    roll(page)
    press(page, '[data-move="choose"]')


def pass_on(page):
    press(page, '[data-move="pass"]')


def faces(page):
    return page.locator("[data-slot]").evaluate_all("dice => dice.map(die => +die.dataset.face)")


def totals(page):
    return [int(text) for text in page.locator("[data-total]").all_text_contents()]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def is_topmost(locator):
    """Whether the element's middle and corners are on screen with nothing over them."""
    return locator.evaluate("""element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const points = [[(left + right) / 2, (top + bottom) / 2], [left + 5, top + 5],
                        [right - 5, top + 5], [left + 5, bottom - 5], [right - 5, bottom - 5]];
        return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    }""")
