"""The table of any sheet: what it offers, and what it says of a call and a joker."""

import random
import re
from collections import Counter
from dataclasses import replace

import msgspec
import pytest
from django.template import Context, Template

from games import display
from games.display import tv
from games.rules.design_json import read_design
from games.rules.errors import Refusal
from games.rules.game import put
from games.rules.moves import Choose, Roll, by_seat
from games.rules.sheet_position import Hand, Sheet
from games.rules.sheets import DESIGNS, READY_MADE
from games.rules.tape import SLOTS, Tape
from games.table import Mode, Viewer, authority
from games.table.authority import Wait
from tests.bones.tables import Markup
from tests.games.playing import PASS, ROLL, choose, keep, pass_to
from tests.rules.random_sheets import random_sheet
from tests.table.scenes import LARGEST
from tests.table.seeing import drawn, seen
from tests.table.test_showing import ACTORS, SEATS, after, check_a_game, new_table

ANA, BOB = ACTORS[:2]
OFFER = re.compile(r'data-box="([^"]+)"[^>]* name="move"[^>]*>(\d+)<')
WAYS = [{"auto_turns": True}, {}, {"together": 1}, {"together": 5, "clock": 30}]


def is_allowed(table, move):
    try:
        table.rules.play(table.position, by_seat(move, table.turn), Tape(b""))
    except Refusal:
        return False
    return True


def check_controls(view, page):
    table, html = view.table, "".join(page.values())
    rules = table.rules
    boxes = [b for b in rules.boxes if view.may_play and is_allowed(table, Choose(b))]
    pays = {b: str(rules.points_on(table.position.sheets[table.turn], b)) for b in boxes}
    assert dict(OFFER.findall(html)) == pays
    assert (" disabled" not in page["roll"]) == (view.may_play and is_allowed(table, Roll()))
    for seat, total in enumerate(rules.totals(table.position)):
        assert f">{total}<" in page[f"b{seat}-TG"]
        assert f'data-total="{seat}">{total}<' in page[f"player-{seat}"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_random_sheet_is_followed_truly_and_offers_just_what_the_rules_allow(seed):
    design = read_design(random_sheet(random.Random(seed), most_columns=1 + seed % 5))
    settings = {"game": "house", "sheet": design, "seats": SEATS[:2], **WAYS[seed % len(WAYS)]}
    check_a_game(settings, Wait.SHORT, 90 + seed, check_controls)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"game": "american", "auto_turns": True},
        {"game": "balkan"},
        {"game": "balkan", "together": 1},
        {"game": "house", "sheet": read_design({"columns": [{"id": "c", "fill": "called"}]})},
    ],
    ids=["jokers", "calls", "calls at once", "only calls"],
)
def test_so_are_sheets_with_jokers_and_calls(settings):
    check_a_game({"seats": SEATS[:2], **settings}, Wait.SHORT, 180, check_controls)


def test_every_part_has_one_place_on_the_page_whatever_the_ids():
    sheets = [LARGEST, *(random_sheet(random.Random(seed)) for seed in range(25))]
    for design in (*map(read_design, sheets), *DESIGNS.values()):
        table = after(new_table("house", seats=SEATS[:2], sheet=design), ANA, ROLL)
        regions = display.draw_regions(display.View(table, Viewer(Mode.LIVE, 0), "en"))
        page = Markup("".join(regions["page"].values()))
        places = Counter(page.values("id"))
        assert set(places.values()) == {1}
        assert regions["game"].keys() <= places.keys()
        assert set(page.values("data-explain")) == set(page.values("data-topic"))
        assert len(page.values("data-box")) == len(table.rules.choices(table.position.sheets[0]))


def test_names_stay_text_and_a_row_keeps_its_own_explanation():
    table = new_table("house", seats=SEATS[:2], sheet=read_design(LARGEST), auto_turns=True)
    for move in (ROLL, choose("any:TN"), PASS):
        table = after(table, ANA, move)
        page = display.draw_regions(display.View(table, Viewer(Mode.LIVE, 0), "en"))["page"]
        html = "".join([*page.values(), *drawn(table).values(), tv.draw(table, "en", None)])
        assert "<i>Tante" not in html
        assert "<b>Mémé" not in html
    assert "&lt;i&gt;Tante&lt;/i&gt; &amp; %(s)s, Grandmother’s choice" in drawn(table)["status"]
    titles = dict(re.findall(r'id="about-([^"]+)">([^<]*)', page["explanations"]))
    assert [titles[key] for key in ("any", "any_", "bonus", "bonus_", "bonus__")] == [
        "Three of a Kind",
        "Grandmother’s choice",
        "W" * 20,
        "Down ×2",
        "Bonus at 105",
    ]


def with_dice(game, dice, filled, seat=0, extra=0, **settings):
    """A first roll, on a sheet whose boxes hold `filled`."""
    table = after(new_table(game, seats=SEATS[:2], **settings), ANA, ROLL)
    scores = tuple(map(filled.get, table.rules.boxes))
    sheet = Sheet(scores, Hand(tuple(map(int, dice)), (), 1, SLOTS), extra)
    position = replace(table.position, sheets=put(table.position.sheets, seat, sheet), turn=seat)
    return msgspec.structs.replace(table, position=position)


def offered(table, seat=0):
    return dict(OFFER.findall("".join(drawn(table, seat).values())))


def test_a_called_box_says_what_rolling_will_do_and_how_to_back_out():
    table = with_dice("balkan", "12446", {}, auto_turns=True)
    assert "To call a box, tap it first." in seen(table)["status"].text
    closed = after(table, ANA, ROLL)
    assert "Called is closed: no box was called." in seen(closed)["status"].text
    assert not any(box.startswith("called:") for box in offered(closed))

    table = after(table, ANA, choose("called:FH"))
    parts = seen(table)
    assert "you must then fill it. To back out, tap another column." in parts["status"].text
    assert (parts["roll"].text, bool(parts["roll"].having("go"))) == ("Call and roll", True)
    assert not parts["passes"].having("go")
    assert seen(after(table, ANA, choose("any:N4")))["roll"].text == "Roll 2 left"

    table = after(table, ANA, ROLL)
    assert list(offered(table)) == ["called:FH"]
    assert "You called Full House, so no other box is open." in seen(table)["status"].text
    assert "Roll 2 of 3: " in seen(table)["announcer"].text
    assert "Called: Full House. Roll 2 of 3." in seen(table, 1)["status"].text
    assert "Called: Full House. Roll 2 of 3." in tv.draw(table, "en", None)


def test_with_only_called_boxes_left_roll_waits_for_a_choice():
    others = {box: 0 for box in READY_MADE["balkan"].boxes if not box.startswith("called:")}
    table = with_dice("balkan", "12446", others)
    assert "Only boxes to call are left" in seen(table)["status"].text
    assert not seen(table)["roll"].enabled
    assert (
        "You can still tap another." in seen(after(table, ANA, choose("called:N4")))["status"].text
    )


def test_an_owner_is_not_asked_to_ink_a_box_that_is_still_being_rolled_for():
    table = after(with_dice("balkan", "12446", {}, seat=1), BOB, choose("called:N4"))
    assert authority.awaited_seat(table) == 1
    assert "waits for you" not in seen(table)["status"].text
    assert "To stop here, keep all five dice" in seen(table, 1)["passes"].text
    for done in (after(table, BOB, keep(*SLOTS)), after(after(table, BOB, ROLL), BOB, ROLL)):
        assert "BOB waits for you" in seen(done)["status"].text
    assert after(table, ANA, pass_to(0)).position.inked.points == 8


LOWER = dict.fromkeys(READY_MADE["american"].boxes[6:], 0)


@pytest.mark.parametrize(
    ("filled", "pays", "why"),
    [
        ({}, "20", "It must go in its own box, Fours. Plus 100, in the Jokers line."),
        ({"any:N4": 8}, "20 20 25 30 40 20", "Fours is filled, so any lower box counts as made."),
        ({"any:N4": 8, **LOWER}, "0 0 0 0 0", "Only other numbers are left, so one takes a 0."),
    ],
)
def test_a_joker_says_why_only_some_boxes_are_open(filled, pays, why):
    table = with_dice("american", "44444", filled | {"any:K5": 50})
    assert " ".join(offered(table).values()) == pays
    assert why in seen(table)["status"].text
    assert why in seen(table)["announcer"].text


def test_a_jokers_points_show_in_their_own_line_and_in_every_total():
    table = with_dice("american", "44444", {"any:K5": 50}, extra=100, auto_turns=True)
    assert seen(table)["b0-extra"].text == "+100 +100"
    assert seen(table)["moment"].text == "Joker! +100"
    assert "Joker! +100" in tv.draw(table, "en", None)
    table = after(after(table, ANA, choose("any:N4")), ANA, PASS)
    parts = seen(table)
    assert (parts["b0-extra"].text, parts["b0-TG"].text) == ("+200", "270")
    assert "You scored 20 in Fours. Joker! +100" in parts["status"].text
    assert "Fours +20 +100" in parts["feed"].text
    assert 'data-total="0">270<' in tv.draw(table, "en", None)

    after_a_zero = seen(with_dice("american", "44444", {"any:K5": 0}))
    assert "No extra: Five of a Kind holds 0." in after_a_zero["status"].text
    assert after_a_zero["b0-extra"].text == "0"


def test_a_bonus_is_cheered_with_the_sheets_own_points():
    table = with_dice("balkan", "66662", {"any:N5": 20, "any:N4": 16}, auto_turns=True)
    assert seen(table)["b0-any:bonus"].text == "36 /60"
    parts = seen(after(after(table, ANA, choose("any:N6")), ANA, PASS))
    assert parts["b0-any:bonus"].text == "+30"
    assert parts["moment"].text.endswith("! +30")


def test_a_preview_shows_what_every_box_would_pay_and_holds_no_control():
    def preview(design):
        source = Template("{% load sheet_display %}{% sheet_preview design dice %}")
        return source.render(Context({"design": design, "dice": (3, 3, 3, 6, 6)}))

    pays = dict(re.findall(r'data-pays="([^"]+)">(\d+)', preview(DESIGNS["balkan"])))
    assert (len(pays), pays["up:FH"], pays["any:N3"], pays["called:K4"]) == (48, "51", "9", "0")
    assert not re.search(r"<(a|button|i>Tante)\b| id=", preview(read_design(LARGEST)))
