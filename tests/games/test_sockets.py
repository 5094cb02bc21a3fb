"""Sockets on a real server."""

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import limits
from tests.games.playing import ROLL, choose, keep, pass_to
from tests.games.remote import Socket, create_game


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


@pytest.fixture
def bob(site):
    return site.make_user("BOB")


@pytest.fixture
def game(site, ana, bob):
    return create_game(site, ana, bob, "Zoë")


def post(site, user, path, session=None, **form):
    token = "t" * 32
    cookies = {"sessionid": session or site.session_key(user), "csrftoken": token}
    form["csrfmiddlewaretoken"] = token
    return requests.post(site.url + path, form, cookies=cookies, allow_redirects=False, timeout=30)


def stop_reason(socket):
    text = socket.until("stop")["text"]
    with pytest.raises(ConnectionClosed):
        socket.until()
    return text


def test_everyone_sees_each_move_in_their_own_role(site, game, ana, bob):
    hers, his = Socket.at_table(site, game, ana), Socket.at_table(site, game, bob)
    assert his.move(ROLL)["text"] == "It is ANA’s turn."
    hers.move(ROLL, id="first")
    assert hers.move(ROLL, id="first", version=0)["type"] == "done"
    assert "moved on" in hers.move(ROLL, version=0)["text"]
    hers.move(keep(0, 2))
    his.reach(2)
    assert len(his.last_text.encode()) < 2000
    assert his.parts["dice"].count('aria-pressed="true"') == 2
    assert (hers.parts["dice"].count(" disabled"), his.parts["dice"].count(" disabled")) == (0, 5)
    hers.move(choose("any:LV")), hers.move(pass_to(1))
    his.reach(4)
    assert "data-your-turn" in his.parts["status"]
    assert his.parts == Socket.at_table(site, game, bob).parts
    assert site.shell("print(Game.objects.get().seed)") not in "".join(his.parts.values())


def test_only_our_own_pages_and_only_those_with_a_seat_get_in(site, game, ana):
    path = f"/ws/games/{game}/live/"
    for wrong in ({"path": path, "origin": "http://elsewhere.test"}, {"path": "/ws/nothing/"}):
        with pytest.raises(InvalidStatus):
            Socket(site, session=site.session_key(ana), **wrong)
    stranger = site.session_key(site.make_user("CLEO"))
    for path, session, reason in (
        (f"/ws/games/{game}/live/", "", "logged out"),
        (f"/ws/games/{game}/live/", stranger, "no seat"),
        (f"/ws/games/{game}/local/", stranger, "no seat"),
        (f"/ws/games/{game + 1}/live/", stranger, "no seat"),
        (f"/ws/games/{game}/watch/guess/", stranger, "no longer valid"),
        ("/ws/games/", "", "logged out"),
    ):
        socket = Socket(site, path, session)
        assert reason in stop_reason(socket)
        assert socket.parts == {}


def test_each_name_shows_whether_that_player_is_there(site, game, ana, bob):
    def until_present(count):
        hers.until("table", where=lambda _: "".join(hers.parts.values()).count('="here">') == count)

    hers = Socket.at_table(site, game, ana)
    his = Socket.at_table(site, game, bob)
    until_present(2)
    his.close()
    until_present(1)


def test_a_spectator_sees_moves_but_cannot_move_or_chat_and_goes_with_the_link(site, game, ana):
    post(site, ana, f"/games/{game}/watch-link/", on="yes")
    token = site.shell("print(Game.objects.get().watch_token)")
    watcher = Socket(site, f"/ws/games/{game}/watch/{token}/")
    watcher.until("table")
    assert watcher.move(ROLL)["text"] == "Spectators cannot move."
    assert watcher.say("Hello")["type"] == "refused"
    hers = Socket.at_table(site, game, ana)
    hers.say("A secret"), hers.move(ROLL)
    assert watcher.until("chat", "table", where=lambda m: m.get("version") != 0)["type"] == "table"
    post(site, ana, f"/games/{game}/watch-link/", on="no")
    assert "no longer valid" in stop_reason(watcher)


def test_open_tables_are_told_of_resigning_leaving_and_deleting(site, game, ana, bob):
    hers, his = Socket.at_table(site, game, ana, "local"), Socket.at_table(site, game, bob)
    post(site, bob, f"/games/{game}/leave/", confirmed="yes")
    assert "no seat" in stop_reason(his)
    post(site, ana, f"/games/{game}/resign/", seat=2, confirmed="yes")
    hers.reach(1)
    assert "resigned" in hers.parts["player-2"]
    post(site, ana, f"/games/{game}/delete/", confirmed="yes")
    assert "has been deleted" in stop_reason(hers)


def test_a_second_live_game_stops_the_first_on_that_device_only(site, game, ana, bob):
    other, phone = create_game(site, ana, bob), site.session_key(ana)
    first = Socket.at_table(site, game, ana, session=phone, query="?opened=1")
    elsewhere = Socket.at_table(site, game, ana)
    second = Socket.at_table(site, other, ana, session=phone, query="?opened=2")
    assert "another live game was opened on this device" in stop_reason(first)
    reconnecting = Socket(site, f"/ws/games/{game}/live/?opened=1", phone)
    assert "another live game" in stop_reason(reconnecting)
    finished = create_game(site, ana, bob)
    post(site, bob, f"/games/{finished}/resign/", seat=1, confirmed="yes")
    Socket.at_table(site, finished, ana, session=phone, query="?opened=3")
    assert elsewhere.move(ROLL)["type"] == second.move(ROLL)["type"] == "done"


def test_logging_out_closes_that_sessions_sockets_only(site, game, ana):
    session = site.session_key(ana)
    leaving, staying = (Socket.at_table(site, game, ana, session=key) for key in (session, None))
    post(site, ana, "/accounts/logout/", session)
    assert "logged out" in stop_reason(leaving)
    assert staying.move(ROLL)["type"] == "done"


def test_the_heartbeat_finds_what_no_event_announced(site, game, ana, bob):
    his = Socket.at_table(site, game, bob)
    # From another process, which without Redis has no way to tell this one.
    site.shell(f"""
        from tests.games.playing import ROLL, play, wait
        play({game}, User.objects.get(username="ANA"), ROLL)
        wait({game}, seconds=116)
    """)
    his.reach(1)
    his.until("table", "beat", where=lambda _: 'aria-pressed="false">Auto' in his.parts["menu"])
    site.shell("User.objects.update(is_active=False)")
    assert "logged out" in stop_reason(his)


def test_my_games_hears_of_invitations_turns_and_deletions(site, ana, bob):
    lobby = Socket(site, "/ws/games/", site.session_key(bob))
    lobby.until("changed")
    game = int(post(site, ana, "/games/", players="BOB").headers["Location"].split("/")[2])
    lobby.until("changed")
    hers = Socket.at_table(site, game, ana)
    hers.move(pass_to(1))
    lobby.until("changed")
    post(site, ana, f"/games/{game}/delete/", confirmed="yes")
    assert lobby.until("changed")


def test_a_flood_is_refused_and_other_sockets_play_on(site, game, ana, bob):
    hers, his = Socket.at_table(site, game, ana), Socket.at_table(site, game, bob)
    for _ in range(2 * limits.MESSAGES_PER_WINDOW + 1):
        his.connection.send("?" * 300)
    assert his.until("refused", where=lambda message: "Too many" in message["text"])
    assert hers.move(ROLL)["type"] == "done"


def test_sockets_for_each_user_are_limited(site, game, ana):
    session = site.session_key(ana)
    sockets = [
        Socket.at_table(site, game, ana, "local", session) for _ in range(limits.SOCKETS_PER_USER)
    ]
    assert "30 pages open" in stop_reason(Socket(site, f"/ws/games/{game}/local/", session))
    assert sockets[0].move(ROLL)["type"] == "done"
