"""Ratings when places are shared, and those that an earlier release stored."""

import random
import re
from importlib import import_module
from itertools import permutations, product
from statistics import fmean
from types import SimpleNamespace

import pytest
from django.apps import apps
from openskill.models import PlackettLuce

from circles import membership, ratings
from circles.models import RatingChange, Score
from circles.rating_model import Rating, after_game
from tests.circles.steps import short_game, standings, totals, whole_game
from tests.games.playing import client_of

TWO_SHARE_THE_WIN = 99


def every_finish(seats):
    """Each way of splitting the seats into places, best first."""
    for steps in product((0, 1), repeat=seats - 1):
        yield [(-sum(steps[:seat]),) for seat in range(seats)]


@pytest.mark.parametrize("seats", range(2, 9))
def test_among_equals_a_better_place_earns_more_and_equal_places_the_same(seats):
    chance = random.Random(seats)
    for finishes in every_finish(seats):
        chance.shuffle(finishes)
        equal = Rating(chance.uniform(10, 40), chance.uniform(1, 8))
        after = zip(finishes, after_game([equal] * seats, finishes), strict=True)
        for (mine, own), (theirs, other) in permutations(after, 2):
            assert own == other if mine == theirs else (own.mu > other.mu) == (mine > theirs)


def test_tied_players_get_the_mean_of_what_openskill_gives_for_their_orders():
    model, before = PlackettLuce(), [Rating(20, 7), Rating(25, 3), Rating(31, 5), Rating(27, 8)]
    outcomes = [
        model.rate([[model.rating(*rating)] for rating in before], ranks=[*order, 4])
        for order in permutations((1, 2, 3))
    ]
    means = [fmean(teams[seat][0].mu for teams in outcomes) for seat in range(4)]
    after = after_game(before, [(1,), (1,), (1,), (0,)])
    assert [rating.mu for rating in after] == pytest.approx(means)


@pytest.fixture
def five(family, ana, bob, cleo, make_user):
    others = [make_user("DAN"), make_user("EVE")]
    for user in others:
        membership.join(family.join_token, user)
    return [ana, bob, cleo, *others]


def share_a_win(five):
    scores = totals(whole_game(*five, seed=TWO_SHARE_THE_WIN))
    ranked = sorted(zip(scores, five, strict=True), key=lambda each: -each[0])
    assert ranked[0][0] == ranked[1][0] > ranked[2][0] > ranked[3][0]
    return [user for _total, user in ranked]


@pytest.mark.slow
def test_two_who_share_a_win_are_rated_above_the_third(family, five):
    ranked = share_a_win(five)
    rows = standings(five[0], family)
    first, second, third, *_ = (int(rows[user.username][-1]) for user in ranked)
    assert first == second > third


def as_in_release_1_1(before, finishes):
    model = PlackettLuce()
    ranks = [sum(other > own for other in finishes) for own in finishes]
    teams = model.rate([[model.rating(*rating)] for rating in before], ranks=ranks)
    return [Rating(rated.mu, rated.sigma) for (rated,) in teams]


def stored():
    return (
        list(RatingChange.objects.order_by("pk").values_list("user", "mu", "sigma")),
        list(Score.objects.order_by("pk").values_list("user", "period", "rating")),
    )


def migrate():
    """On today's models, one of which has been renamed since."""
    models = SimpleNamespace(
        get_model=lambda app, name: apps.get_model(app, {"ScoreSheet": "SeatRow"}.get(name, name))
    )
    import_module("circles.migrations.0002_ratings_after_ties").rate_again(models, None)


@pytest.mark.slow
@pytest.mark.postgres_too
def test_the_migration_gives_the_ratings_that_the_same_games_would_give_today(five, monkeypatch):
    def evening():
        short_game(*five[:2])
        ranked = share_a_win(five)
        leaver = next(user for user in ranked if user != five[0])
        game = short_game(five[0], leaver).id
        client_of(leaver).post(f"/games/{game}/leave/", {"confirmed": "yes"})
        short_game(*five[:2], kind="yams")
        return stored()

    today = evening()
    RatingChange.objects.all().delete(), Score.objects.all().delete()
    monkeypatch.setattr(ratings, "after_game", as_in_release_1_1)
    assert evening() != today
    migrate()
    assert stored() == today


@pytest.mark.slow
def test_the_migration_keeps_what_a_game_with_a_deleted_account_gave(five, monkeypatch):
    monkeypatch.setattr(ratings, "after_game", as_in_release_1_1)
    *_, last = share_a_win(five)
    RatingChange.objects.filter(user=last).delete(), Score.objects.filter(user=last).delete()
    before = stored()
    migrate()
    assert stored() == before


def test_an_average_that_ends_in_a_half_goes_up(family, ana, bob):
    short_game(ana, bob)
    Score.objects.update(completed=2, completed_points=2 * 100 + 1)
    assert standings(ana, family)["ANA"][2] == "101"
    ana.tally_set.update(completed=2, completed_points=2 * 100 + 1)
    assert "101" in re.findall(r">(\d+)<", client_of(ana).get("/profile/").text)
