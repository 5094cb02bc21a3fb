"""What release 1.0 had in games.display can still be imported and called."""

from importlib import import_module

import pytest

from games.display import View, draw_regions, frame, sheet, yams, yams_sheet
from games.table import Mode, Viewer
from tests.games.playing import ROLL, choose, play

RELEASED = {
    "": "GameDisplay Parts View changed_parts draw_parts draw_regions update_message",
    ".bones": "board dock status",
    ".bones.controls": "BANK_NOTES dock",
    ".bones.race": "TIP_ROUNDS board",
    ".bones.status_line": "GLANCE_MS READ_MS UPSET_MS PAUSE_AFTER_ROUND status",
    ".fragments": "render draw fill join say",
    ".frame": "BOT_PAUSE_MS HEADLINE_NAME Status Place parts turn_headline ranking verdict players",
    ".lemon": "BOX_TITLES EXAMPLES Column box_title board dock status",
    ".sheet": "BoxTitle TIP_ROUNDS NO_HAND hand_at pencilled_points dice roll_button tip status",
    ".view": "Parts View",
    ".yams": "board dock status",
    ".yams_sheet": "Heading Ink Turn COLUMN_TITLES ROW_TITLES box_title total draw_sheet",
}


@pytest.mark.parametrize(("module", "names"), RELEASED.items())
def test_every_released_name_is_there(module, names):
    module = import_module(f"games.display{module}")
    assert [name for name in names.split() if not hasattr(module, name)] == []
    assert not hasattr(module, "never_released")


def test_the_released_functions_draw_todays_parts(game, ana):
    table = play(game, ana, ROLL, choose("any:HV"))
    view, hand = View(table, Viewer(Mode.LIVE, 0), "en"), sheet.hand_at(table)
    regions = draw_regions(view)
    assert regions["frame"].items() >= frame.parts(view, yams.status(view)).items()
    assert sheet.dice(view, hand.first_hand) == regions["dock"]["dice"]
    assert sheet.roll_button(view) == regions["dock"]["roll"]
    assert "Mind the pencil" in sheet.tip(view, "Mind the pencil")
    assert 'data-total="2">9<' in frame.players(view, (7, 8, 9))
    ink, turn = (
        (table.position.sheets[0].scores, (), ""),
        (hand.dice, hand.first_hand, "any:HV", True),
    )
    html = yams_sheet.draw_sheet("en", (0, "Ana", True, True), ink, turn)
    assert regions["board"]["b0-any:HV"] in html
    assert html.count("data-box=") == 27
