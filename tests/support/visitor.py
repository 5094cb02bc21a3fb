"""A visitor without a browser: cookies, and forms sent as a page offers them."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import requests


class Page(HTMLParser):
    """`elements` holds the attributes of each element, with its `tag` and its `form`."""

    def __init__(self, response):
        super().__init__()
        self.url, self.text = response.url, response.text
        self.elements, self._form = [], None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        element = {"tag": tag, "form": self._form, **dict(attributes)}
        if tag == "form":
            self._form = element
        self.elements.append(element)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def having(self, attribute, value=None):
        return [e for e in self.elements if attribute in e and value in (None, e[attribute])]

    def form_of(self, control):
        if isinstance(control["form"], str):
            return self.having("id", control["form"])[0]
        return control["form"]


class Visitor(requests.Session):
    def __init__(self, url, verify=True):
        super().__init__()
        self.url, self.verify, self.trust_env = url, verify, False

    def request(self, method, url, **options):
        return super().request(method, urljoin(self.url, url), **{"timeout": 60} | options)

    def open(self, path):
        response = self.get(path)
        response.raise_for_status()
        return Page(response)

    def submit(self, page, control, **typed):
        """Sends the form that holds `control`, as a click on it or Enter in it would."""
        form = page.form_of(control)
        fields = {
            e["name"]: e.get("value", "")
            for e in page.having("type", "hidden")
            if page.form_of(e) is form
        }
        if "name" in control:
            fields[control["name"]] = control.get("value", "")
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(page.url))
        response = self.post(
            urljoin(page.url, control.get("formaction") or form.get("action", "")),
            data=fields | typed,
            headers={"Origin": origin, "Referer": page.url},
        )
        response.raise_for_status()
        return Page(response)

    def move(self, page, kind):
        """Clicks the first enabled control of this kind."""
        return self.submit(
            page, next(e for e in page.having("data-move", kind) if "disabled" not in e)
        )

    def sign_up(self, username):
        page = self.open("/accounts/signup/")
        return self.submit(
            page,
            page.having("name", "username")[0],
            username=username,
            name=username.title(),
            email=f"{username.lower()}@example.com",
            terms="on",
        )

    def log_in(self, username, password):
        page = self.open("/accounts/login/?next=/profile/")
        return self.submit(page, page.having("name", "login")[0], login=username, password=password)
