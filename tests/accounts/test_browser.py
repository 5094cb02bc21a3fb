import json
import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.accounts.steps import NEW_PASSWORD, app_code
from tests.support.programs import wait_until


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def choose_a_password(page, button):
    page.get_by_label("New password", exact=True).fill(NEW_PASSWORD)
    page.get_by_label("once more").fill(NEW_PASSWORD)
    assert fits(page)
    page.get_by_role("button", name=button).click()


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
    page.get_by_role("button", name="Use this address").click()
    expect(page.locator(".address")).to_contain_text("@example.com")
    expect(page.get_by_text("This site sends no email")).to_be_visible()
    assert fits(page)

    [saved] = site.mails(at_least=1)  # the first went with the mistyped address
    letter = saved.get_body().get_content()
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
    expect(page.get_by_role("heading", level=1)).to_have_text("Mămica")
    expect(page.locator("main")).to_contain_text("GRANDMA_WILHELMINA_W")
    assert fits(page)

    page.locator("summary", has_text="Your data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_bytes())["account"]["name"] == "Mămica"


def test_a_host_with_no_mail_becomes_admin_adds_gran_and_sets_up_a_second_factor(site, new_page):
    wait_until(lambda: "Ctrl+C" in site.log(), "the welcome")
    host = new_page(width=360)
    host.goto(re.search(r"http://\S+/first-admin/\S+", site.log())[0])
    host.get_by_label("Username").fill("ana")
    host.get_by_label("Your name").fill("Ana")
    choose_a_password(host, "Create your account")
    expect(host).to_have_url(f"{site.url}/admin/")

    host.goto("/admin/accounts/user/add/")
    host.get_by_label("Username").fill("gran")
    host.get_by_label("Name:", exact=True).fill("Gran")
    host.get_by_role("button", name="Add the member").click()
    host.context.grant_permissions(["clipboard-read"])
    host.get_by_role("button", name="Copy").click()
    assert fits(host)
    gran = new_page(width=360)
    gran.goto(host.evaluate("navigator.clipboard.readText()"))
    choose_a_password(gran, "Save my password")
    expect(gran).to_have_url(f"{site.url}/games/")

    host.goto("/accounts/2fa/")
    host.get_by_role("link", name="Set it up").click()
    host.get_by_label("Your password").fill(NEW_PASSWORD)
    host.get_by_role("button", name="Continue").click()
    key = host.locator("[data-secret]").text_content().replace(" ", "")
    host.get_by_label("Code", exact=True).fill(app_code(key))
    assert fits(host)
    host.get_by_role("button", name="Switch it on").click()
    expect(host.locator(".codes li")).to_have_count(10)


def test_a_browser_sends_an_address_as_typed_and_unsubscribes_only_on_the_button(site, new_page):
    page = new_page(width=360)
    page.goto("/accounts/password/reset/")
    page.get_by_label("Email address").fill("ana@straße.example")
    page.get_by_role("button", name="Save a link on the server").click()
    assert site.mails(at_least=1)[0]["To"] == "ana@xn--strae-oqa.example"

    choice = f"MailChoice.objects.create(user_id={site.make_user('BOB').id}, wanted=True)"
    token = site.shell(f"print({choice}.unsubscribe_token)")
    page.goto(reverse("unsubscribe", args=[token]), wait_until="networkidle")
    assert site.shell("print(MailChoice.objects.get().wanted)") == "True"
    page.get_by_role("button", name="Unsubscribe").click()
    expect(page.get_by_role("heading", name="Unsubscribed")).to_be_visible()
    assert site.shell("print(MailChoice.objects.get().wanted)") == "False"
