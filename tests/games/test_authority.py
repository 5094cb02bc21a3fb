import pytest

from games.live import presence
from games.models import Connection, SeatRow, Tally
from games.seats import seating, ways_out
from games.table import Mode, authority
from games.table.refusals import NoAccess, NotAllowed
from tests.games.playing import (
    PASS,
    ROLL,
    choose,
    client_of,
    finish_yams,
    keep,
    load,
    new_game,
    pass_to,
    play,
    resign,
    text_of,
    wait,
)

N1 = choose("any:N1")


@pytest.fixture
def bobs_turn(game, ana):
    play(game, ana, pass_to(1))
    return game


def sit_down(game, user):
    connection = Connection(id=user.username, user=user, game_id=game, mode=Mode.LIVE)
    presence.register([connection])
    return connection


def remove(game, user, seat):
    ways_out.remove(game, user, seat)
    return load(game)


@pytest.mark.parametrize("mode", [Mode.LIVE, Mode.LOCAL, Mode.SOLO, Mode.WATCH])
def test_someone_without_a_seat_cannot_move(game, cleo, mode):
    with pytest.raises(NoAccess):
        play(game, cleo, ROLL, mode=mode)


class TestLive:
    def test_a_player_moves_only_on_their_own_turn(self, game, ana, bob):
        with pytest.raises(NotAllowed, match="ANA’s turn"):
            play(game, bob, ROLL)
        play(game, ana, pass_to(1))
        with pytest.raises(NotAllowed, match="BOB’s turn"):
            play(game, ana, ROLL)
        assert play(game, bob, ROLL).version == 2

    def test_the_owner_alone_plays_the_guests(self, game, ana, bob):
        play(game, ana, pass_to(2))
        with pytest.raises(NotAllowed):
            play(game, bob, ROLL)
        assert play(game, ana, ROLL).position.throw.seat == 2

    def test_only_the_owner_gives_turns(self, bobs_turn, ana, bob):
        play(bobs_turn, bob, ROLL, N1)
        with pytest.raises(NotAllowed, match="Only the owner"):
            play(bobs_turn, bob, PASS)
        table = play(bobs_turn, ana, pass_to(0))
        assert (table.turn, table.position.inked.seat) == (0, 1)

    def test_a_player_confirms_when_no_other_seat_has_a_box_left(self, ana, bob):
        game = new_game(ana, bob)
        for box in load(game).rules.boxes[:-1]:
            play(game, ana, ROLL, choose(box), pass_to(0))
        play(game, ana, ROLL, choose("first:HV"), PASS)
        assert play(game, bob, ROLL, N1, PASS).position.sheets[1].boxes_left == 38


class TestAutomaticTurns:
    def test_a_players_confirm_passes_the_dice_on_in_order_and_no_other_way(
        self, bobs_turn, ana, bob
    ):
        seating.set_auto_turns(bobs_turn, ana, True)
        with pytest.raises(NotAllowed, match="Choose a box"):
            play(bobs_turn, bob, PASS)
        play(bobs_turn, bob, ROLL, N1)
        with pytest.raises(NotAllowed, match="next player in order"):
            play(bobs_turn, bob, pass_to(1))
        assert play(bobs_turn, bob, PASS).turn == 2

    def test_a_player_switches_them_on_after_waiting_two_minutes_for_the_owner(
        self, bobs_turn, bob
    ):
        play(bobs_turn, bob, ROLL, N1)
        wait(bobs_turn, seconds=110)
        with pytest.raises(NotAllowed):
            seating.set_auto_turns(bobs_turn, bob, True)
        wait(bobs_turn, seconds=121)
        seating.set_auto_turns(bobs_turn, bob, True)
        assert load(bobs_turn).auto_turns
        wait(bobs_turn, days=1)
        with pytest.raises(NotAllowed):
            seating.set_auto_turns(bobs_turn, bob, False)

    def test_a_players_own_delay_does_not_count(self, bobs_turn, bob):
        wait(bobs_turn, hours=1)
        with pytest.raises(NotAllowed):
            seating.set_auto_turns(bobs_turn, bob, True)

    def test_a_player_switches_them_on_once_the_owner_has_resigned(self, game, ana, bob):
        play(game, ana, resign(0))
        seating.set_auto_turns(game, bob, True)
        assert play(game, bob, ROLL, N1, PASS).turn == 2


class TestLocal:
    def test_anyone_with_a_seat_plays_every_seat(self, game, bob):
        table = play(game, bob, *[ROLL, N1, PASS] * 3, mode=Mode.LOCAL)
        assert [sheet.boxes_left for sheet in table.position.sheets] == [38] * 3

    def test_a_box_filled_from_another_account_is_marked(self, game, bob):
        play(game, bob, *[ROLL, N1, PASS] * 3, mode=Mode.LOCAL)
        assert [seat.borrowed for seat in load(game).seats] == [("any:N1",), (), ()]
        assert text_of(client_of(bob).get(f"/games/{game}/local/")).count("†</sup>") == 1

    def test_choosing_the_box_again_oneself_removes_the_mark(self, game, ana, bob):
        play(game, bob, ROLL, N1, mode=Mode.LOCAL)
        assert play(game, ana, N1, PASS).seats[0].borrowed == ()

    @pytest.mark.parametrize("move", [ROLL, pass_to(1)])
    def test_nobody_plays_the_seat_of_someone_at_the_live_table(self, game, ana, bob, move):
        connection = sit_down(game, ana)
        with pytest.raises(NotAllowed, match="ANA is at the live table"):
            play(game, bob, move, mode=Mode.LOCAL)
        presence.depart(connection)
        assert play(game, bob, move, mode=Mode.LOCAL).version == 1

    def test_a_seat_left_by_a_killed_process_is_freed(self, game, ana):
        sit_down(game, ana)
        presence.clear_lapsed()
        assert load(game).seats[0].present
        Connection.objects.update(seen_at="2020-01-01T00:00Z")
        presence.clear_lapsed()
        assert not load(game).seats[0].present

    def test_in_a_live_only_game_nobody_plays_another_users_seat(self, ana, bob):
        game = new_game(ana, bob, live_only=True)
        with pytest.raises(NotAllowed):
            play(game, bob, ROLL, mode=Mode.LOCAL)
        assert client_of(bob).get(f"/games/{game}/local/").url == f"/games/{game}/live/"


@pytest.mark.parametrize("mode", [Mode.LIVE, Mode.LOCAL])
@pytest.mark.parametrize(
    ("who", "allowed"), [("ana", [True, False, True]), ("bob", [False, True, False])]
)
@pytest.mark.parametrize("seat", range(3))
def test_one_resigns_ones_own_seat_and_the_owner_a_guests(request, game, mode, who, allowed, seat):
    user = request.getfixturevalue(who)
    if allowed[seat]:
        assert play(game, user, resign(seat), mode=mode).position.out[seat]
    else:
        with pytest.raises(NotAllowed):
            play(game, user, resign(seat), mode=mode)


class TestRemoval:
    def test_it_takes_three_days(self, bobs_turn, ana):
        wait(bobs_turn, hours=71)
        with pytest.raises(NotAllowed):
            remove(bobs_turn, ana, 1)
        wait(bobs_turn, hours=73)
        table = remove(bobs_turn, ana, 1)
        assert (table.position.out[1], table.seats[1].removed, table.turn) == (True, True, 2)

    def test_only_the_one_who_keeps_the_game_waiting_can_be_removed(self, bobs_turn, ana, bob):
        play(bobs_turn, bob, ROLL, N1)
        wait(bobs_turn, days=4)
        with pytest.raises(NotAllowed):
            remove(bobs_turn, ana, 1)
        assert authority.has_auto_turns(remove(bobs_turn, bob, 0))

    def test_switching_on_automatic_turns_restarts_the_wait_only_for_someone_new(
        self, game, ana, bob
    ):
        wait(game, days=4)
        seating.set_auto_turns(game, bob, True)
        assert remove(game, bob, 0).position.out[0]
        other = new_game(ana, bob)
        play(other, ana, pass_to(1)), play(other, bob, ROLL, N1)
        wait(other, days=4)
        seating.set_auto_turns(other, ana, True)
        with pytest.raises(NotAllowed):
            remove(other, ana, 1)

    @pytest.mark.slow
    def test_the_game_then_counts_for_nobody(self, game, ana, bob):
        finish_yams(game, ana, bob, turns=4)
        wait(game, days=4)
        client_of(ana).post(f"/games/{game}/remove/", {"seat": 1, "confirmed": "yes"})
        assert finish_yams(game, ana).over
        assert not Tally.objects.exists()
        assert SeatRow.objects.get(removed=True).user == bob

    def test_fiddling_with_dice_or_the_pencil_does_not_end_a_wait(self, bobs_turn, ana, bob):
        play(bobs_turn, bob, ROLL)
        wait(bobs_turn, days=4)
        play(bobs_turn, bob, keep(0))
        assert remove(bobs_turn, ana, 1).seats[1].removed

    def test_the_owner_does_not_inherit_the_wait_of_someone_who_leaves(self, ana, bob, cleo):
        game = new_game(ana, bob, cleo)
        play(game, ana, pass_to(1))
        wait(game, days=4)
        ways_out.leave(game, bob)
        with pytest.raises(NotAllowed):
            remove(game, cleo, 0)

    def test_a_removed_player_cannot_delete_the_game(self, bobs_turn, ana, bob):
        wait(bobs_turn, days=4)
        remove(bobs_turn, ana, 1)
        with pytest.raises(NotAllowed):
            ways_out.delete(bobs_turn, bob)

    @pytest.mark.parametrize("move", [ROLL, pass_to(1), resign(2)])
    def test_a_removed_owners_guests_pass_to_the_next_user(self, game, ana, bob, move):
        wait(game, days=4)
        remove(game, bob, 0)
        play(game, bob, ROLL, N1, PASS)
        with pytest.raises(NotAllowed, match="have been removed"):
            play(game, ana, move)
        assert play(game, bob, ROLL, N1, PASS).turn == 1

    def test_a_guest_held_up_by_a_resigned_owners_open_page_can_be_removed(self, game, ana, bob):
        play(game, ana, pass_to(2), resign(0))
        sit_down(game, ana)
        wait(game, days=4)
        assert remove(game, bob, 2).over
