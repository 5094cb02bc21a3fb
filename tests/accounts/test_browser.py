import json
import re

from playwright.sync_api import expect

from tests.accounts.steps import NEW_PASSWORD


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_newcomer_on_a_phone_corrects_a_typo_and_gets_in(site, new_page):
    page = new_page(width=360)
    page.goto("/profile/")
    page.get_by_role("link", name="Create your account").click()
    page.get_by_label("Username").fill("grandma_wilhelmina_w")
    page.get_by_label("Your name").fill("Mămica")
    page.get_by_label("Email address").fill("wilhelmina.of.the.long.address@exmaple.com")
    page.get_by_role("checkbox").check()
    assert fits(page)
    page.get_by_role("button", name="Sign up").click()

    expect(page.locator(".address")).to_contain_text("@exmaple.com")
    page.get_by_text("Correct the address").click()
    page.get_by_label("Email address").fill("wilhelmina.of.the.long.address@example.com")
    page.get_by_role("button", name="Send to this address").click()
    expect(page.locator(".address")).to_contain_text("@example.com")
    expect(page.get_by_text("This site has no mail server")).to_be_visible()
    assert fits(page)

    letter = site.mails(at_least=2)[-1].get_body().get_content()
    page = new_page(width=360)  # a mail app opens links in a browser of its own
    page.goto(re.search(r"http://\S+", letter)[0])
    password = page.get_by_label("Password", exact=True)
    password.fill(re.search(r"Temporary password: (\S+)", letter)[1])
    page.get_by_role("button", name="Show").click()
    expect(password).to_have_attribute("type", "text")
    page.get_by_role("button", name="Log in").click()

    page.get_by_label("New password", exact=True).fill(NEW_PASSWORD)
    page.get_by_label("once more").fill(NEW_PASSWORD)
    assert fits(page)
    page.get_by_role("button", name="Save my password").dblclick()
    expect(page).to_have_url(f"{site.url}/profile/")
    expect(page.get_by_role("heading", level=1)).to_have_text("GRANDMA_WILHELMINA_W")
    assert fits(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_bytes())["account"]["name"] == "Mămica"
