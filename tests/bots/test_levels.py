"""What the forms say of each level is what it does."""

import re

import pytest

from games.bots import levels, next_move, playbook
from games.rules import GAMES
from games.rules.moves import Choose, Keep
from games.table.catalogue import CATALOGUE
from tests.bots.support import BOTS, bot_review, mean_and_error, seed, sheet_table
from tests.games.playing import client_of, text_of
from tests.guests.steps import open_table
from tests.study.finishing import begin, finish
from tests.support.manual import section


@pytest.mark.parametrize("game", GAMES)
def test_each_level_has_a_higher_average_than_the_one_before(game):
    averages = playbook(game).averages
    assert tuple(averages) == levels(game)
    assert list(averages.values()) == sorted(set(averages.values()))


@pytest.mark.parametrize(("game", "level"), [bot for bot in BOTS if bot != ("bones", "easy")])
def test_an_average_is_within_two_errors_of_the_measurement_in_the_manual(game, level):
    lines = section("coach", "The bots").splitlines()
    rows = {cells[1]: cells for cells in (re.split(r" *\| *", line) for line in lines) if cells[1:]}
    cell = rows[f"`{level}`"][rows["Level"].index(str(CATALOGUE[game].title))]
    mean, error = map(float, re.match(r"([\d.]+)%? ±([\d.]+)", cell).groups())
    assert playbook(game).averages[level] == pytest.approx(mean, abs=2 * error)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("lemon", 25), ("quick", 25), ("yams", 8)])
def test_medium_averages_what_the_forms_say(game, games):
    # Taking the luck out leaves the same mean with much less noise.
    reviews = [bot_review(game, ("medium",), number) for number in range(games)]
    mean, error = mean_and_error(review.expected - review.lost[0] for review in reviews)
    assert playbook(game).averages["medium"] == pytest.approx(mean, abs=3 * error)


@pytest.mark.slow
def test_at_bones_medium_gives_away_less_than_easy_and_more_than_normal():
    easy, medium, normal = (
        sum(sum(bot_review("bones", (level, level), number).lost) for number in range(6))
        for level in ("easy", "medium", "normal")
    )
    assert easy > 1.2 * medium > 2 * normal


def test_medium_takes_the_points_in_front_of_it_and_forgets_the_bonus():
    table = sheet_table("lemon", dice="33366", rolls=3, filled={"full-house": 20})
    assert next_move("lemon", "normal", table.position) == Choose("threes")
    assert next_move("lemon", "medium", table.position) == Choose("two-pairs")


def test_medium_throws_for_more_where_easy_settles():
    table = sheet_table("lemon", only=["sixes", "ones"], dice="66612")
    assert next_move("lemon", "easy", table.position) == Choose("sixes")
    assert next_move("lemon", "medium", table.position) == Keep((0, 1, 2))


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_every_form_that_offers_levels_says_how_strong_each_is(game, make_user):
    ana, listing = make_user("ANA"), CATALOGUE[game]
    urls = [listing.casual_url]
    if listing.in_my_games:
        urls.append(f"/games/{open_table(ana, game=game)}/live/")
    said = "wins {}%" if game == "bones" else "averages {}"
    for url in urls:
        page = text_of(client_of(ana).get(url, follow=True))
        offered = re.findall(r'name="(?:level|bot)" value="(\w+)".*?<small>(.*?)<', page, re.S)
        assert offered == [(name, said.format(n)) for name, n in playbook(game).averages.items()]
        assert ("against the Easy bot" in page) == (game == "bones")


@pytest.mark.slow
@pytest.mark.django_db
def test_the_review_explains_what_the_best_bot_gave_away(make_user):
    ana = make_user("ANA")
    for level, notes in [("perfect", 1), ("easy", 0)]:
        store = begin("quick", ana, f"@{level}", seed=seed(2).hex())
        finish(store, level)
        page = client_of(ana).get(f"/games/{store.game_id}/review/")
        assert page.text.count("This bot plays its last turns to win") == notes
