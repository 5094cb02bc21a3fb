import random
import re

import pytest
from django.test import Client
from msgspec.structs import replace

from games import limits
from games.bots import shelf
from games.models import Game, KeptSheet
from games.rules.design import Adds, Bonus, Column, Design, Fill, Needs, Row
from games.rules.design_json import read_design
from games.rules.sheets import DESIGNS
from games.sheets import edits
from games.study import solving
from tests.accounts.steps import choose, log_in, mailed_link, mailed_password, sign_up
from tests.casual.steps import make, play_out, shown, start
from tests.games.playing import ROLL, client_of
from tests.rules.random_sheets import random_sheet
from tests.sheets.steps import Tab, house, kept_by, latest_game, sheets_of, short_sheet
from tests.support import PASSWORD
from tests.way_in.steps import PLAY

pytestmark = pytest.mark.django_db

EDITOR = "/sheets/american/edit/"
AMERICAN = DESIGNS["american"]
OURS = replace(
    AMERICAN,
    rows=tuple(
        replace(row, plus=(30, 30, 30)) if row.id == "FH" else row for row in AMERICAN.rows[:-1]
    ),
)


def our_rules(client):
    return Tab(client, EDITOR).press("remove row_CH", {"row_FH-plus": "30"})


def tried(tab, typed=None):
    assert tab.press("try", typed).path == "/house/", tab.faults
    return latest_game().design


def test_our_full_house_is_30_and_we_have_no_chance(ana):
    tab = Tab(client_of(ana), "/sheets/").follow("Change")
    tab.press("remove row_CH", {"row_FH-plus": "30"})
    assert "Full House 30 points" in tab.words
    assert "“Our rules” is saved." in tab.press("keep").words
    assert sheets_of(ana) == [replace(OURS, name="Our rules")]
    assert "Changes not saved yet" not in tab.open("/sheets/").words


def test_the_editor_shows_no_ids_and_no_json(client):
    words = Tab(client, "/sheets/balkan/edit/").words
    assert "Filled from the bottom up" in words
    assert not re.search(r"[{}_]|\b(HV|LV|FH|K4|N1|run-5|full-house)\b", words)


@pytest.mark.parametrize("name", DESIGNS)
def test_a_sheet_of_the_site_comes_through_the_editor_with_its_rules_and_its_titles(client, name):
    tab = Tab(client, f"/sheets/{name}/edit/")
    titles = re.findall(r"</svg><b>(.*?)</b>", tab.page.text)
    assert "Undo all changes" not in tab.press("update").words
    tab.press("update", {"sheet-name": "Ours"})
    assert re.findall(r"</svg><b>(.*?)</b>", tab.page.text) == titles != []
    assert tried(tab).without_names == DESIGNS[name]


@pytest.mark.parametrize("seed", range(12))
def test_any_sheet_comes_through_the_editor_unchanged(ana, seed):
    design = read_design({**random_sheet(random.Random(seed)), "name": "Any"})
    tab = Tab(client_of(ana), f"/sheets/{kept_by(ana, design)}/edit/")
    assert tried(tab) == replace(design, times_ones=design.times_ones and design.has_difference)


def test_every_option_of_the_rules_can_be_reached_from_the_smallest_sheet(client):
    tab = Tab(client, "/sheets/junior/edit/")
    for button in ("add-row AM", "add-row HV", "add-row K3", "add-row K3", "add-column up"):
        tab.press(button)
    tab.press("restore bonus").press("up row_K3-2").press("up column_up")
    typed = {
        "sheet-name": "Ours",
        "sheet-times_ones": "yes",
        "bonus-at": "60",
        "bonus-points": "30",
        "row_AM-limit": "11",
        "row_AM-name": "Small fry",
        "row_K3-needs": "two-pairs",
        "row_K3-plus": "9",
        "row_K3-third": "0",
        "row_K3-2-adds": "all",
        "column_up-times": "3",
        "column_up-name": "Climb",
        "column_any-fill": "first",
        "column_any-doubles": "yes",
    }
    assert tried(tab, typed) == Design(
        (Column("up", Fill.UP, 3, name="Climb"), Column("any", Fill.FIRST, doubles=True)),
        (
            Row("AM", Needs.AT_MOST, plus=(20, 20, 20), limit=11, name="Small fry"),
            Row("HV", Needs.HIGHEST),
            Row("LV", Needs.LOWEST),
            Row("K3-2", Needs.THREE, Adds.ALL),
            Row("K3", Needs.TWO_PAIRS, Adds.MATCHING, (9, 9, 0)),
        ),
        Bonus(60, 30),
        times_ones=True,
        name="Ours",
    )
    assert {row.needs for rows in edits.NEW_ROWS.values() for row in rows} == {*Needs} - {"number"}
    tab.open("/sheets/french/edit/").press("restore jokers")
    assert tried(tab, {"jokers-points": "75"}).extra_five == 75


def test_a_removed_row_can_be_put_back_as_it_was_and_the_extremes_go_together(client):
    tab = Tab(client, "/sheets/balkan/edit/").press("remove row_LV").press("remove row_ST")
    design = tried(tab)
    assert ([row.id for row in design.rows], design.times_ones) == (["FH", "K4", "K5"], False)
    tab.follow("Editor").press("restore row_ST").press("restore row_HV")
    assert tried(tab) == DESIGNS["balkan"]


def test_a_sheet_keeps_a_column_and_grows_no_larger_than_the_rules_allow(client):
    tab = Tab(client, "/sheets/scandinavian/edit/")
    assert not tab.page.having("value", "remove column_any")
    assert not tab.page.having("value", "add-row HV")
    assert "room for ten rows" in tab.press("add-row CH").words
    for _ in range(4):
        tab.press("add-column down")
    assert "room for five columns" in tab.words
    design = tried(tab.press("remove row_P1").press("add-row R4"))
    assert (len(design.rows), len(design.columns)) == (10, 5)


def test_a_row_that_no_longer_has_matching_dice_adds_all_five(client):
    tab = Tab(client, "/sheets/french/edit/")
    assert tried(tab, {"row_K3-needs": "run-4"}).rows[0] == Row("K3", Needs.RUN_4, Adds.ALL)


@pytest.mark.parametrize("typed", ["30", " 30 ", "+30", "３０", "٣٠", "030"])
def test_points_are_read_as_people_type_them(client, typed):
    assert tried(Tab(client, EDITOR), {"row_FH-plus": typed}).rows[2].plus == (30, 30, 30)


@pytest.mark.parametrize("button", ["update", "try", "keep", "pad"])
def test_every_fault_stands_beside_its_field_and_nothing_typed_is_lost(ana, button):
    typed = {
        "sheet-name": "x" * 21,
        "bonus-at": "106",
        "bonus-points": "",
        "row_FH-plus": "thirty",
        "row_SL-third": "-1",
        "row_SH-name": "a\u202eb",
        "row_K5-plus": "60",
    }
    tab = Tab(client_of(ana), EDITOR).press("add-column up").press(button, typed)
    assert tab.faults == {
        "sheet-name": "That name is too long: type at most 20 characters.",
        "bonus-at": "Type a number from 1 to 105.",
        "bonus-points": "Type a number from 1 to 500.",
        "row_FH-plus": "Type a number from 0 to 500.",
        "row_SL-third": "Type a number from 0 to 500.",
        "row_SH-name": "A name has invisible characters: type it again in plain letters.",
        "jokers-points": tab.faults["jokers-points"],
    }
    assert "remove the jokers" in tab.faults["jokers-points"]
    for fold in ("bonus-fold", "row_SL-fold", "row_SL-rare", "row_SH-fold"):
        assert "open" in tab.page.having("id", fold)[0]
    assert "Five of a Kind 60 points" in tab.words
    assert {name: tab.open(EDITOR).value(name) for name in typed} == typed
    assert not KeptSheet.objects.exists()
    assert not Game.objects.exists()
    assert "draft-american" not in tab.open("/games/").games[0]


@pytest.mark.parametrize("seed", range(25))
def test_a_form_that_no_page_sent_never_fails(client, seed):
    chance = random.Random(seed)
    page = Tab(client, "/sheets/balkan/edit/").page
    texts = ["", "\0", "-3", "9" * 300, "lowest", "highest", "number", "at-most", "yes", "<b>"]
    fields = {e["name"]: e.get("value", "") for e in page.having("name") if e["tag"] != "meta"}
    fields |= {name: chance.choice(texts) for name in chance.sample(sorted(fields), 25)}
    lines = [e["value"] for e in page.having("name", "line")]
    lines += [
        "row_N1",
        "row_",
        "x",
        "row_é",
        *(f"{k}_{n}" for k in ("row", "column") for n in "abcde"),
    ]
    fields["line"] = chance.choices(lines, k=chance.randint(0, 30))
    fields["do"] = chance.choice([e["value"] for e in page.having("name", "do")] + ["remove sheet"])
    answer = client.post("/sheets/balkan/edit/", fields)
    assert answer.status_code in (200, 302, 400)
    assert client.get("/sheets/balkan/edit/").status_code == 200
    assert client.get("/sheets/").status_code == 200


def test_a_sheet_is_tried_with_no_account_and_leads_back_to_the_work(client):
    tab = our_rules(client)
    assert tried(tab) == OURS
    table = make(client, "/house/", shown(client, "/house/"), ROLL)
    assert len(table.seats) == 1
    assert tab.open("/house/").follow("Editor").value("row_FH-plus") == "30"
    assert tried(tab, {"row_FH-plus": "35"}).rows[2].plus[0] == 35
    play_out(shown(client, "/house/"))
    assert tab.open("/house/").press("Play again").follow("Back to the editor").path == EDITOR


def test_trying_a_sheet_asks_before_it_drops_a_real_game(client):
    real = make(client, "/house/", start(client, "/house/", **house(short_sheet())), ROLL)
    tab = our_rules(client).press("try")
    assert "This game of Gran’s will be lost" in tab.words
    assert shown(client, "/house/") == real
    assert tab.press("yes").path == "/house/"
    assert latest_game().design == OURS


def test_a_sheet_that_is_not_kept_can_be_played_against_bots_and_on_the_pad(client):
    our_rules(client).press("bots").press(PLAY)
    assert (latest_game().design, latest_game().seat_count) == (OURS, 2)
    Tab(client, EDITOR).press("pad").press("Start", {"players": ["Ana", "Bob"]})
    assert (latest_game().design, latest_game().real_dice) == (OURS, True)


def test_the_work_is_there_after_logging_in_from_the_top_of_the_page(client, ana):
    tab = our_rules(client).follow("Log in")
    tab.press("Log in", {"login": "ana", "password": PASSWORD})
    assert (tab.path, tab.value("row_FH-plus")) == (EDITOR, "30")


def test_keeping_asks_for_a_log_in_and_then_needs_no_further_tap(client, ana):
    tab = our_rules(client).press("keep")
    assert "Log in or sign up to save your sheet" in tab.words
    tab.press("Log in", {"login": "ana", "password": PASSWORD})
    assert tab.page.having("data-submit-on-load")
    tab.press("Save it in my sheets")
    assert sheets_of(ana) == [replace(OURS, name="Our rules")]
    assert "Changes not saved yet" not in tab.open("/sheets/").words


def test_the_work_follows_a_sign_up_into_the_browser_that_the_mail_opens(client, django_user_model):
    waiting = our_rules(client).press("keep").response.wsgi_request.GET["next"]
    sign_up(client, next=waiting)
    other = Client()
    link = other.get(mailed_link(), follow=True).wsgi_request.GET["next"]
    onward = choose(other, log_in(other, "ana", mailed_password(), next=link).url).url
    Tab(other, onward).press("Save it in my sheets")
    assert sheets_of(django_user_model.objects.get()) == [replace(OURS, name="Our rules")]


def test_changes_are_undone_only_after_a_question(client):
    tab = our_rules(client).press("discard")
    assert Tab(client, EDITOR).value("row_FH-plus") == "30"
    assert tab.press("yes").value("row_FH-plus") == "25"


def test_each_sheet_has_its_own_draft_and_only_the_latest_are_remembered(client):
    names = list(DESIGNS)[: limits.SHEET_DRAFTS + 1]
    for name in names:
        Tab(client, f"/sheets/{name}/edit/").press("update", {"sheet-name": f"My {name}"})
    found = [Tab(client, f"/sheets/{name}/edit/").value("sheet-name") for name in names]
    assert found == ["", *(f"My {name}" for name in names[1:])]


def test_one_network_cannot_set_aside_sheets_without_end(client, monkeypatch):
    monkeypatch.setattr(limits, "ANONYMOUS_SHEETS_PER_HOUR", 2)
    our_rules(client).press("keep")
    assert Tab(client, EDITOR).press("keep").response.status_code == 429
    assert KeptSheet.objects.count() == 1


def test_the_sample_dice_turn_without_scripts_and_are_no_change_to_the_sheet(client):
    tab = Tab(client, EDITOR).press("turn 0").press("turn 0").press("turn 4")
    assert tab.value("dice") == "15523"
    assert re.search(r'data-pays="any:CH">16<', tab.page.text)
    assert "Undo all changes" not in tab.press("throw").words


@pytest.mark.slow
def test_the_editor_says_what_best_play_averages_once_that_is_known(client, monkeypatch, tmp_path):
    monkeypatch.setattr(shelf, "folder", tmp_path)
    assert "Best play averages 254.6 points" in Tab(client, EDITOR).words
    assert "The bots and the coach estimate it" in Tab(client, "/sheets/balkan/edit/").words
    tab = Tab(client, "/sheets/junior/edit/").press("restore bonus")
    with monkeypatch.context() as busy:
        busy.setattr(limits, "SHEETS_WAITING", 0)
        assert "Ask again later" in tab.press("solve").words
    assert "Best play is being worked out" in tab.press("solve").words
    assert solving.solve_next()
    average = re.search(r"Best play averages ([\d.]+) points", tab.press("update").words)
    assert 59.2 < float(average[1]) < 59.2 + 35
