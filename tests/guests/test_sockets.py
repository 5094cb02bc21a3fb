"""A guest's sockets, on a running site."""

from games.seats.browser import browser_in
from tests.games.playing import ROLL, resign
from tests.games.remote import Socket, create_game


def test_a_socket_is_for_the_seat_that_its_browser_holds(site):
    ana = site.make_user("ANA")
    game, other = create_game(site, ana, "Zoë", lobby=True), create_game(site, ana, "Gran")

    def as_owner(call):
        site.shell(f"""
            from games.seats import codes
            from games.seats import lobbies
            from games.seats import seating
            game, ana = {game}, User.objects.get()
            {call}
        """)

    def connect(game_id, cookie="gran"):
        return Socket(site, f"/ws/games/{game_id}/live/", f"; yams_browser={cookie}")

    guest = f"seating.Guest('Gran', {browser_in({'yams_browser': 'gran'})!r})"
    as_owner(f"seating.join_by_code(game, codes.code_of(game), {guest})")
    for refused in (connect(other), connect(game, "stranger")):
        assert refused.until("table", "stop")["type"] == "stop"

    early = connect(game)
    early.until("chat")
    as_owner("lobbies.move_up(game, ana, 'guest:Gran')")
    assert "seats have changed" in early.until("stop")["text"]

    as_owner("lobbies.start(game, ana)")
    gran = connect(game)
    gran.until("table")
    assert gran.move(ROLL)["type"] == gran.move(resign(2))["type"] == "refused"
    assert gran.move(resign(1))["type"] == "done"
