"""Holding an event and playing in it, as pages do."""

import csv
import io
import re

from django.test import Client

from games import bots
from games.models import Event, EventPlayer
from games.rules.moves import write_move
from tests.games.playing import PASS, ROLL, choose, client_of, load, post_move, text_of


class Held:
    def __init__(self, host, url):
        self.host, self.url, self.id = client_of(host), url, int(url.split("/")[2])

    @property
    def row(self):
        return Event.objects.get(pk=self.id)

    @property
    def code(self):
        return code_on(self.host.get(self.url))

    def join(self, name, phone=None):
        phone = phone or Client()
        assert phone.post(f"/join/{self.code}/", {"name": name}).url == self.url
        return phone

    def press(self, button, **fields):
        """The page that the host then sees."""
        return text_of(self.host.post(f"{self.url}{button}/", fields, follow=True))

    def start(self, *names):
        phones = [self.join(name) for name in names]
        self.press("start")
        return phones

    def close(self):
        return self.press("close", confirmed="yes")

    def id_of(self, name):
        return EventPlayer.objects.get(event=self.id, name=name).pk

    def about(self, whom, **fields):
        return self.press(f"players/{self.id_of(whom)}", **fields)

    def link_to_move(self, name):
        page = f"{self.url}players/{self.id_of(name)}/"
        return f"/join/{code_on(self.host.post(page, {'new_phone': 'yes'}, follow=True))}/"

    def page(self, phone=None, path=""):
        return text_of((phone or self.host).get(self.url + path, follow=True))

    def table(self, phone):
        return phone.get(f"{self.url}play/").context["table"]

    def move(self, phone, fields):
        return post_move(phone, f"{self.url}play/", fields, self.table(phone).version)

    def play(self, phone, turns=None, pick=max):
        """One roll a turn, into the box that pays most, or whichever is picked. Gives the total."""
        game_id = self.table(phone).id
        while not (table := load(game_id)).over and turns != 0:
            assert post_move(phone, f"{self.url}play/", ROLL, table.version).status_code == 302
            rules, sheet = table.rules, load(table.id).position.sheets[0]
            box = pick(rules.choices(sheet), key=lambda box: rules.points_on(sheet, box))
            for version, fields in enumerate((choose(box), PASS), table.version + 1):
                assert post_move(phone, f"{self.url}play/", fields, version).status_code == 302
            turns = turns and turns - 1
        return table.rules.totals(table.position)[0]

    def play_perfectly(self, phone):
        game_id = self.table(phone).id
        while not (table := load(game_id)).over:
            move = write_move(bots.next_move(table.rules, "perfect", table.position))
            post_move(phone, f"{self.url}play/", move, table.version)

    def results(self, phone=None):
        download = (phone or self.host).get(f"{self.url}results.csv")
        return list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"))))

    def standings(self):
        return [(int(row["rank"]), row["name"], int(row["total"])) for row in self.results()]

    def television(self):
        screen = Client()
        address = screen.post("/tv/", {"code": self.code}).url
        return lambda: screen.get(address, follow=True)


def hold(host, at="/events/", **fields):
    return Held(host, client_of(host).post(at, {"game": "junior", "minutes": 5} | fields).url)


def code_on(response):
    return "".join(
        re.search(r"data-code><span>(\w+)</span><span>(\w+)", text_of(response)).groups()
    )


def totals_on(page):
    """By name, from the lines of any standings."""
    lines = re.findall(r"<(?:li|tr)\b(?:(?!</li>|</tr>).)*</(?:li|tr)>", page, re.DOTALL)
    found = (re.search(r"<bdi[^>]*>([^<]*)</bdi>.*?<b>(-?\d+)</b>", line) for line in lines)
    return {match[1]: int(match[2]) for match in found if match}
