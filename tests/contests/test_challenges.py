import html
import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client
from django.utils import timezone

from accounts.erasure import erase
from chat.models import Report
from games import limits
from games.casual.visitor import Visitor
from games.contests import challenges
from games.models import Challenge, Contest, Entry, Game, Player
from games.play.stores.database import GameStore
from games.rules.record import Record
from games.seats import blocks
from tests.accounts.download import everything_about
from tests.casual.steps import AS_SCRIPT, QUICK_DAILY, log_out, make, play_out, start, total
from tests.contests.steps import challenge_from, made_by, phone, take
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    client_of,
    finish_yams,
    first_open_box,
    load,
    new_game,
    pass_to,
    play,
    post_move,
    text_of,
)

pytestmark = pytest.mark.django_db


def listed(client, link):
    return [(line.rank, line.name) for line in client.get(link).context["lines"]]


@pytest.fixture
def maker():
    return phone("Ana")


@pytest.fixture
def link(maker):
    return made_by(maker)[0]


def test_a_friend_meets_the_makers_dice_sees_each_turn_after_their_own_and_then_both_sheets(maker):
    link, source = made_by(maker, "/quick/", bots="1")
    assert f'action="{source.url}challenge/"' in maker.get("/quick/").text
    assert challenge_from(maker, source) == link
    preview = re.search('og:title" content="(.*?)"', text_of(Client().get(link)))[1]
    assert preview == f"Ana scored {total(source)} at Quick Yams. Can you beat that?"
    turns = [
        step.after.position.inked
        for step in GameStore(source.id).record().steps()
        if step.before.position.turn == 0 and step.move.__class__.__name__ == "Pass"
    ]
    bob, table = take(link, "Bob")
    assert table.seed_hash == source.seed_hash
    for number, inked in enumerate(turns[:-1], 1):
        table = make(bob, f"{link}play/", table, ROLL)
        for page in ("play/", "turn/"):
            assert f"Turn {number}, Ana" not in bob.get(link + page).text
        table = play_out(table, turns=1)
        for page in ("play/", "turn/"):
            assert f"Turn {number}, Ana: <b>{inked.points} in" in bob.get(link + page).text
    makers_entry = Challenge.objects.get().maker
    for page in ("", "play/", f"against/{makers_entry.pk}/"):
        assert "side-by-side" not in bob.get(link + page, follow=True).text
    table = play_out(table)
    for page in ("", "play/"):
        text = bob.get(link + page).text
        assert f"Ana wins by {total(source) - total(table)} points" in text
        assert f"<td>{total(table)}</td><td>{total(source)}</td>" in text
        assert text.count('class="decision"') == 3


@pytest.mark.postgres_too
def test_the_maker_is_told_on_coming_back_and_one_tap_challenges_back_on_new_dice(maker, link):
    news = "answered your challenge"
    (bob, bobs), (_, cleos) = take(link, "Bob"), take(link, "ana", phone("Cleo"))
    assert news not in maker.get("/").text
    play_out(bobs), play_out(cleos, clever=0), take(link, "Dan")
    assert news in maker.get("/").text
    assert news not in bob.get("/").text
    assert listed(maker, link) == [(1, "Ana"), (1, "ana 2"), (3, "Bob"), (None, "Dan")]
    assert news not in maker.get("/").text
    dans = Entry.objects.get(name="Dan")
    assert maker.get(f"{link}against/{dans.pk}/").url == link
    assert "You beat Bob" in maker.get(f"{link}against/{Entry.objects.get(name='Bob').pk}/").text

    back = challenge_from(bob, bobs, "Bob")
    table = bob.get(back, follow=True).context["table"]
    assert (table.version, table.seed_hash != bobs.seed_hash) == (0, True)
    assert "no score to beat yet" in maker.post(back, {"name": "Ana"}).text
    play_out(table)
    assert news in maker.get("/").text
    assert back in maker.get(link).text
    assert take(back, "Ana")[1].seed_hash == table.seed_hash
    assert all(each in maker.get("/challenges/").text for each in (link, back))


@pytest.mark.parametrize("together", [0, 1])
def test_a_first_seats_part_becomes_a_whole_one_seat_record_and_any_other_seat_gets_new_dice(
    make_user, together
):
    ana, bob = make_user("ANA"), make_user("BOB")
    game = new_game(ana, "BOB", kind="junior", together=together)
    if together:
        table = load(game)
        while not table.over:
            seat = table.movers[0]
            box = table.rules.open_boxes(table.position.sheets[seat].scores)[0]
            moves = (ROLL, {"move": "choose", "box": box}, {"move": "pass"})
            table = play(game, (ana, bob)[seat], *(move | {"seat": seat} for move in moves))
    else:
        play(game, ana, ROLL, pass_to(1))  # a turn put aside
        table = finish_yams(game, ana, bob)
    link = challenge_from(client_of(ana), table)
    copy = Challenge.objects.get().maker
    assert load(copy.game_id).position.sheets == table.position.sheets[:1]
    assert (copy.total, copy.total_after(0), copy.finished) == (total(table), 0, True)
    ending = client_of(bob).get(f"{table.url}live/")
    explained = client_of(bob).post(
        f"{table.url}challenge/", {"name": ending.context["challenger"]}
    )
    assert "You play new dice first" in explained.text
    assert challenge_from(client_of(bob), table, "Bob") != link
    assert Contest.objects.latest("pk").seed != table.seed
    client_of(ana).post(f"{link}withdraw/", {"confirmed": "yes"})
    record = Record.from_json(client_of(ana).get(f"/games/{copy.game_id}/record.json").json())
    assert record.replay().position == load(copy.game_id).position
    assert all(move["throw"]["seat"] == 0 for move in record.moves if move["move"] == "roll")


def test_a_dailys_dice_are_never_lent_nor_a_seed_that_was_published(maker):
    daily = play_out(start(maker, QUICK_DAILY))
    assert maker.get(challenge_from(maker, daily), follow=True).context["table"].version == 0
    link, source = made_by(maker)
    maker.post(f"{link}withdraw/", {"confirmed": "yes"})
    assert challenge_from(maker, source) != link
    assert len(set(Contest.objects.values_list("seed", flat=True))) == Contest.objects.count() == 4


def test_the_demo_can_be_a_challenge_too(maker):
    table = maker.get("/demo/?game=quick", follow=True).context["table"]
    while not table.over:
        for move in (ROLL, choose(first_open_box(table)), PASS):
            table = post_move(maker, "/demo/", move, table.version, follow=True).context["table"]
    link = challenge_from(maker, table)
    assert challenge_from(maker, table) == link
    assert take(link, "Bob")[1].seed_hash == table.seed_hash


def test_the_copy_counts_in_no_stats_a_second_time(maker):
    made_by(maker, "/lemon/")
    assert Player.objects.get().played == 1


def test_only_a_finished_sheet_game_of_ones_own_can_be_a_challenge(maker):
    table = start(maker, "/junior/", bots="0")
    assert maker.post(f"{table.url}challenge/", {"name": "Ana"}).status_code == 403
    assert Client().post(f"{play_out(table).url}challenge/", {"name": "Eve"}).status_code == 404
    start(maker, "/bones/", bots="1")
    assert "challenge/" not in maker.get("/bones/").text
    assert "tries to beat" in maker.post(f"{table.url}challenge/", {"name": ""}).text
    assert not Challenge.objects.exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Type your name"),
        ("x" * 21, "too long"),
        ("a\0", "invisible"),
        ("@ana", "cannot start"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(link, name, cause):
    answer = Client().post(link, {"name": name})
    assert (answer.status_code, cause in answer.text, Entry.objects.count()) == (400, True, 1)


def test_a_name_stays_text(maker):
    name = '"><b>x'
    link = challenge_from(maker, play_out(start(maker, "/junior/", bots="0")), name)
    bob, table = take(link, "Bob")
    pages = [Client().get(link), bob.get(f"{link}play/")]
    play_out(table, turns=1)
    pages.append(bob.get(f"{link}turn/"))
    play_out(load(table.id))
    pages += [bob.get(link), bob.get("/challenges/")]
    assert all(name not in page.text and html.escape(name) in page.text for page in pages)


@pytest.mark.postgres_too
def test_a_browser_takes_it_once_whoever_is_logged_in(link, make_user):
    tablet, table = take(link, "Bob", client_of(make_user("BOB")))
    assert take(link, "Bobby", tablet)[1] == table
    log_out(tablet)
    assert "already been played" in tablet.post(link, {"name": "Bob"}, follow=True).text
    guest, own = take(link, "Cleo")
    guest.force_login(make_user("CLEO"))
    assert take(link, "Cleo", guest)[1] == own
    assert Entry.objects.count() == 3


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_the_last_place_goes_to_one_of_those_who_race_for_it(link, monkeypatch):
    monkeypatch.setattr(limits, "CHALLENGE_TAKERS", 2)
    take(link, "Bob")
    at_once(
        *(lambda n=n: challenges.take(Challenge.objects.get(), Visitor(None, n), n) for n in "abc")
    )
    full = Client().post(link, {"name": "Late"})
    assert (full.status_code, "is full" in full.text, Entry.objects.count()) == (409, True, 3)


def test_the_seed_reaches_no_taker_for_30_days_and_then_every_entry_can_be_checked(
    link, make_user, monkeypatch
):
    user = make_user("BOB", is_staff=True, is_superuser=True)
    bob, table = take(link, "Bob", client_of(user))
    cleo, halfway = take(link, "Cleo")
    play_out(table), play_out(halfway, turns=2)
    contest = Contest.objects.get()
    pages = [link + page for page in ("", "play/", "turn/")]
    pages += [
        table.url + page for page in ("replay/", "review/", "story/", "check/", "record.json")
    ]
    pages += [f"/admin/games/game/{entry.game_id}/change/" for entry in contest.entries.all()]

    def everything():
        texts = [bob.get(page, **how).text for page in pages for how in ({}, AS_SCRIPT)]
        return "".join(texts) + json.dumps(everything_about(user), cls=DjangoJSONEncoder)

    assert not re.search(f"{contest.seed}|/advice/\\?", everything())
    assert contest.closes_at - contest.created_at > timedelta(days=30, seconds=-5)
    monkeypatch.setattr(timezone, "now", lambda: contest.closes_at)
    assert "has closed" in Client().post(link, {"name": "Late"}).text
    assert post_move(cleo, f"{link}play/", ROLL, load(halfway.id).version).status_code == 403
    assert None not in dict(listed(cleo, link))
    for client, game in ((bob, table), (cleo, halfway)):
        assert contest.seed in client.get(f"{game.url}check/").text
    monkeypatch.setattr(timezone, "now", lambda: contest.closes_at + timedelta(days=60, seconds=1))
    call_command("tidy_games")
    assert not Game.objects.filter(venue="challenge").exists()
    assert Client().get(link).status_code == 404


def test_only_the_maker_withdraws_it_and_then_the_link_names_nobody(maker, link):
    bob, table = take(link, "Bob")
    play_out(table)
    assert bob.post(f"{link}withdraw/", {"confirmed": "yes"}).status_code == 403
    assert "Withdraw this challenge?" in maker.post(f"{link}withdraw/").text
    assert Client().get(link).status_code == 200
    maker.post(f"{link}withdraw/", {"confirmed": "yes"})
    gone = Client().post(link, {"name": "Late"})
    assert (gone.status_code, "Ana" in gone.text) == (410, False)
    assert listed(bob, link) == [(1, "Ana"), (2, "Bob")]


@pytest.mark.postgres_too
def test_it_is_in_the_download_and_a_deleted_account_leaves_no_name_in_it(make_user):
    ana, bob = make_user("ANA"), make_user("BOB")
    link, source = made_by(client_of(ana))
    play_out(take(link, "Bob", client_of(bob))[1])
    cleo, table = take(link, "Cleo")
    (exported,) = everything_about(ana)["challenges"]
    assert (exported["link"], exported["made_by_you"], exported["total"]) == (
        link,
        True,
        total(source),
    )
    erase(bob), erase(ana)
    assert Client().get(link).status_code == 410
    assert [name for _, name in listed(cleo, link)] == ["(deleted)", "(deleted) 2", "Cleo"]
    assert cleo.get(f"{link}play/").status_code == 200
    assert list(Game.objects.values_list("pk", flat=True)) == [table.id]


def test_a_name_can_be_reported_its_bearer_blocked_and_an_admin_takes_it_down(make_user):
    ana = make_user("ANA")
    maker = client_of(ana)
    link, _ = made_by(maker)
    rude, table = take(link, "Rude")
    report = re.search('href="(/report/[^"]+)"', maker.get(link).text)[1]
    assert rude.get(report).status_code == maker.get(f"{report[:-2]}/").status_code == 404
    maker.post(report, {"block": "on"})
    assert listed(maker, link) == [(1, "Ana")]
    other = made_by(maker, "/french/")[0]
    assert rude.post(other, {"name": "Rude"}).status_code == 410
    bob = make_user("BOB")
    blocks.block(bob, ana)
    assert client_of(bob).get(other).status_code == 410

    for _twice in range(2):
        Client().post(re.search('href="(/report/[^"]+)"', Client().get(other).text)[1])
    assert list(Report.objects.order_by("pk").values_list("text", flat=True)) == ["Rude", "Ana"]
    admin, ids = (
        client_of(make_user("BOSS", is_staff=True, is_superuser=True)),
        Report.objects.values_list("pk", flat=True),
    )
    assert "Remove the name" in admin.get(f"/admin/chat/report/{ids[0]}/change/").text
    form = {"action": "remove_messages", "_selected_action": list(ids), "post": "yes"}
    admin.post("/admin/chat/report/", form)
    assert load(table.id).names == ("(deleted)",)
    assert Client().get(other).status_code == 410
