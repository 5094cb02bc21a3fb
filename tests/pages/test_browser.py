"""The pages round the tables, on a phone."""

from django.conf import settings
from playwright.sync_api import expect

from games.table.catalogue import LISTINGS
from tests.games.browsing import scrolls_sideways
from tests.games.remote import create_game, finish_yams
from tests.support.programs import free_port

PHONE = {"width": 360, "height": 640}
# A word is broken if its letters lie on two lines. Hashes and addresses have to be.
BROKEN_WORDS = r"""() => {
    document.querySelectorAll("details").forEach(fold => (fold.open = true));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("code, .visually-hidden")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const tops = [...range.getClientRects()].map(piece => piece.top);
            if (Math.max(...tops) - Math.min(...tops) > 4) broken.push(word);
        }
    }
    return broken;
}"""


def test_no_word_is_broken_in_any_language(site, new_page):
    ana, bob = site.make_user("ANA"), site.make_user("BOB", name="Alexandra Popescu")
    waiting = create_game(site, ana, "@open", "@bot:strong")
    over = create_game(site, ana, bob, kind="quick")
    finish_yams(site, over, ana, bob)
    paths = ["/", "/games/", "/profile/", "/terms/", "/privacy/", f"/games/{waiting}/"]
    paths += [f"/games/{over}/{page}" for page in ("", "live/", "review/", "replay/", "check/")]
    paths += [path for each in LISTINGS for path in (each.rules_url, each.casual_url) if path]
    faults = {}
    for language, _ in settings.LANGUAGES:
        page = new_page(user=ana, viewport=PHONE, locale=language, reduced_motion="reduce")
        for path in paths:
            page.goto(path)
            page.evaluate("document.fonts.ready")
            if found := page.evaluate(BROKEN_WORDS) or scrolls_sideways(page):
                faults[language, path] = found
    assert faults == {}
    page.evaluate("document.querySelector('h1').style.width = '1em'")
    assert page.evaluate(BROKEN_WORDS)


def test_an_action_keeps_its_result_in_view(start_site, new_page):
    site = start_site(EMAIL_URL=f"smtp://127.0.0.1:{free_port()}")  # or game mails are not offered
    ana = site.make_user("ANA")
    page = new_page(user=ana, viewport=PHONE, service_workers="block")
    page.goto(f"/games/{create_game(site, ana, 'Gran', '@open')}/")
    page.get_by_role("button", name="Make a link").click()
    expect(page.locator('[data-link="watch"]')).to_be_in_viewport()

    page.goto("/profile/")
    assert page.evaluate("document.querySelector('main').offsetHeight") < 1000
    page.get_by_text("Game mails", exact=True).click()
    page.get_by_role("button", name="Switch game mails on").click()
    expect(page.get_by_text("Game mails are on")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Switch game mails off")).to_be_in_viewport()
