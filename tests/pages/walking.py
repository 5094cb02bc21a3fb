"""Following links and pressing buttons as a browser would, without one."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from django.test import Client

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def browser_of(user=None):
    client = Client(headers=BROWSER)
    if user:
        client.force_login(user)
    return client


def address_of(response):
    return response.wsgi_request.get_full_path()


class Exits(HTMLParser):
    """Where a page's links lead, and where its buttons post."""

    def __init__(self, response):
        super().__init__()
        self.here = address_of(response)
        self.links, self.actions = [], []
        if response["Content-Type"].startswith("text/html"):
            self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "a" and "href" in found:
            self._note(self.links, found["href"])
        elif found.get("method") == "post" or "formaction" in found:
            self._note(self.actions, found.get("formaction") or found.get("action") or "")

    def _note(self, addresses, target):
        address = urldefrag(urljoin(self.here, target)).url
        if address.startswith("/"):
            addresses.append(address)


def _kind_of(address):
    """Addresses that differ only by a move's number, a sorting or where they lead next are one."""
    parts = urlsplit(address)
    query = dict(parse_qsl(parts.query))
    filters = {name: value for name, value in query.items() if name not in ("next", "move", "o")}
    if len(filters) > 1 or "_changelist_filters" in filters:
        return None
    row = re.sub(r"^(/admin/(?!games/game/)\w+/\w+/)\d+", r"\1", parts.path)
    return row, str(filters), "move" in query


def walk(client, *starts, leaving_out=()):
    """The last answer to each address that can be reached from `starts`.

    A button's address is opened as a link too, which is what a browser does after a log-in.
    """
    answers, seen, waiting = {}, {None}, list(starts)
    while waiting:
        address = waiting.pop(0)
        if _kind_of(address) in seen or address.startswith(leaving_out):
            continue
        seen.add(_kind_of(address))
        answers[address] = client.get(address, follow=True)
        exits = Exits(answers[address])
        waiting += exits.links + exits.actions
    return answers


def failures(answers):
    return {
        address: page.status_code for address, page in answers.items() if page.status_code > 299
    }
