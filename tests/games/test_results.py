import pytest
from msgspec.structs import replace

from games.display.frame import ranking, verdict
from games.models import Game, Rivalry, Tally
from games.rules.sheet_position import Sheet, SheetPosition
from games.table import Mode
from tests.games.playing import (
    ROLL,
    client_of,
    finish_yams,
    load,
    new_game,
    pass_to,
    play,
    resign,
    text_of,
)


def results(user):
    tally = Tally.objects.get(user=user)
    return tally.played, tally.won, tally.best, tally.average


@pytest.mark.slow
def test_a_whole_game_counts_for_those_who_played_it(ana, bob):
    game = new_game(ana, bob)
    Game.objects.update(seed="00" * 32)
    table = finish_yams(game, ana, bob)
    anas, bobs = table.rules.totals(table.position)
    assert anas != bobs
    assert results(ana) == (1, anas > bobs, anas, anas)
    assert results(bob) == (1, bobs > anas, bobs, bobs)
    rivalry = Rivalry.objects.get(user=ana, friend=bob)
    assert (rivalry.ahead, rivalry.level, rivalry.behind) == (anas > bobs, 0, anas < bobs)
    profile = text_of(client_of(ana).get("/profile/"))
    assert f"<dt>Best</dt><dd>{anas}</dd>" in profile
    assert 'BOB <span class="tag">Yams' in profile


@pytest.mark.slow
def test_a_seat_played_from_another_account_does_not_count(ana, bob):
    finish_yams(new_game(ana, bob), ana)
    assert [tally.user for tally in Tally.objects.all()] == [ana]
    assert not Rivalry.objects.exists()


def test_a_resignation_is_a_loss_and_sets_no_best_or_average(ana, bob):
    game = new_game(ana, bob)
    play(game, ana, ROLL, pass_to(1))
    play(game, bob, ROLL, resign(1), mode=Mode.LOCAL)
    assert (results(ana), results(bob)) == ((1, 1, None, None), (1, 0, None, None))


@pytest.mark.slow
def test_a_game_with_hints_sets_no_best(ana):
    game = new_game(ana, "Bo")
    Game.objects.update(hinted=True)
    finish_yams(game, ana)
    played, _, best, average = results(ana)
    assert (played, best) == (1, None)
    assert average is not None


def test_a_shared_win_is_a_tie_and_a_resigned_seat_comes_last(game):
    sheets = tuple(Sheet((points,) + (0,) * 38) for points in (5, 3, 3))
    table = replace(load(game), position=SheetPosition(sheets, (True, False, False), turn=None))
    assert verdict(table, "en") == "A tie: Bob, Zoë share the win."
    assert [(place.rank, place.seat.name) for place in ranking(table)] == [
        (1, "BOB"),
        (1, "Zoë"),
        (3, "ANA"),
    ]
