"""The table fits its screen, measured in Chromium, WebKit and Firefox."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.games import browsing
from tests.table.scenes import GUESTS, stage
from tests.way_in.steps import seat_round_one_device

PHONES = ({"width": 360, "height": 640}, {"width": 390, "height": 664})
ROLL = '[data-move="roll"]'

# What is wrong with the elements that `selector` finds, if the page is not scrolled.
FAULTS = """([selector, least]) => {
    scrollTo(0, 0);
    const found = [...document.querySelectorAll(selector)];
    const faults = found.flatMap((element) => {
        const { left, right, top, bottom, height } = element.getBoundingClientRect();
        const name = element.dataset.box ?? (element.id || element.outerHTML.slice(0, 60));
        const middle = (left + right) / 2;
        const covered = [top + 3, bottom - 3].some(
            (y) => !element.contains(document.elementFromPoint(middle, y)));
        const outside = top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
        if (outside) return `${name} is off screen`;
        if (height < least - 0.01) return `${name} is ${height} px high`;
        return covered ? `${name} is covered` : [];
    });
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
    return found.length ? faults : [`no ${selector}`];
}"""
SPILLING = """() => [...document.querySelectorAll(".sheet th a, #roll, #confirm")]
    .filter((e) => e.offsetWidth > 1)
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2)
    .map((e) => e.textContent)"""

TOTALS_UNDER_NAMES = """() => [...document.querySelectorAll(".player")].every((card) =>
    card.querySelector(".score").offsetTop > card.querySelector(".who").offsetTop + 8)"""


def faults(page, selector, least=0):
    return page.evaluate(FAULTS, [selector, least])


def move(page, selector):
    read = "Number(document.querySelector('#table').dataset.version)"
    before = page.evaluate(read)
    page.evaluate("selector => document.querySelector(selector).click()", selector)
    page.wait_for_function(f"before => {read} > before", arg=before)


def phone_faults(page):
    page.evaluate("document.fonts.ready.then(() => null)")
    found = []
    for phone in PHONES:
        page.set_viewport_size(phone)
        found += [
            (phone["width"], fault)
            for fault in faults(page, "[data-box]", 28)
            + faults(page, f"[data-slot], {ROLL}, #confirm", 44)
            + faults(page, "[data-total]")
            + page.evaluate(SPILLING)
        ]
    return found


def check_phones(site, page, owner, set_language, seat_counts):
    """Each table in its first turn, when most boxes are open and the prompts still show."""
    seat_round_one_device(page, GUESTS[:3])
    addresses = [stage(owner, *GUESTS[: seats - 1]) + "live/" for seats in seat_counts]
    assert page.evaluate(TOTALS_UNDER_NAMES)
    for address in (*addresses, "/demo/", "/lemon/"):
        for language in ("en", "fr", "ro"):
            set_language(language)
            page.goto(address)
            if language == "en":
                move(page, ROLL)
                move(page, '[data-box$="HV"], [data-box="five-kind"]')
            assert phone_faults(page) == [], (address, language)


def test_a_phone_shows_a_whole_turn_in_chromium(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(360, ana, reduced_motion="reduce")

    def set_language(language):
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])

    check_phones(site, page, ana, set_language, (2, 3, 5, 7))


def test_a_phone_shows_a_whole_turn(site, engine_page):
    ana = site.make_user("ANA")
    page = engine_page(user=ana, **PHONES[0])
    check_phones(site, page, ana, page.set_language, (4, 8))
    page.set_viewport_size(PHONES[0])
    page.evaluate("document.querySelector('[data-text-size=\"200\"]').click()")
    assert faults(page, f"[data-slot], {ROLL}, #confirm", 44) + page.evaluate(SPILLING) == []
    assert page.evaluate("getComputedStyle(document.querySelector('tbody tr')).display") == "flex"


def test_other_screens(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(user=ana, reduced_motion="reduce")
    dock = f"[data-slot], {ROLL}, #confirm"
    for seats, screens in ((8, [(1280, 720)]), (4, [(1024, 768), (1280, 720), (768, 1024)])):
        page.goto(stage(ana, *GUESTS[: seats - 1], turns=seats) + "live/")
        browsing.roll_and_choose(page)
        for width, height in screens:
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".sheet:visible")).to_have_count(seats)
            assert faults(page, f".sheet tbody td, [data-total], {dock}") == [], (seats, width)
            assert page.evaluate(SPILLING) == [], (seats, width)

    page.set_viewport_size({"width": 640, "height": 360})
    assert faults(page, dock) == []
    sheet = page.locator(".sheet:visible").bounding_box()
    assert sheet["x"] + sheet["width"] <= page.locator("#dice").bounding_box()["x"]

    for screen, text in (({"width": 320, "height": 480}, "100%"), (PHONES[0], "150%")):
        page.set_viewport_size(screen)
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        assert faults(page, dock) == [], text
        for box in (page.locator("[data-box]").last, page.locator("[data-box]").first):
            box.focus()
            assert browsing.is_topmost(box), text
            assert browsing.is_topmost(page.locator(ROLL)), text


def test_names_explain_themselves_and_the_ending_makes_a_picture(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")

    def is_accessible():
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    page.goto(stage(ana, *GUESTS[:2], turns=6) + "live/")
    browsing.roll_and_choose(page)
    is_accessible()
    page.get_by_role("link", name="Full House").click()
    explanation = page.get_by_role("dialog", name="Full House")
    expect(explanation.get_by_role("img")).to_have_accessible_name("5, 5, 5, 2, 2")
    expect(explanation).to_contain_text("19 + 20 = 39")
    is_accessible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Ordered").press("Enter")
    expect(page.get_by_role("dialog", name="Ordered")).to_contain_text("from the top down")
    page.get_by_role("button", name="Close").click()
    page.set_viewport_size({"width": 1280, "height": 720})
    is_accessible()

    page.set_viewport_size(PHONES[0])
    for seat in (1, 2):
        site.shell(f"""
            from tests.games.playing import play, resign
            play(Game.objects.get().pk, User.objects.get(), resign({seat}))
        """)
    expect(page.locator("#result h2")).to_have_text("You won!")
    expect(page.locator("#story")).to_contain_text("your choices cost")
    assert faults(page, "#result h2, #rematch button") == []
    is_accessible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a picture").click()
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert int.from_bytes(picture[16:20], "big") == 1080
