"""Finding the site's pages and forms by following its links, through the test client."""

import re
from itertools import takewhile
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import is_valid_path

from tests.support.visitor import Page


class Form(NamedTuple):
    """One way of asking for a page: a link with its query, or a form with one of its buttons."""

    method: str
    path: str
    fields: dict

    def send(self, client, **typed):
        return getattr(client, self.method)(self.path, self.fields | typed)


def parsed(response):
    return Page(SimpleNamespace(url=response.wsgi_request.get_full_path(), text=response.text))


def _selected(page, select):
    after = next(n for n, e in enumerate(page.elements, 1) if e is select)
    options = takewhile(lambda e: e["tag"] in ("option", "optgroup"), page.elements[after:])
    values = [option.get("value", "") for option in options if "selected" in option]
    return values if "multiple" in select else "".join(values)


def forms_on(page):
    for form in page.having("tag", "form"):
        controls = [e for e in page.having("name") if e["form"] and page.form_of(e) is form]
        buttons = [e for e in controls if e["tag"] == "button" or e.get("type") == "submit"]
        fields = {
            e["name"]: e.get("value") or ("on" if e.get("type") == "checkbox" else "")
            for e in controls
            if e not in buttons and (e.get("type") != "checkbox" or {"checked", "required"} & {*e})
        }
        fields |= {e["name"]: _selected(page, e) for e in controls if e["tag"] == "select"}
        fields.pop("csrfmiddlewaretoken", None)
        for button in [{}, *{button["name"]: button for button in buttons}.values()]:
            action = urljoin(page.url, button.get("formaction") or form.get("action") or "")
            pressed = {button["name"]: button.get("value", "")} if button else {}
            yield Form("post" if form.get("method") == "post" else "get", action, fields | pressed)


def crawl(client, *paths, within="/"):
    """Each page that links lead to, with its response. Of pages alike but for a number, one."""
    waiting, seen = list(paths), set()
    while waiting:
        address = urlsplit(waiting.pop(0))
        kind = address.path if address.geturl() in paths else re.sub(r"\d+", "0", address.path)
        if address.netloc not in ("", "testserver") or address.scheme not in ("", "http"):
            continue
        if kind in seen or not address.path.startswith(within) or not is_valid_path(address.path):
            continue
        seen.add(kind)
        link = Form("get", address.path, dict(parse_qsl(address.query)))
        response = link.send(client)
        if response.status_code == 302:
            waiting.append(urljoin(address.path, response["Location"]))
        elif response.status_code == 200 and "text/html" in response["Content-Type"]:
            yield link, response
            links = [e["href"] for e in parsed(response).having("href") if e["tag"] == "a"]
            waiting += [urljoin(address.path, href) for href in links]
