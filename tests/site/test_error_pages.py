import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.test import Client
from django.urls import path
from django.utils.translation import gettext_lazy

from accounts.models import User
from yams_site import urls
from yams_site.urls import handler400, handler403, handler404, handler500  # noqa: F401

pytestmark = pytest.mark.urls(__name__)


def raising(error):
    def view(request):
        raise error

    return view


urlpatterns = [
    path("gone/", raising(Http404(gettext_lazy("This <game> was deleted.")))),
    path("lookup/", lambda request: get_object_or_404(User, pk=0)),
    path("refused/", raising(PermissionDenied("Only the owner may."))),
    path("silent/", raising(PermissionDenied())),
    path("bad/", raising(BadRequest("internal detail"))),
    path("broken/", raising(KeyError("internal detail"))),
    *urls.urlpatterns,
]


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/nowhere/", 404, "This page does not exist"),
        ("/lookup/", 404, "This page does not exist"),
        ("/gone/", 404, "This &lt;game&gt; was deleted."),
        ("/refused/", 403, "Only the owner may."),
        ("/silent/", 403, "You do not have permission"),
        ("/bad/", 400, "could not read"),
        ("/broken/", 500, "went wrong on our side"),
    ],
)
def test_an_error_page_explains_itself_in_the_visitors_theme(db, address, status, words):
    client = Client(raise_request_exception=False)
    client.cookies["theme"] = "ocean"
    response = client.get(address)
    assert response.status_code == status
    assert words in response.text
    assert "css/site-ocean.css" in response.text
    assert "internal detail" not in response.text


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://testserver/games/", "http://testserver/games/"), ("https://example.com/", "/")],
)
def test_an_expired_form_leads_back_to_its_page_on_this_site(db, referer, back):
    response = Client(enforce_csrf_checks=True).post("/theme/", headers={"Referer": referer})
    assert response.status_code == 403
    assert f'href="{back}">Open the page again' in response.text


def test_the_error_pages_are_accessible_on_a_phone(start_site, new_page):
    site = start_site(YAMS_SITE_URL="http://yams.test")
    page = new_page(width=360)
    for address, status in [(f"http://yams.test:{site.port}/nowhere/", 404), (site.url, 400)]:
        assert page.goto(address).status == status
        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_wrong_host_is_told_which_setting_to_look_at(db, client, settings):
    settings.ALLOWED_HOSTS = ["dice.example.com"]
    response = client.get("/")
    assert response.status_code == 400
    assert "YAMS_SITE_URL" in response.text
    assert client.get("/healthz").status_code == 200
