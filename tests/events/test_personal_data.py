import re
from datetime import timedelta

import time_machine
from django.core.management import call_command
from django.utils import timezone

from chat.models import Report
from circles import membership
from credits.audit import find_faults
from games.models import Contest, Entry, Event, EventPlayer, Game, Sitting
from games.seats import blocks
from tests.accounts.download import everything_about
from tests.events.steps import hold, totals_on
from tests.games.playing import client_of, text_of
from tests.games.test_personal_data import delete_account


def test_the_download_has_events_held_and_played_but_no_secret_seed(event, ana, bob):
    phone = event.join("Bobby", client_of(bob))
    event.start("Gran")
    total = event.play(phone)
    (played,) = everything_about(bob)["events_played"]
    assert (played["event"], played["name"]) == (event.id, "Bobby")
    assert [(each["round"], each["total"]) for each in played["rounds"]] == [(1, total)]
    assert [each["id"] for each in everything_about(ana)["events_hosted"]] == [event.id]
    assert Contest.objects.get().seed not in str([everything_about(ana), everything_about(bob)])


def test_a_deleted_account_keeps_its_rank_without_its_name(ana, bob):
    event = hold(ana)
    phone = event.join("Bobby", client_of(bob))
    event.start("Gran")
    total = event.play(phone)
    event.close()
    delete_account(bob)
    call_command("clear_erased")
    assert event.standings() == [(1, "(deleted)", total), (2, "Gran", 0)]
    assert not EventPlayer.objects.filter(user=bob).exists()
    assert list(Entry.objects.values_list("name", "game")) == [("(deleted)", None)]
    assert find_faults() == []


def test_a_round_does_not_wait_for_a_deleted_account(event, bob):
    event.join("Bobby", client_of(bob))
    (gran,) = event.start("Gran")
    event.play(gran)
    delete_account(bob)
    assert not event.row.is_in_round


def test_when_the_host_goes_the_event_ends_and_its_players_keep_the_result(event, ana):
    gran, _joe = event.start("Gran", "Joe")
    total, unstarted = event.play(gran, turns=2), hold(ana)
    delete_account(ana)
    assert "The event is over" in event.page(gran)
    assert totals_on(event.page(gran))["Gran"] == total
    assert not Event.objects.filter(pk=unstarted.id).exists()
    assert find_faults() == []


def test_a_player_does_not_read_the_name_of_someone_whom_they_have_blocked(event, bob, cleo):
    phone, _ = event.join("Bob", client_of(bob)), event.join("Insult", client_of(cleo))
    event.press("start")
    blocks.block(bob, cleo)
    for path in "play/", "standings/":
        assert "(blocked)" in totals_on(event.page(phone, path))
        assert "Insult" not in event.page(phone, path)


def test_a_reported_name_is_taken_down_in_every_round(event, bob, make_user):
    phone = event.join("Bob", client_of(bob))
    (rude,) = event.start("Rude")
    event.table(rude), event.close(), event.press("start"), event.table(rude)
    (report,) = re.findall('href="(/report/[^"]+)"', event.page(phone, "standings/"))
    assert phone.post(report, {"block": "on"}).url == f"{event.url}play/"
    assert "Rude" not in event.page(phone, "standings/")
    admin = client_of(make_user("BOSS", is_staff=True, is_superuser=True))
    chosen = {"action": "remove_messages", "_selected_action": Report.objects.get(text="Rude").pk}
    admin.post("/admin/chat/report/", chosen | {"post": "yes"})
    assert "Rude" not in event.page()
    assert not Entry.objects.filter(name="Rude").exists()
    event.about("(deleted)", name="Rudi")
    assert event.table(rude).names == ("Rudi",)


def test_clearing_up_ends_what_is_abandoned_and_then_keeps_only_results(event, ana):
    gran, _joe, _pest = event.start("Gran", "Joe", "Pest")
    total, unstarted = event.play(gran, turns=2), hold(ana)
    event.about("Pest", remove="yes", confirmed="yes")
    for days, is_over in (29, False), (31, True), (120, True):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            call_command("tidy_games")
        assert (event.row.is_over, Game.objects.count()) == (is_over, 1)
        assert Event.objects.filter(pk=unstarted.id).exists() != is_over
    with time_machine.travel(timezone.now() + timedelta(days=122)):
        call_command("tidy_games")
    assert (Game.objects.count(), Sitting.objects.count()) == (0, 0)
    assert set(EventPlayer.objects.values_list("name", "browser")) == {
        (name, "") for name in ("Gran", "Joe", "(deleted)")
    }
    assert event.standings() == [(1, "Gran", total), (2, "Joe", 0)]
    assert find_faults() == []


def test_a_circle_shows_its_event_to_members_and_keeps_its_result(ana, bob, cleo):
    circle = membership.create(ana, "The Pops")
    membership.join(circle.join_token, bob)
    home, member, stranger = circle.get_absolute_url(), client_of(bob), client_of(cleo)
    assert stranger.post(f"{home}events/").status_code == 404
    event, private = hold(ana, at=f"{home}events/"), hold(ana)
    assert f"/join/{event.code}/" in text_of(member.get(home))
    assert private.code not in text_of(member.get(home))
    gran, _joe = event.start("Gran", "Joe")
    total, result = event.play(gran), f"{home}events/{event.id}/"
    assert member.get(result).status_code == 404
    event.close()
    delete_account(ana)
    assert f'href="events/{event.id}/"' in text_of(member.get(home))
    assert totals_on(text_of(member.get(result))) == {"Gran": total, "Joe": 0}
    assert stranger.get(result).status_code == 404
