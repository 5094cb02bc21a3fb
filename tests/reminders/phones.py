from django.core.management import call_command
from django.test import Client

from games.seats.browser import browser_in
from tests.games.playing import PASS, ROLL, choose, client_of, load, play, wait


class Phone:
    """A browser that has subscribed. With no user, it takes a guest's seat first."""

    def __init__(self, service, user=None, seat=None, language="en"):
        self.client, self.device = client_of(user) if user else Client(), service.device()
        if seat is not None:
            self.client.cookies["yams_browser"] = "guest"
            seat.update(browser=browser_in({"yams_browser": "guest"}), by_link=True)
        headers = {"Accept-Language": language}
        assert self.client.post("/games/push/", self.device.form, headers=headers).json() == {
            "problem": ""
        }

    @property
    def notices(self):
        return [each.notice for each in self.device.received]


def take_turn(game, user, seat=None, **options):
    """Rolls once and fills the first open box. All at once, `seat` names whose."""
    table = load(game)
    sheet = table.position.sheets[table.turn if seat is None else seat]
    moves = ROLL, choose(table.rules.open_boxes(sheet.scores)[0]), PASS
    named = {} if seat is None else {"seat": seat}
    return play(game, user, *(move | named for move in moves), **options)


def sweep(game):
    wait(game, minutes=1)
    call_command("nudge_games")
