"""Any sheet has words, in every language."""

import random

import pytest

from games.display.sheet.words import box_title, filling, needs, row_title, words_for
from games.rules.design_json import read_design
from games.rules.sheets import DESIGNS, LEMON, QUICK, READY_MADE, YAMS
from tests.rules.random_sheets import random_sheet

ANY = [{"id": "any", "fill": "any"}]


def titles(design, language="en"):
    return ", ".join(map(words_for(language, design).row, design.rows))


def with_rows(*rows):
    rows = [{"id": f"r{number}", **row} for number, row in enumerate(rows)]
    return read_design({"columns": ANY, "rows": rows})


def test_the_three_old_games_keep_their_names():
    assert titles(YAMS.design) == titles(QUICK.design)
    assert titles(YAMS.design) == (
        "Full House, Little Straight, Big Straight, Four of a Kind, Yams, Lowest Value, "
        "Highest Value"
    )
    assert "Four of a Kind, Small Straight, Large Straight, Full House" in titles(LEMON.design)
    assert box_title(YAMS, "en", "ordered:YM") == "Yams, Ordered"
    assert box_title(YAMS, "fr", "first:K4") == "Carré, Sec"
    assert box_title(QUICK, "en", "any:N2") == row_title(LEMON, "en", "twos") == "Twos"


def test_a_row_and_a_column_are_told_in_a_sentence():
    def sentences(name):
        return list(map(words_for("en", DESIGNS[name]).row_sentence, DESIGNS[name].rows))

    assert sentences("american")[1:3] == [
        "Four of a Kind: the sum of all five dice",
        "Full House: 25 points",
    ]
    assert sentences("balkan")[2:5] == [
        "Straight: 66, 56 or 46 points after one, two or three rolls",
        "Full House: the sum of all five dice, plus 30",
        "Four of a Kind: the sum of the matching dice, plus 40",
    ]
    assert box_title(READY_MADE["balkan"], "en", "up:FH") == "Full House, Up"
    design = read_design({"columns": [{"id": "a", "fill": "up", "times": 2, "doubles": True}]})
    assert words_for("en", design).column(design.columns[0]) == "Up ×2"
    assert filling("en", design.columns[0]) == (
        "Filled from the bottom up; each row’s fixed points are doubled; its total counts twice"
    )


def test_twins_are_told_apart():
    straights = with_rows({"needs": "run-4"}, {"needs": "1-5"}, {"needs": "2-6"})
    assert titles(straights) == "Four in a Row, Straight 1–5, Straight 2–6"
    named = [{"needs": "pair", "name": name} for name in ("chance", "Chance (2)", "Ones")]
    assert titles(with_rows({"needs": "any"}, *named)) == (
        "Chance, chance (2), Chance (2) (2), Ones (2)"
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (" \u200b\u200d\0", "One Pair"),
        ("a\u202eb\nc", "ab c"),
        ("100% <b>", "100% <b>"),
        ("זוג", "\u2068זוג\u2069"),
    ],
)
def test_a_name_is_shown_as_text_that_steers_nothing_around_it(name, shown):
    assert titles(with_rows({"needs": "pair", "name": name})) == shown


@pytest.mark.parametrize("language", ["en", "fr", "ro"])
def test_every_sheet_has_words_and_no_two_titles_alike(language):
    for seed in range(60):
        design = read_design(random_sheet(random.Random(seed)))
        words = words_for(language, design)
        assert len(set(map(words.row, design.all_rows))) == len(design.all_rows)
        assert len(set(map(words.column, design.columns))) == len(design.columns)
        said = [words.row_sentence(row) + needs(language, row) for row in design.all_rows]
        said += [filling(language, column) for column in design.columns]
        assert "%" not in "".join(said)
