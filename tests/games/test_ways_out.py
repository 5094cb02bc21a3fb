"""Nobody loses a game through someone else. The first test walks through the manual's table."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.erasure import erase
from chat import conversation
from chat.models import Message
from credits import ledger
from credits.audit import find_faults
from games import bots
from games.models import Block, Game, InboxItem
from games.my_games import inbox
from games.play.stores.database import GameStore
from games.rules.bones import Standing
from games.rules.moves import write_move
from games.seats import blocks, seating, ways_out
from games.table import Actor, Mode, Viewer, authority, write_position
from games.table.refusals import NotAllowed
from tests.accounts.download import everything_about
from tests.games.playing import (
    PASS,
    ROLL,
    ask_for_rematch,
    at_once,
    choose,
    client_of,
    keep,
    load,
    new_game,
    pass_to,
    play,
    resign,
    text_of,
    wait,
)

MANUAL = Path(__file__).parents[2] / "docs/playing.md"
CONFIRMED = {"confirmed": "yes"}
N1 = choose("any:N1")
OWNER, INVITED, BYSTANDER, GUEST = range(4)


def cells_of_the_manual():
    lines = MANUAL.read_text().split("## Ways out")[1].splitlines()
    first = next(number for number, line in enumerate(lines) if line.startswith("| |"))
    rows = lines[first : lines.index("", first)]
    stages, _rule, *rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]
    return [
        pytest.param(row[0], stage, cell, id=f"{row[0]}: {stage}")
        for row in rows
        for stage, cell in zip(stages[1:], row[1:], strict=True)
    ]


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return partial(django_capture_on_commit_callbacks, execute=True)


def set_active(user, active, committing):
    with committing():
        user.is_active = active
        user.save()


def notices_of(user):
    return " ".join(line.text for line in inbox.waiting_for(user))


def join(game, user):
    seating.join(game, Game.objects.get(pk=game).join_token, user)


STAGES = {
    "Waiting for a seat": [],
    "Under way, no score yet": [ROLL, N1],
    "Under way, with a score": [ROLL, N1, PASS] * 4,
    "Finished": [ROLL, N1, PASS, resign(GUEST), resign(OWNER)],
}
EVENTS = {
    "An invited user leaves": (INVITED, "leave"),
    "An invited user deletes it": (INVITED, "delete"),
    "The owner leaves": (OWNER, "leave"),
    "The owner deletes it": (OWNER, "delete"),
    "An invited user’s account is deleted": (INVITED, "erase"),
    "The owner’s account is deleted": (OWNER, "erase"),
    "An invited user is deactivated": (INVITED, "deactivate"),
    "The owner is deactivated": (OWNER, "deactivate"),
}


def is_kept(case):
    assert not case.after.deleted
    assert case.after.position.sheets == case.before.position.sheets
    assert GameStore(case.after.id).record().replay().position == case.after.position
    assert Message.objects.filter(author=case.bystander).count() == 1
    assert ledger.balance(case.owner) == 46


def refused(case):
    is_kept(case)
    assert case.after == case.before
    assert 'class="notice error"' in case.answer
    assert case.notice == ""


def deleted(case, balance=46):
    assert case.after.deleted
    assert not Message.objects.exists()
    assert ledger.balance(case.owner) == balance
    assert case.notice == f"{case.name} deleted this game."


def refunded(case):
    deleted(case, balance=50)
    assert ("4 credits are back" in notices_of(case.owner)) == (case.seat != OWNER)


def guest(case):
    is_kept(case)
    seat = case.after.seats[case.seat]
    assert (seat.name, seat.kind, seat.user_id) == ("Bob", "guest", None)
    assert "You have left" in case.answer
    assert "BOB left" in case.notice
    assert "BOB left" in notices_of(case.owner)


def nameless(case):
    is_kept(case)
    assert case.after.seats[case.seat].name == "(deleted)"
    assert "deleted their account" in case.notice
    assert case.name not in case.notice


def resigned(case):
    nameless(case)
    assert case.after.position.out[case.seat]
    assert case.after.turn not in (None, case.seat)


def marked(case):
    is_kept(case)
    assert case.after.seats[case.seat].deactivated
    assert f"{case.name}’s account has been deactivated" in case.notice


def handed_over(case):
    assert (authority.host_seat(case.after), authority.has_auto_turns(case.after)) == (
        INVITED,
        True,
    )


def unchanged(case):
    is_kept(case)
    assert (case.after.revision, case.notice) == (case.before.revision, "")


OUTCOMES = [refused, deleted, refunded, guest, nameless, resigned, marked, handed_over, unchanged]


@pytest.mark.slow
@pytest.mark.parametrize(("event", "stage", "cell"), cells_of_the_manual())
def test_the_table_in_the_manual_is_true(event, stage, cell, ana, bob, cleo, committing):
    game = new_game(ana, bob, cleo, "Zoë" if STAGES[stage] else "@open")
    play(game, ana, *STAGES[stage], mode=Mode.LOCAL)
    if stage == "Finished":
        play(game, cleo, resign(BYSTANDER))
    conversation.post(game, Actor(Mode.LIVE, cleo.pk), "a", "Hello")
    seat, action = EVENTS[event]
    user = (ana, bob)[seat]
    case = SimpleNamespace(seat=seat, name=user.username, owner=ana, bystander=cleo)
    case.before = load(game)
    if action == "erase":
        erase(user)
    elif action == "deactivate":
        set_active(user, False, committing)
    else:
        url = f"/games/{game}/{action}/"
        case.answer = text_of(client_of(user).post(url, CONFIRMED, follow=True))
    case.after, case.notice = load(game), notices_of(cleo)
    checks = {check.__name__.replace("_", " "): check for check in OUTCOMES}
    for word in cell.lower().split(", "):
        checks[word](case)
    assert case.notice in text_of(client_of(cleo).get("/games/"))
    assert find_faults() == []


def test_the_manuals_table_leaves_nothing_out():
    cells = {cell.values[:2] for cell in cells_of_the_manual()}
    assert cells == {(event, stage) for event in EVENTS for stage in STAGES}


class TestDelete:
    def test_once_a_box_is_inked_it_asks_whether_to_leave(self, game, ana, bob):
        play(game, ana, ROLL, N1)
        assert "Delete game" in text_of(client_of(bob).post(f"/games/{game}/delete/"))
        play(game, ana, PASS)
        assert "stays for them" in text_of(client_of(bob).post(f"/games/{game}/delete/"))

    def test_a_zero_is_a_score_too(self, game, ana, bob):
        Game.objects.filter(pk=game).update(seed="07" * 32)
        assert play(game, ana, ROLL, choose("any:YM"), PASS).position.inked.points == 0
        assert not ways_out.delete(game, bob)

    def test_at_bones_a_bank_is_a_score_even_if_it_is_lost_again(self, ana, bob):
        game = new_game(ana, bob, kind="bones")
        Game.objects.filter(pk=game).update(seed="07" * 32)
        table = load(game)
        while not any(table.rules.totals(table.position)):
            assert ways_out.would_delete(table, Viewer(Mode.LIVE, INVITED))
            move = write_move(bots.next_move("bones", "normal", table.position))
            table = play(game, ana, move, mode=Mode.LOCAL)
        fallen = replace(table.position, standings=(Standing(), Standing()))
        Game.objects.filter(pk=game).update(state=write_position(fallen))
        assert not ways_out.delete(game, bob)

    @pytest.mark.postgres_too
    def test_a_box_inked_at_the_same_moment_is_never_deleted(self, ana, bob, transactional_db):
        for _ in range(6):
            game = new_game(ana, bob)
            play(game, ana, ROLL, N1)
            inked, went = at_once(
                partial(play, game, ana, PASS), partial(ways_out.delete, game, bob)
            )
            assert went is isinstance(inked, Exception) is load(game).deleted


class TestAGameThatOutlivesItsOwner:
    @pytest.fixture
    def game(self, ana, bob):
        game = new_game(ana, "@open", "@open")
        join(game, bob)
        erase(ana)
        return game

    def test_the_one_who_joined_gets_the_link_and_play_starts(self, game, bob, cleo):
        assert Game.objects.get().join_token in text_of(client_of(bob).get(f"/games/{game}/"))
        join(game, cleo)
        assert play(game, bob, ROLL, N1, PASS).turn == 2
        assert play(game, cleo, ROLL, N1, PASS).turn == 1

    def test_or_seats_a_guest_and_keeps_out_whom_they_blocked(self, game, bob, cleo):
        blocks.block(bob, cleo)
        with pytest.raises(NotAllowed):
            join(game, cleo)
        seating.seat_guest(game, bob, "Gran")
        assert play(game, bob, *[ROLL, N1, PASS] * 2).turn == 1

    def test_it_goes_with_its_last_user(self, game, bob):
        assert ways_out.leave(game, bob)
        assert load(game).deleted
        assert find_faults() == []


def test_the_table_never_waits_for_an_account_deleted_while_a_seat_was_open(ana, bob, cleo):
    game = new_game(ana, bob, "@open")
    erase(bob)
    join(game, cleo)
    assert play(game, ana, ROLL, N1, PASS).turn == 2


class TestDeactivation:
    def test_the_seat_can_be_removed_without_the_three_days(self, game, ana, bob, committing):
        play(game, ana, pass_to(1))
        set_active(bob, False, committing)
        question = text_of(client_of(ana).post(f"/games/{game}/remove/", {"seat": 1}))
        assert "account is deactivated" in question
        ways_out.remove(game, ana, 1)
        assert load(game).turn == 2

    def test_reactivation_puts_it_back_and_withdraws_the_notice(self, game, ana, bob, committing):
        play(game, ana, pass_to(1))
        set_active(bob, False, committing)
        revision = load(game).revision
        set_active(bob, True, committing)
        assert (load(game).revision, notices_of(ana)) == (revision + 1, "")
        with pytest.raises(NotAllowed):
            ways_out.remove(game, ana, 1)

    def test_the_new_host_does_not_inherit_the_wait(self, ana, bob, cleo, committing):
        game = new_game(ana, bob, cleo, "Zoë")
        play(game, ana, pass_to(GUEST))
        wait(game, days=4)
        set_active(ana, False, committing)
        with pytest.raises(NotAllowed):
            ways_out.remove(game, cleo, INVITED)
        assert play(game, bob, ROLL).position.throw.seat == GUEST

    def test_one_from_before_the_upgrade_holds_nothing_up(self, game, ana, bob):
        play(game, ana, pass_to(1))
        type(ana).objects.filter(pk=ana.pk).update(is_active=False)
        seating.set_auto_turns(game, bob, True)
        assert play(game, bob, *[ROLL, N1, PASS] * 2).turn == 0

    def test_a_rematch_leaves_that_seat_open(self, ana, bob, committing):
        game = new_game(ana, bob)
        play(game, ana, resign(0))
        set_active(bob, False, committing)
        assert load(ask_for_rematch(game, ana)).open_seats == 1


class TestASeatTakenByLink:
    @pytest.fixture
    def game(self, ana, bob):
        game = new_game(ana, "@open", "Zoë")
        join(game, bob)
        return game

    @pytest.mark.parametrize("move", [keep(0), choose("any:YM"), PASS, pass_to(1)])
    @pytest.mark.parametrize("seat", [0, 2])
    def test_it_reaches_no_other_sheet_through_local_play(self, game, ana, bob, seat, move):
        play(game, ana, *[pass_to(2)][:seat], ROLL, N1)
        with pytest.raises(NotAllowed):
            play(game, bob, move, mode=Mode.LOCAL)

    def test_the_owner_can_still_play_it_round_one_device(self, game, ana):
        assert play(game, ana, pass_to(1), ROLL, mode=Mode.LOCAL).position.throw.seat == 1

    def test_it_gains_nothing_by_paying_for_the_rematch(self, game, ana, bob):
        play(game, ana, resign(2), resign(0))
        rematch = ask_for_rematch(game, bob)
        client_of(ana).get(f"/games/{rematch}/live/")
        assert load(rematch).movers == (0,)
        with pytest.raises(NotAllowed):
            play(rematch, bob, ROLL, mode=Mode.LOCAL)


class TestBlocking:
    def test_it_declines_that_users_waiting_invitations_and_no_others(self, ana, bob, cleo):
        waiting, opened, others = new_game(ana, bob), new_game(ana, bob), new_game(cleo, bob)
        client_of(bob).get(f"/games/{opened}/")
        client_of(bob).post("/games/block/", {"username": "ANA"})
        assert [load(game).seat_of(bob.pk) for game in (waiting, opened, others)] == [None, 1, 1]
        assert "block" not in notices_of(ana)

    def test_housekeeping_declines_those_behind_an_older_block(self, game, ana, bob):
        Block.objects.create(user=bob, blocked=ana)
        call_command("tidy_games")
        assert load(game).seat_of(bob.pk) is None

    @pytest.mark.parametrize("way", [1, -1])
    def test_neither_is_offered_to_the_other_as_a_recent_opponent(self, ana, bob, cleo, way):
        play(new_game(ana, bob, cleo), bob, ROLL, mode=Mode.LOCAL)
        blocks.block(*[ana, bob][::way])
        page = text_of(client_of(ana).get("/games/"))
        assert ('value="CLEO"' in page, 'value="BOB"' in page) == (True, False)


class TestTheRematchButton:
    JOIN = "A rematch is waiting"

    @pytest.fixture
    def rematch(self, game, ana):
        play(game, ana, resign(2), resign(0))
        return ask_for_rematch(game, ana)

    def table_of(self, game, user):
        return text_of(client_of(user).get(f"/games/{game}/live/"))

    def test_it_stops_waiting_when_the_rematch_ends(self, game, rematch, ana, bob):
        revision = load(game).revision
        assert self.JOIN in self.table_of(game, bob)
        play(rematch, ana, resign(2), resign(0))
        assert load(game).revision > revision
        assert self.JOIN not in self.table_of(game, bob)
        assert f"/games/{rematch}/" in self.table_of(game, bob)

    def test_one_who_left_it_is_told_so_and_gets_no_link(self, game, rematch, ana, bob):
        revision = load(game).revision
        ways_out.leave(rematch, bob)
        assert load(game).revision > revision
        assert f"/games/{rematch}/" not in self.table_of(game, bob)
        assert self.JOIN in self.table_of(game, ana)
        answer = client_of(bob).post(f"/games/{game}/rematch/", follow=True)
        assert (answer.status_code, "goes on without you" in answer.text) == (200, True)


class TestNotices:
    def test_one_dismisses_only_ones_own_and_only_those_seen(self, ana, bob, cleo):
        for _ in "12":
            ways_out.leave(new_game(ana, bob, cleo), bob)
        (_newer, older), theirs = inbox.waiting_for(ana), inbox.waiting_for(cleo)[0]
        client_of(ana).post("/games/notices/", {"seen": [older.id, theirs.id, "x", "9" * 30]})
        assert (len(inbox.waiting_for(ana)), len(inbox.waiting_for(cleo))) == (1, 2)

    def test_many_finished_games_make_one(self, ana, bob):
        for _ in "123":
            play(new_game(ana, bob), ana, resign(0))
        erase(bob)
        assert len(inbox.waiting_for(ana)) == 1

    def test_they_lose_a_deleted_name_and_go_with_their_own_account(self, game, ana, bob):
        ways_out.delete(game, bob)
        erase(bob)
        assert notices_of(ana).startswith("A player deleted this game.")
        assert [n["event"] for n in everything_about(ana)["notices"]] == ["deleted"]
        erase(ana)
        assert not InboxItem.objects.exists()

    def test_a_removed_player_reads_why(self, game, ana, bob):
        play(game, ana, pass_to(1))
        wait(game, days=4)
        ways_out.remove(game, ana, 1)
        assert "ANA removed you" in notices_of(bob)

    @pytest.mark.parametrize(("days", "left"), [(89, 1), (91, 0)])
    def test_they_are_kept_for_90_days(self, game, bob, days, left):
        ways_out.leave(game, bob)
        InboxItem.objects.update(created_at=timezone.now() - timedelta(days=days))
        call_command("tidy_games")
        assert InboxItem.objects.count() == left
