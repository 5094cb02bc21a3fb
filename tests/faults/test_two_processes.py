import itertools
import secrets
import signal
import time

import pytest
import requests
from websockets.exceptions import ConnectionClosed

from accounts.throttle import GUESSES_AT_ONE_ACCOUNT
from chat.conversation import MESSAGES_PER_WINDOW
from games.live.socket import STOPPED
from tests.games.playing import ROLL, keep
from tests.games.remote import Socket, create_game
from tests.support.programs import wait_until
from tests.support.visitor import Visitor


class Pair:
    """Ana at a table on the first process, and Bob at the same table on the second."""

    def __init__(self, cluster):
        self.first, self.second = cluster.sites
        self.users = [self.first.make_user(name + secrets.token_hex(3)) for name in ("ANA", "BOB")]
        self.sessions = [self.first.session_key(user) for user in self.users]
        self.sockets = []
        self.game = self.new_game()
        self.ana, self.bob = self.join(self.first, 0), self.join(self.second, 1)

    def new_game(self):
        return create_game(self.first, *self.users)

    def join(self, site, seat, game=None, session=None, query=""):
        session = session or self.sessions[seat]
        socket = Socket.at_table(site, game or self.game, None, session=session, query=query)
        socket.until("chat")
        self.sockets.append(socket)
        return socket

    def visitor(self, site, seat):
        visitor = Visitor(site.url)
        visitor.cookies.set("sessionid", self.sessions[seat], domain="127.0.0.1")
        return visitor

    def crosses_as_an_event(self):
        """The heartbeat carries no chat lines, so one that arrives came through Redis."""
        if self.ana.say("Still there?")["type"] != "done":
            return False
        return self.bob.until("chat", "beat")["type"] == "chat"


@pytest.fixture
def new_pair(cluster):
    pairs = []

    def make():
        pairs.append(Pair(cluster))
        return pairs[-1]

    yield make
    for pair in pairs:
        for socket in pair.sockets:
            socket.close()


@pytest.fixture
def pair(new_pair):
    return new_pair()


def assert_stopped(socket, reason):
    assert reason in socket.until("stop")["text"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.until()
    assert closed.value.rcvd.code == STOPPED


def guess(visitor, user):
    try:
        visitor.log_in(user.username, "wrong")
    except requests.HTTPError as refusal:
        return refusal.response.status_code
    return 200


def test_players_on_different_processes_get_each_move_and_message_one_by_one(pair):
    wait_until(pair.crosses_as_an_event, "the first event")
    for move in (ROLL, keep(0), keep(0, 1), ROLL):
        assert pair.ana.move(move)["type"] == "done"
    moved = [pair.bob.until("table", where=lambda update: update["version"]) for _ in range(4)]
    assert [update["version"] for update in moved] == [1, 2, 3, 4]
    pair.bob.say("Nice roll")
    assert "Bob" in pair.ana.until("chat", where=lambda news: "Nice roll" in news["html"])["html"]


def test_a_move_sent_again_to_the_other_process_is_made_once(pair):
    again = pair.join(pair.second, 0)
    for socket in (pair.ana, again):
        assert socket.move(ROLL, id="same", version=0)["type"] == "done"
    assert pair.first.shell(f"print(Move.objects.filter(game={pair.game}).count())") == "1"


def test_a_second_live_game_stops_the_first_on_the_other_process(pair):
    other_device = pair.join(pair.first, 0, session=pair.first.session_key(pair.users[0]))
    newer = pair.join(pair.second, 0, game=pair.new_game())
    assert_stopped(pair.ana, "another live game")
    assert newer.move(ROLL)["type"] == other_device.move(ROLL)["type"] == "done"


def test_the_chat_limit_counts_messages_sent_through_both_processes(pair):
    tabs = itertools.cycle([pair.ana, pair.join(pair.second, 0)])
    for _ in range(MESSAGES_PER_WINDOW):
        assert next(tabs).say("Hello")["type"] == "done"
        # However slow the machine, they all stay inside the window.
        pair.first.shell(f"""
            from datetime import timedelta
            from django.utils import timezone
            ahead = timezone.now() + timedelta(hours=1)
            Message.objects.filter(game={pair.game}).update(sent_at=ahead)
        """)
    assert all("Too many messages" in next(tabs).say("Hello")["text"] for _ in range(2))


def test_the_log_in_limit_counts_guesses_made_on_both_processes(cluster):
    most, seconds = GUESSES_AT_ONE_ACCOUNT
    window = None
    while window != time.time() // seconds:  # a count that spans two windows proves nothing
        window, user = time.time() // seconds, cluster.sites[0].make_user(secrets.token_hex(4))
        visitors = itertools.cycle([Visitor(site.url) for site in cluster.sites])
        statuses = [guess(next(visitors), user) for _ in range(most + 2)]
    assert statuses == [200] * most + [429] * 2


def test_logging_out_closes_that_devices_socket_on_the_other_process(pair):
    other_device = pair.join(pair.second, 1, session=pair.first.session_key(pair.users[1]))
    visitor = pair.visitor(pair.first, 1)
    visitor.open("/accounts/logout/")
    token = {"csrfmiddlewaretoken": visitor.cookies["yams_csrf"]}
    visitor.post("/accounts/logout/", token).raise_for_status()
    assert_stopped(pair.bob, "logged out")
    assert other_device.say("Still here")["type"] == "done"


def test_a_password_change_closes_the_users_sockets_on_the_other_process(pair):
    other_device = pair.join(pair.second, 1, session=pair.first.session_key(pair.users[1]))
    visitor = pair.visitor(pair.first, 1)
    page = visitor.open("/accounts/password/change/")
    old, *new = page.having("type", "password")
    typed = {field["name"]: "a-quite-new-password" for field in new}
    visitor.submit(page, old, **typed, **{old["name"]: pair.users[1].password})
    assert_stopped(other_device, "logged out")
    assert pair.ana.move(ROLL)["type"] == "done"


def test_deactivation_closes_the_users_sockets_on_both_processes(pair):
    second_tab = pair.join(pair.first, 1)
    pair.first.shell(f"""
        user = User.objects.get(pk={pair.users[1].id})
        user.is_active = False
        user.save()
    """)
    assert_stopped(pair.bob, "logged out")
    assert_stopped(second_tab, "logged out")


@pytest.mark.parametrize("outage", ["killed", "frozen"])
def test_play_goes_on_without_redis_and_events_cross_again_once_it_is_back(
    cluster, new_pair, outage
):
    before = new_pair()
    if outage == "killed":
        cluster.redis.kill()
    else:
        cluster.redis.process.send_signal(signal.SIGSTOP)
    try:
        during = new_pair()
        assert before.users[1].username in before.visitor(before.second, 1).open("/profile/").text
        for pair in (before, during):
            assert pair.ana.move(ROLL)["type"] == pair.ana.say("Hello")["type"] == "done"
        for pair in (before, during):
            pair.bob.reach(1)
            pair.bob.until("beat", where=lambda beat: beat["chat"] == 1)
    finally:
        if outage == "killed":
            cluster.redis.start()
        else:
            cluster.redis.process.send_signal(signal.SIGCONT)
    for pair in (before, during):
        wait_until(pair.crosses_as_an_event, "an event to cross", 30)


def test_the_daily_has_one_seed_and_one_attempt_whichever_process_is_asked(cluster):
    def start_and_roll(visitor):
        page = visitor.open("/lemon/daily/")
        (start,) = (b for b in page.having("tag", "button") if "primary" in b.get("class", ""))
        visitor.submit(page, start)
        page = visitor.open("/lemon/daily/")
        visitor.submit(page, page.having("data-move", "roll")[0])

    def faces(visitor):
        return [die["data-face"] for die in visitor.open("/lemon/daily/").having("data-slot")]

    one, other = (Visitor(site.url) for site in cluster.sites)
    start_and_roll(one), start_and_roll(other)
    thrown = faces(one)
    one.url = other.url
    assert faces(one) == faces(other) == thrown
    assert len(thrown) == 5
    assert "0" not in thrown
