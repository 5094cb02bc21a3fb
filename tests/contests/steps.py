from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games.contests import entries
from games.seats.browser import COOKIE, browser_in
from games.table import Venue
from games.table.catalogue import CATALOGUE
from tests.casual.steps import play_out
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
