import json

import pytest
from django.core.exceptions import ValidationError

from games.rules.design_json import write_design
from games.rules.sheets import DESIGNS
from games.sheets.choice import chosen_listing
from games.table.catalogue import CATALOGUE


def house(**changes):
    return {"game": "house", "sheet": json.dumps({**write_design(DESIGNS["french"]), **changes})}


def test_a_name_of_the_catalogue_is_that_game_whatever_sheet_comes_with_it():
    assert chosen_listing({"game": " American", "sheet": "{"}) is CATALOGUE["american"]
    assert chosen_listing({}, CATALOGUE["quick"]) is CATALOGUE["quick"]


def test_a_familys_sheet_has_its_names_tidied():
    listing = chosen_listing(house(name=" Gran\u200b’s \n own"))
    assert (listing.name, listing.title) == ("house", "Gran’s own")
    assert listing.sheet.rows == DESIGNS["french"].rows
    assert chosen_listing({"sheet": house(name="  ")["sheet"]}).title == "House rules"


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({}, "Choose Yams, Quick Yams"),
        ({"game": "chess"}, "Balkan or Junior."),
        ({"game": "house"}, "needs its sheet"),
        *(
            ({"game": "house", "sheet": text}, "not valid JSON")
            for text in ("{", "[" * 15_000, "9" * 5000, "\ud800")
        ),
        ({"game": "house", "sheet": "[]"}, "The sheet: This must be a JSON object."),
        (house(columns=[]), "The sheet, columns: A sheet has from 1 to 5 of these."),
        (house(bonus={"at": 0, "points": 5}), "The sheet, bonus, at: This must be a whole"),
        (house(rows=[{"id": "a", "needs": "any", "plus": 501}]), "The sheet, row 1, plus: This"),
        (house(name="\u202eevil"), "The sheet, name: A name has invisible characters"),
        (house(rows=[{"id": "a", "needs": "any", "name": "\0"}]), "row 1, name: A name has"),
        (house(columns=[{"id": "a", "fill": "up", "name": "\u200b"}]), "column 1, name: A name"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_choice_is_refused_in_words_that_name_the_field(form, message):
    with pytest.raises(ValidationError) as refusal:
        chosen_listing(form)
    assert message in " ".join(refusal.value.messages)
