"""Using the pages of sheets as a browser without scripts would."""

import html
import re
from collections import defaultdict
from urllib.parse import urljoin

from msgspec.structs import replace

from games.models import Game, KeptSheet
from games.rules.design import Bonus
from games.rules.design_json import as_text
from games.rules.sheets import DESIGNS
from games.sheets import keeping
from tests.games.playing import finish_yams, new_game
from tests.support.crawling import _selected, parsed


def short_sheet(name="Gran’s", points=10):
    """Six turns, by rules that none of the site's sheets has."""
    return replace(DESIGNS["junior"], bonus=Bonus(20, points), name=name)


def house(design):
    return {"game": "house", "sheet": as_text(design)}


def kept_by(user, design=None):
    return f"own-{keeping.keep(user, design or short_sheet()).pk}"


def sheets_of(user):
    return [kept.design for kept in KeptSheet.objects.filter(owner=user).order_by("pk")]


def play_through(design, *players):
    game = new_game(*players, sheet=design)
    return finish_yams(game, *(player for player in players if not isinstance(player, str)))


def latest_game():
    return Game.objects.latest("pk")


class Tab:
    def __init__(self, client, path):
        self.client = client
        self.open(path)

    def open(self, path):
        return self._show(self.client.get(path, follow=True))

    def _show(self, response):
        self.response, self.page = response, parsed(response)
        self.path = response.wsgi_request.path
        return self

    @property
    def words(self):
        """What can be read on the page."""
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.page.text)).split())

    @property
    def faults(self):
        found = re.findall(r'<p id="([^"]+)-fault" class="errorlist">([^<]*)', self.page.text)
        return {name: html.unescape(text) for name, text in found}

    @property
    def games(self):
        """The choices of a form's `game`, in order, and the one that is ticked."""
        radios = [e for e in self.page.having("name", "game") if e.get("type") == "radio"]
        return [e["value"] for e in radios], *(e["value"] for e in radios if "checked" in e)

    def value(self, name):
        return self.page.having("name", name)[0]["value"]

    def follow(self, words):
        (href, *_) = re.findall(rf'<a [^>]*href="([^"]*)"(?:(?!</a>).)*{words}', self.page.text)
        return self.open(urljoin(self.path, html.unescape(href)))

    def press(self, button, typed=None):
        """The button with this value, or else these words, after typing in the form's fields."""
        page = self.page
        buttons = page.having("tag", "button")
        texts = re.findall(r"<button\b.*?</button>", page.text, re.S)
        matches = [e for e in buttons if e.get("value") == button]
        matches += [e for e, text in zip(buttons, texts, strict=True) if button in text]
        pressed = next(e for e in matches if "disabled" not in e)
        form, fields, names = page.form_of(pressed), defaultdict(list), set()
        for e in page.having("name"):
            if e["tag"] in ("input", "select") and e["form"] is form:
                names.add(e["name"])
                if e["tag"] == "select":
                    fields[e["name"]].append(_selected(page, e))
                elif e.get("type") not in ("radio", "checkbox") or "checked" in e:
                    fields[e["name"]].append(e.get("value", "on" if "checked" in e else ""))
        assert names >= set(typed or ())
        fields |= typed or {}
        if "name" in pressed:
            fields[pressed["name"]] = pressed["value"]
        action = urljoin(self.path, pressed.get("formaction") or form.get("action") or "")
        return self._show(self.client.post(action, fields, follow=True))
