import pytest

from games.models import Game, Move
from tests.games.playing import ROLL, client_of, play, resign, text_of


@pytest.fixture
def admin(make_user):
    return client_of(make_user("ADMIN", is_staff=True, is_superuser=True))


def test_games_are_found_by_id_or_player(admin, game):
    for query, found in ((game, True), ("BOB", True), ("Zoë", True), ("NOBODY", False)):
        page = text_of(admin.get("/admin/games/game/", {"q": query}))
        assert (f"/admin/games/game/{game}/change/" in page) == found


def test_an_open_games_seed_is_not_shown_and_cannot_be_filtered_out(admin, game, ana):
    seed, url = Game.objects.get().seed, f"/admin/games/game/{game}/change/"
    assert seed not in text_of(admin.get(url))
    for lookup in ("seed__startswith", "owner__game__seed__startswith"):
        assert admin.get("/admin/games/game/", {lookup: seed[0]}).status_code == 400
    assert admin.get("/admin/games/game/", {"status__exact": "open"}).status_code == 200
    assert admin.get("/admin/games/move/", {"game__seed__startswith": seed[0]}).status_code == 400
    play(game, ana, resign(2), resign(0))
    assert seed in text_of(admin.get(url))


def test_games_and_moves_are_read_only(admin, game, ana):
    play(game, ana, ROLL)
    for base in (f"/admin/games/game/{game}/", f"/admin/games/move/{Move.objects.get().pk}/"):
        assert admin.get(f"{base}change/").status_code == 200
        assert admin.post(f"{base}change/").status_code == 403
        assert admin.post(f"{base}delete/", {"post": "yes"}).status_code == 403
    assert "roll" in text_of(admin.get("/admin/games/move/", {"q": game}))
