import random
import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.utils import timezone

from games import bots
from games.bots.sheet.forecast import forecast
from games.rules import GAMES
from games.rules.bones import BonesPosition, Round, Standing
from games.rules.moves import Bank, Choose, Keep, Pass, Roll, write_move
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.sheets import LEMON
from games.study.history import History
from games.study.puzzles import dealer_of
from games.study.puzzles.base import Pick
from games.study.puzzles.judging import answer
from games.study.reviewer import verdict_of
from games.study.verdict import Mistake
from games.table import Venue
from tests.games.playing import PASS, ROLL, choose, client_of, keep, resign, text_of
from tests.study.finishing import SEED, begin, finish, make
from tests.study.test_accuracy import record_of

ALL = (0, 1, 2, 3, 4)


def pick_of(plan):
    *calling, first, then = plan
    if isinstance(first, Choose):
        return Pick(first.box)
    play, call = "bank" if isinstance(then, Bank) else "roll", calling[0].box if calling else ""
    return Pick(play, first.slots, first.singles, call)


def address(number, plan, seat=0):
    pick = pick_of(plan)
    query = {
        "seat": seat,
        "puzzle": number,
        "play": pick.play,
        "keep": pick.keep,
        "call": pick.call,
    }
    return "puzzles/?" + urlencode(query | ({"singles": "on"} if pick.singles else {}), True)


def mistakes(store, seat=0):
    return verdict_of(store, store.load()).worth_mentioning(seat)


def lemon_sheet(open_boxes, dice, rolls):
    scores = tuple(None if box in open_boxes else 0 for box in LEMON.boxes)
    return Sheet(scores, Hand(dice, rolls=rolls, first_hand=ALL))


def retry(game, position, played, pick):
    book = bots.playbook(game)
    mistake = Mistake(0, position, played, book.options(position)[0].moves, 1)
    return answer(bots.rules_of(game), book, mistake, pick)


@pytest.fixture
def wasteful(ana):
    """Two turns of Quick Yams with three mistakes, and a guest who has decided nothing."""
    store = begin("quick", ana, "Bob")
    turn = (ROLL, keep(0), ROLL, choose("any:N6"), PASS)
    make(store, *turn, PASS, ROLL, choose("any:K4"), PASS, resign(1))
    return store


@pytest.mark.slow
@pytest.mark.parametrize("kind", GAMES)
def test_the_costliest_decisions_are_dealt_and_judged(ana, visit, kind):
    store = begin(kind, ana, *["@easy"] * (GAMES[kind].seat_counts[0] - 1))
    if not finish(store, moves=150).over:
        make(store, resign(0))
    dealt, review = mistakes(store), visit(store, "review/")
    assert len(dealt) == 5
    assert "Try again: 5 puzzles" in review.text
    (report, *_) = review.context["reports"]
    for number, (mistake, listed) in enumerate(zip(dealt, report.costliest, strict=True), 1):
        question = visit(store, f"puzzles/?puzzle={number}")
        shown = [die.face for die in question.context["scene"]["hand"] if not die.aside]
        assert shown == [die.face for die in listed.dice]
        assert " checked" not in question.text
        right = visit(store, address(number, mistake.best)).context
        assert (right["answer"].grade, right["run"].solved) == ("best", {number})
        same = visit(store, address(number, mistake.played)).context
        assert (same["answer"].grade, same["run"].solved) == ("same", set())
        best, played = same["answer"].lines
        assert (best.choice.text, played.behind) == (listed.best.text, listed.difference)
        assert played.labels == ("Your choice now", "In the game")
        assert same["answer"].reason == right["answer"].reason != ""


def test_a_new_choice_stands_between_the_best_and_the_games():
    position = SheetPosition((lemon_sheet(("ones", "sixes", "chance"), (6, 6, 6, 6, 2), 3),), (0,))
    chance, ones = (Choose("chance"), Pass()), (Choose("ones"), Pass())
    values = {o.moves[0].box: o.value for o in bots.playbook("lemon").options(position)}
    better = retry("lemon", position, ones, Pick("chance"))
    assert better.grade == "better"
    assert [(line.labels, line.choice.text, line.behind) for line in better.lines] == [
        (("Best",), "Score 24 in Sixes", ""),
        (("Your choice now",), "Score 26 in Chance", f"−{values['sixes'] - values['chance']:.1f}"),
        (("In the game",), "Score 0 in Ones", f"−{values['sixes'] - values['ones']:.1f}"),
    ]
    assert better.reason == (
        "Score 24 in Sixes: that is a good score for that box, "
        "and you save Chance for when you really need it."
    )
    assert better.figures == [
        "This turn adds 24 to the total, against 26. But later turns can then expect "
        f"{values['sixes'] - values['chance'] + 2:.1f} more.",
    ]
    assert retry("lemon", position, chance, Pick("ones")).grade == "worse"


def test_a_forecast_has_the_odds_that_can_be_worked_out_by_hand():
    sheet = lemon_sheet(("five-kind",), (6, 6, 6, 6, 2), 1)
    ahead = forecast(bots.playbook("lemon"), sheet, (Keep((0, 1, 2, 3)), Roll()))
    assert ahead.scores_in("five-kind") == pytest.approx(11 / 36)
    assert (ahead.zero, ahead.gain) == pytest.approx((25 / 36, 50 * 11 / 36))
    position = SheetPosition((sheet,), (False,))
    judged = retry("lemon", position, (Keep(()), Roll()), Pick("five-kind"))
    assert judged.figures[0] == "It makes a good “Five of a Kind”, of about 50, 31% of the time."


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yams", "quick", "lemon"])
def test_a_forecast_is_worth_what_the_coach_says(game):
    book, chooser = bots.playbook(game), random.Random(2)
    positions = History.of(record_of(game, "easy")).positions
    rolled = [p for p in positions[:-30] if p.sheets[0].hand.rolls in (1, 2)]
    for position in chooser.sample(rolled, 4):
        (sheet,) = position.sheets
        keeps = [o for o in book.options(position) if isinstance(o.moves[0], Keep)]
        option = chooser.choice(keeps[:4])
        ahead = forecast(book, sheet, option.moves)
        worth = sum(end.chance * end.value for end in ahead.endings)
        assert worth == pytest.approx(option.value, abs=0.02)


@pytest.mark.parametrize(
    ("mine", "theirs", "stake", "dice", "pick", "why"),
    [
        (
            200,
            200,
            200,
            (1, 2, 3),
            "roll",
            "bank 210: another throw would lose it all about 1 time in 3",
        ),
        (200, 200, 0, (1, 2, 3, 3, 6), "bank", "you have only 10 to lose"),
        (400, 460, 50, (1, 2, 3), "roll", "kicks your opponent back to 0"),
        (500, 200, 45, (1, 2, 3), "bank", "would land you on 555"),
        (900, 200, 45, (1, 2, 3), "roll", "puts you on the tank"),
    ],
)
def test_bones_names_the_reason(mine, theirs, stake, dice, pick, why):
    round_ = Round((*dice, 1, 1)[:5], ALL[: len(dice)], stake=stake, rolls=2)
    standings = (Standing(mine, True), Standing(theirs, True))
    position = BonesPosition(standings, starter=0, round=round_)
    played = dealer_of(GAMES["bones"], bots.playbook("bones")).plan(Pick(pick, (0,)))
    assert why in retry("bones", position, played, Pick(pick, (0,))).reason


def test_a_question_does_not_show_what_was_played(wasteful, visit):
    for number, mistake in enumerate(mistakes(wasteful), 1):
        page = visit(wasteful, f"puzzles/?seat=0&puzzle={number}").text
        scores = mistake.position.sheets[0].scores
        assert len(re.findall('data-box="', page)) == scores.count(None)
        assert not re.search("checked|aria-pressed", page)


def test_fewer_than_five_and_none(wasteful, ana, visit):
    assert "Puzzle 1 of 3" in visit(wasteful, "puzzles/?seat=0").text
    last = visit(wasteful, address(3, mistakes(wasteful)[2].best) + "&solved=19")
    assert "Solved: 2 of 3" in client_of(ana).get(last.context["onward"]).text
    assert "before there was anything to decide" in visit(wasteful, "puzzles/?seat=1").text
    flawless = begin("lemon", ana, "@easy")
    best = bots.playbook("lemon").options(make(flawless, ROLL).position)[0]
    make(flawless, *map(write_move, best.moves), resign(0))
    assert "Well played!" in visit(flawless, "puzzles/").text
    assert "puzzles/" not in visit(flawless, "review/").text


def test_a_device_with_several_seats_is_asked_whose(wasteful, ana, make_user, visit):
    runs = visit(wasteful, "puzzles/").context["runs"]
    assert [(run.title, len(run.puzzles)) for run in runs] == [("Ana", 3), ("Bob", 0)]
    bob = make_user("BOB")
    store = begin("quick", ana, bob)
    make(store, PASS, ROLL, choose("any:YM"), PASS, resign(0))
    assert client_of(bob).get(f"/games/{store.game_id}/puzzles/").context["run"].fields["seat"] == 1


def test_all_at_once_each_seat_gets_its_own_dice(ana, visit):
    store = begin("quick", ana, "Bob", together=1)
    moves = [{**move, "seat": seat} for move in (ROLL, choose("any:YM")) for seat in (0, 1)]
    sheets = make(store, *moves).position.sheets
    make(store, {**PASS, "seat": 1}, {**PASS, "seat": 0}, resign(1))
    for seat, sheet in enumerate(sheets):
        hand = visit(store, f"puzzles/?seat={seat}").context["scene"]["hand"]
        assert tuple(die.face for die in hand) == sheet.hand.dice
        best = mistakes(store, seat)[0].best
        assert "That is the best play!" in visit(store, address(1, best, seat)).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("seat=7", "There is no such player."),
        ("seat=%00", "There is no such player."),
        ("seat=0&puzzle=4", "There is no such puzzle."),
        ("seat=0&puzzle=" + "9" * 5000, "There is no such puzzle."),
        ("seat=0&play=bank", "There is no such box."),
        ("seat=0&play=roll&keep=5", "There is no such die"),
        ("seat=0&play=roll&keep=1&keep=1", "A die is named twice."),
        ("seat=0&play=roll&" + urlencode({"keep": ALL}, True), "All five dice are kept."),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_named(wasteful, visit, query, message):
    page = visit(wasteful, f"puzzles/?{query}")
    assert page.status_code == 400
    assert message in text_of(page)


def test_the_rules_refuse_what_they_would_at_the_table(ana, visit):
    store = begin("lemon", ana, "@easy")
    make(store, ROLL, keep(0, 1, 2, 3), ROLL, ROLL, choose("five-kind"), PASS, resign(0))
    rolls = [mistake.position.sheets[0].hand.rolls for mistake in mistakes(store)]
    page = visit(store, address(rolls.index(3) + 1, (Keep(()), Roll())))
    assert (page.status_code, "All three rolls are used" in page.text) == (400, True)


@pytest.mark.slow
def test_a_dailys_puzzles_are_its_players_alone_and_throw_no_dice(ana, make_user, visit):
    day = {"venue": Venue.DAILY, "closes_at": timezone.now() + timedelta(hours=5)}
    eve = make_user("EVE")
    store, unfinished = begin("lemon", ana, **day), begin("lemon", eve, **day)
    finish(store)
    make(unfinished, ROLL)
    for page in ("puzzles/", address(1, mistakes(store)[0].best)):
        own = visit(store, page)
        assert (own.status_code, SEED in own.text) == (200, False)
        assert "no-store" in own["Cache-Control"]
        for stranger in (client_of(eve), Client()):
            assert stranger.get(f"/games/{store.game_id}/{page}").status_code == 404
        assert client_of(eve).get(f"/games/{unfinished.game_id}/{page}").status_code == 403


def test_the_tables_ending_gives_the_viewers_accuracy_and_leads_to_the_puzzles(ana, visit):
    store = begin("quick", ana, "@easy")
    make(store, ROLL, choose("any:YM"), PASS, resign(0))
    (own, _bot) = verdict_of(store, store.load()).seats
    story = visit(store, "story/", headers={"Accept": "application/json"}).json()["html"]
    assert f"Your accuracy: {own.accuracy}%." in story
    assert f'{store.load().url}puzzles/?seat=0">Try again: 1 puzzle<' in story
