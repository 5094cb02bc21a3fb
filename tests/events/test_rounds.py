import json
from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.events import coaching
from games.models import Contest, Event, EventEntry
from games.play import timers
from tests.events.steps import hold, totals_on
from tests.games.playing import ROLL, client_of, text_of


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


def watch(clock, seconds):
    """Time passes under a server that is up."""
    for _ in range(seconds):
        clock.shift(timedelta(seconds=1))
        timers.Timers().keep_pulse()


def test_an_event_adds_its_rounds_and_equal_totals_share_a_rank(event):
    gran, joe, zoe, sleepy = event.start("Gran", "Joe", "Zoë", "Sleepy")
    good, _, poor = event.play(gran), event.play(joe), event.play(zoe, pick=min)
    first_dice = event.table(gran).seed_hash
    assert first_dice == event.table(zoe).seed_hash
    event.close()
    assert event.standings() == [
        (1, "Gran", good),
        (1, "Joe", good),
        (3, "Zoë", poor),
        (4, "Sleepy", 0),
    ]
    event.press("start")
    assert event.table(gran).seed_hash != first_dice
    second, part = event.play(joe), event.play(sleepy, turns=2)
    event.close()
    rows = {row["name"]: row for row in event.results()}
    assert [rows["Joe"][column] for column in ("rank", "round_1", "round_2", "total")] == [
        str(number) for number in (1, good, second, good + second)
    ]
    assert (rows["Gran"]["total"], rows["Sleepy"]["total"]) == (str(good), str(part))
    assert "You won!" in event.page(joe)
    assert "This event is over." in event.press("start")
    assert event.row.round == 2


def test_a_round_closes_when_its_last_player_finishes_and_opens_the_dice_check(event):
    gran, joe = event.start("Gran", "Joe")
    event.play(gran)
    record = f"{event.table(gran).url}record.json"
    assert event.row.is_in_round
    assert gran.get(record).status_code == 403
    event.play(joe)
    assert not event.row.is_in_round
    assert json.loads(gran.get(record).content)["seed"] == Contest.objects.get().seed
    assert "Round 1 of 2 is over" in event.page(gran)
    assert f"{event.table(gran).url}check/" in event.page(gran, "standings/")


def test_when_time_runs_out_a_sheet_counts_as_it_stands(ana, clock):
    event = hold(ana, minutes=1)
    gran, _joe = event.start("Gran", "Joe")
    total = event.play(gran, turns=2)
    event.press("more-time", minutes=1)
    watch(clock, 119)
    assert event.move(gran, ROLL).status_code == 302
    watch(clock, 1)
    assert event.move(gran, ROLL).status_code == 403
    assert event.standings() == [(1, "Gran", total), (2, "Joe", 0)]
    assert "The round has already closed." in event.press("more-time", minutes=1)


def test_an_outage_past_the_rounds_end_publishes_no_seed_and_gives_the_time_back(ana, clock):
    event = hold(ana, minutes=1)
    gran, _joe = event.start("Gran", "Joe")
    watch(clock, 20)
    clock.shift(timedelta(hours=1))
    assert not event.table(gran).seed  # asked before the timers have woken
    timers.Timers().keep_pulse()
    assert event.row.round_ends_at - timezone.now() == timedelta(seconds=40 + 10)
    assert event.move(gran, ROLL).status_code == 302


def test_the_quiet_before_a_round_is_no_outage(event, clock):
    event.start("Gran", "Joe")
    watch(clock, 2)
    event.close()
    clock.shift(timedelta(hours=1))
    event.press("start")
    watch(clock, 1)
    assert event.row.round_ends_at - timezone.now() == timedelta(seconds=299)


def test_nobody_sees_the_points_of_a_turn_that_they_have_not_finished(event):
    gran, joe, _zoe = event.start("Gran", "Joe", "Zoë")
    television = event.television()
    after = [event.play(gran, turns=1) for _ in range(6)]
    assert after == sorted(set(after))
    own = event.play(joe, turns=2, pick=min)

    def shown_to_all():
        pages = text_of(television()), event.page(), event.page(path="standings/")
        in_file = {row["name"]: int(row["total"]) for row in event.results(gran)}
        return {totals["Gran"] for totals in (*map(totals_on, pages), in_file)}

    assert totals_on(event.page(joe))["Gran"] == after[1]
    assert totals_on(event.page(joe, "standings/"))["Gran"] == after[1]
    assert totals_on(event.page(gran))["Joe"] == own
    assert shown_to_all() == {0}  # Zoë has yet to open her table
    event.about("Zoë", remove="yes", confirmed="yes")
    assert shown_to_all() == {after[1]}
    pages = text_of(television()), event.page(), event.page(gran), event.page(joe)
    assert not any(Contest.objects.get().seed in page for page in pages)
    assert 'class="die' not in text_of(television())
    event.close()
    assert shown_to_all() == {after[-1]}


def test_a_phone_shows_its_own_rank_between_its_neighbours(event):
    phones = event.start("Al", "Bo", "Cy", "Di", "Ed")
    for turns, phone in enumerate(phones):
        event.play(phone, turns=turns)
    event.close()
    event.press("start")
    page = event.page(phones[2])
    assert list(totals_on(page)) == ["Di", "You", "Bo"]
    assert 'data-rank="3"' in page


def test_the_prize_for_accuracy_goes_to_whoever_chose_best_in_every_round(event):
    gran, joe, zoe = event.start("Gran", "Joe", "Zoë")
    television = event.television()
    event.play_perfectly(gran), event.play(joe), event.play_perfectly(zoe)
    event.press("start")
    event.play_perfectly(gran), event.play(joe), event.play(zoe, turns=1)
    event.close()
    assert "The coach is finding who chose best" in event.page(gran)
    coaching.review_waiting()
    accuracy = {row["name"]: row["accuracy"] for row in event.results()}
    assert int(accuracy["Gran"]) == 100 > int(accuracy["Joe"])
    assert accuracy["Zoë"] == ""
    for page in event.page(), event.page(joe), text_of(television()):
        prize = page.partition('id="accuracy-prize"')[2].partition("</p>")[0]
        assert f"{accuracy['Gran']}%" in prize
        assert ("Gran" in prize, "Joe" in prize, "Zoë" in prize) == (True, False, False)


def test_an_accuracy_that_ends_in_a_half_goes_up_as_every_other_average_does(event):
    gran, _joe = event.start("Gran", "Joe")
    event.play(gran), event.close(), event.press("start")
    event.play(gran), event.close()
    EventEntry.objects.update(awaits_coach=False, accuracy=89 + F("round"))
    assert event.results()[0]["accuracy"] == "91"


def test_there_is_no_prize_for_accuracy_where_the_coach_only_estimates(ana):
    sheet = {
        "name": "Two",
        "columns": [{"id": "a", "fill": "any"}, {"id": "b", "fill": "down"}],
        "rows": [],
    }
    event = hold(ana, game="house", sheet=json.dumps(sheet))
    gran, _joe = event.start("Gran", "Joe")
    event.play(gran)
    page = event.close()
    assert "Highest total" in page
    assert "accuracy-prize" not in page


def test_a_name_in_the_results_is_text(event):
    event.start("=1+1", 'Zoë, "Z"', "<b>x</b>")
    assert [row["name"] for row in event.results()] == ["'=1+1", 'Zoë, "Z"', "<b>x</b>"]
    assert event.host.get(f"{event.url}results.csv").content.startswith("\ufeffrank,".encode())
    assert b"<b>x</b>" not in event.host.get(event.url).content + event.television()().content


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"game": "bones"}, "Choose Quick Yams"),
        ({"rounds": 11}, "from 1 to 10 rounds"),
        ({"rounds": 0}, "from 1 to 10 rounds"),
        ({"minutes": "0.5"}, "from 1 to 240 whole minutes"),
        ({"game": "house", "sheet": "{"}, "not valid JSON"),
    ],
)
def test_a_faulty_form_makes_no_event_and_names_the_cause(ana, fields, words):
    assert words in text_of(client_of(ana).post("/events/", fields))
    assert not Event.objects.exists()


def test_a_form_sent_twice_makes_one_event_with_time_for_its_sheet(ana):
    urls = {client_of(ana).post("/events/", {"key": "abc"}).url for _ in range(2)}
    event = Event.objects.get()
    assert (urls, event.kind, event.rounds, event.minutes) == (
        {f"/events/{event.pk}/"},
        "quick",
        1,
        10,
    )


def test_a_stale_button_neither_starts_nor_closes_a_later_round(ana):
    event = hold(ana, rounds=3)
    event.start("Gran", "Joe")
    event.press("start")
    event.close()
    event.press("start", round=1)
    assert (event.row.round, event.row.is_in_round) == (1, False)
    event.press("start", round=2)
    event.press("close", round=1, confirmed="yes")
    assert event.row.is_in_round
    assert "2 players have not finished" in event.press("close", round=2)


def test_only_the_host_has_the_controls_and_a_stranger_sees_nothing(event, bob):
    player = event.join("Bob", client_of(bob))
    event.join("Gran")
    buttons = "start", "more-time", "close", "let-in", "play-too", "code", "end"
    for button in (*buttons, f"players/{event.id_of('Gran')}"):
        assert player.post(f"{event.url}{button}/", {"confirmed": "yes"}).status_code == 404
    for path in "", "play/", "standings/", "results.csv":
        assert Client().get(event.url + path).status_code == 404
    assert event.row.round == 0
