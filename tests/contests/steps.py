import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games.contests import entries
from games.seats.browser import COOKIE, browser_in
from games.table import Venue
from games.table.catalogue import CATALOGUE
from tests.casual.steps import play_out, shown, start
from tests.games.playing import load


def contest_of(game="quick", venue=Venue.EVENT):
    return entries.open_contest(venue, CATALOGUE[game], timezone.now() + timedelta(hours=1))


def browser(name):
    return browser_in({COOKIE: name})


def phone(name):
    client = Client()
    client.cookies[COOKIE] = name
    return client


def enter(contest, name, user=None):
    """From the browser of that name."""
    return entries.enter(contest, name, user, browser(name))


def play(entry, turns=60, clever=None):
    play_out(load(entry.game_id), clever, turns)
    entry.refresh_from_db()
    return entry


def challenge_from(client, table, name="Ana"):
    answer = client.post(f"{table.url}challenge/", {"name": name})
    assert re.fullmatch(r"/challenges/[\w-]+/", answer.url)
    return answer.url


def made_by(client, game="/junior/", bots="0"):
    """The link, and the game that it was made from."""
    table = play_out(start(client, game, bots=bots), clever=0)
    return challenge_from(client, table), table


def take(link, name, client=None):
    client = client or phone(name)
    assert client.post(link, {"name": name}).url == f"{link}play/"
    return client, shown(client, f"{link}play/")
