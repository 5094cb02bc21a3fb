import pytest
from django.test import Client

from games.bots import coach
from games.models import Tally
from games.play.stores.demo import DemoStore
from games.rules import GAMES
from games.rules.bones import BonesPosition, Round
from games.rules.moves import Bank, Keep, Roll
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.study.hints import take_hint
from games.study.wording import wording_of
from games.table import Mode, Venue, Viewer
from games.table.refusals import Stale
from tests.games.playing import PASS, ROLL, choose, client_of, finish_yams, post_move
from tests.study.finishing import begin, finish, make


@pytest.fixture
def ask(ana):
    client = client_of(ana)

    def post(store, confirmed="yes", **fields):
        return client.post(f"/games/{store.game_id}/hint/", {"confirmed": confirmed, **fields})

    return post


def test_the_first_hint_warns_before_it_marks_the_game(ana, ask):
    store = begin("yams", ana, "@easy")
    make(store, ROLL)
    warning = ask(store, confirmed="")
    assert "sets no best score" in warning.text
    assert "suggestions" not in warning.text
    assert not store.load().hinted

    assert "suggestions" in ask(store).text
    assert store.load().hinted
    assert "suggestions" in ask(store, confirmed="").text
    assert store.load().version == 1


@pytest.mark.parametrize(
    ("kind", "moves", "heading"),
    [
        ("yams", 1, "estimated total"),
        ("lemon", 1, "total to expect"),
        ("bones", 5, "chance to win"),
    ],
)
def test_a_hint_shows_the_best_choices_and_their_worth(ana, ask, kind, moves, heading):
    store = begin(kind, ana, "@easy", venue=Venue.CASUAL)
    options = coach.hints(kind, finish(store, moves=moves).position)
    response = ask(store)
    worths = [f"{o.value:.1%}" if kind == "bones" else f"{o.value:.1f}" for o in options]
    assert len(worths) > 1
    assert [suggestion.worth for suggestion in response.context["hint"].suggestions] == worths
    assert f'class="reason">{response.context["hint"].reason}<' in response.text
    assert heading in response.text


def test_a_game_with_hints_sets_no_best_score(ana, ask):
    store = begin("yams", ana)
    make(store, ROLL)
    ask(store)
    finish_yams(store.game_id, ana)
    assert Tally.objects.values_list("played", "best").get() == (1, None)


def test_there_is_no_hint_against_people_or_in_the_daily(ana, make_user, ask, visit):
    with_guest, with_user = begin("yams", ana, "Bob", "@easy"), begin("yams", ana, make_user("BOB"))
    for store in (with_guest, with_user, begin("lemon", ana, venue=Venue.DAILY)):
        make(store, ROLL)
        refusal = ask(store)
        assert refusal.status_code == 403
        assert "no hints against people, or on dice that others share" in refusal.text
        assert not store.load().hinted
    assert 'id="hint"' not in visit(with_guest, "local/").text


def test_a_refused_hint_leaves_the_game_unmarked(ana, ask, visit):
    store = begin("yams", ana, "@easy")
    assert "Roll the dice first." in ask(store).text
    make(store, ROLL)
    assert visit(store, "hint/").status_code == 405
    assert ask(store, version="0").status_code == 409
    assert ask(store, table="another").status_code == 409
    make(store, choose("any:N1"), PASS)
    finish(store, moves=4)
    assert "It is Pip’s turn." in ask(store).text
    assert not store.load().hinted


@pytest.mark.postgres_too
def test_a_move_that_slips_in_before_the_lock_stops_the_hint(ana):
    store = begin("yams", ana)
    seen = make(store, ROLL)
    make(store, ROLL)
    with pytest.raises(Stale):
        take_hint(store, seen, Viewer(Mode.LIVE, 0))
    assert not store.load().hinted


@pytest.mark.django_db
def test_the_demo_has_hints_and_they_hold_no_seed():
    client = Client()
    assert 'formaction="/demo/hint/"' in client.get("/demo/").text
    post_move(client, "/demo/", ROLL, 0)
    page = client.post("/demo/hint/", {"confirmed": "yes"}).text
    store = DemoStore(client.cookies["demo"].value)
    assert "suggestions" in page
    assert store.load().hinted
    assert store.record().seed.hex() not in page


def test_the_way_back_stays_on_this_site(ana, ask):
    store = begin("yams", ana)
    assert ask(store, back="/games/1/live/").context["back"] == "/games/1/live/"
    for back in ("//example.com/", "https://example.com/", "javascript:go()", "/\\x", "/\0"):
        assert ask(store, back=back).context["back"] == store.load().url


def test_a_first_hand_die_is_told_from_its_twin():
    hand = Hand((4, 4, 2, 6, 6), rolls=2, first_hand=(0, 3))
    position = SheetPosition((Sheet((None,) * 39, hand),), (False,))
    texts = [
        wording_of(GAMES["yams"]).choice(position, (Keep(slots), Roll())).text
        for slots in ((0,), (1,), (0, 1), ())
    ]
    assert texts == [
        "Keep 4 (1st) and roll",
        "Keep 4 and roll",
        "Keep 4, 4 and roll",
        "Roll all five again",
    ]


def test_the_choices_of_bones_say_how_the_dice_are_counted():
    position = BonesPosition(round=Round((5, 5, 5, 2, 1), thrown=(0, 1, 2, 3), stake=10))
    whole, singly = Keep((0, 1, 2)), Keep((0, 1, 2), singles=True)
    plans = (whole, Bank()), (singly, Bank()), (singly, Roll()), (Keep(()), Roll())
    assert [wording_of(GAMES["bones"]).choice(position, plan).text for plan in plans] == [
        "Keep 5, 5, 5 and bank 60",
        "Keep 5, 5, 5 and bank 25",
        "Keep 5, 5, 5 one by one, for 15, and roll",
        "Throw the pair again",
    ]
