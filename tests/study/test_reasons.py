import random
from collections import Counter

import pytest
from django.utils import translation

from games import bots
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.sheets import house
from games.study.reasons import reason
from games.study.weights import hidden_by, weight_of
from tests.bots.sheets import random_rules
from tests.bots.support import bones_table, opened, sheet_table
from tests.study.claims import BonesClaims, SheetClaims
from tests.study.positions import position_of

SHEETS = ("quick", "lemon", "american", "french", "junior", "yams", "balkan")


def check_reasons(rules, claims, count, chance):
    """Says how often each kind of clause came up."""
    book, seen = bots.playbook(rules), Counter()
    for _ in range(count):
        position = position_of(rules, chance)
        best, *others = book.options(position)
        worse = [each.moves for each in others if each.value < best.value - 2 * book.tolerance]
        against = chance.choice([None, *worse[:1], *chance.sample(worse, min(len(worse), 1))])
        sentence = reason(rules, book, position, best.moves, against)
        for name, holds in claims(rules, book, position, best.moves, against).verdicts(sentence):
            assert holds, (name, sentence, rules.name, position, against)
            seen[name] += 1
    return seen


@pytest.mark.slow
def test_every_reason_on_a_sheet_is_true_of_its_position():
    chance, seen = random.Random(0), Counter()
    families = [
        house(random_rules(n, most_columns=2, most_rows=5).design.without_names) for n in range(3)
    ]
    for rules in (*map(bots.rules_of, SHEETS), *families):
        seen += check_reasons(rules, SheetClaims, 100, chance)
    assert {check.__name__ for check in SheetClaims.patterns()} <= set(seen)


@pytest.mark.slow
def test_every_reason_at_bones_is_true_of_its_position():
    seen = check_reasons(bots.rules_of("bones"), BonesClaims, 600, random.Random(0))
    assert {check.__name__ for check in BonesClaims.patterns()} <= set(seen)


def said(game, against=None, **position):
    table = sheet_table(game, **position)
    book = bots.playbook(game)
    return reason(table.rules, book, table.position, book.options(table.position)[0].moves, against)


def test_a_reason_names_what_the_play_is_for():
    assert said("american", only=["any:SH", "any:CH"], dice="34566", rolls=2) == (
        "Keep 3, 4, 5 and 6: you need only a 2 for Large Straight, "
        "and you still have Chance if it goes wrong."
    )
    assert said("american", dice="23453") == (
        "Keep 2, 3, 4 and 5: you already have Small Straight, "
        "and you need only a 1 or a 6 for Large Straight."
    )


def test_a_reason_drops_its_second_clause_where_there_is_no_room():
    table, book = sheet_table("american", dice="23453"), bots.playbook("american")
    brief = reason(
        table.rules, book, table.position, book.options(table.position)[0].moves, room=90
    )
    assert brief == "Keep 2, 3, 4 and 5: you already have Small Straight."


def test_trousers_that_cannot_be_banked_are_not_said_to_land_on_555():
    position = bones_table(opened(510), opened(200), "44", stake=45).position
    plan = (Keep(()), Roll())
    assert "555" not in reason(bots.rules_of("bones"), bots.playbook("bones"), position, plan)


def test_a_reason_answers_the_play_that_the_reader_had_in_mind():
    position = {"only": ["any:N1", "any:N6", "any:CH"], "dice": "66662", "rolls": 3}
    assert "you save Chance" in said("american", (Choose("any:CH"), Pass()), **position)
    assert "you need not give up Ones" in said("american", (Choose("any:N1"), Pass()), **position)
    keep = (Keep((0, 1)), Roll())
    assert "at least doubles your chance" in said("french", keep, only=["any:K5"], dice="22555")


@pytest.mark.parametrize("language", ["fr", "ro"])
def test_a_reason_is_one_whole_sentence_in_each_language(language):
    chance = random.Random(1)
    for rules in map(bots.rules_of, ("american", "bones") * 20):
        position, book = position_of(rules, chance), bots.playbook(rules)
        with translation.override(language):
            sentence = reason(rules, book, position, book.options(position)[0].moves)
        assert (sentence.count("."), sentence.count(":"), "%" in sentence) == (1, 1, False)
        assert not {"you", "the", "that", "and"} & set(sentence.split())


def test_a_close_call_is_told_from_a_blunder_by_the_figure_that_is_printed():
    weights = [weight_of(gap, in_points=True) for gap in (0.04, 0.06, 0.94, 0.96, 4.9, 4.96)]
    assert weights == ["none", "close", "close", "mistake", "mistake", "blunder"]
    chances = [weight_of(gap, in_points=False) for gap in (0.004, 0.01, 0.03)]
    assert chances == ["close", "mistake", "blunder"]


def test_only_a_best_play_that_was_not_obvious_earns_praise():
    def gain(**position):
        table, book = sheet_table("american", **position), bots.playbook("american")
        return hidden_by(table.rules, book, table.position, book.options(table.position)[0].value)

    assert gain(dice="66666", rolls=3) == gain(dice="22226", rolls=2) == 0
    assert gain(dice="12346", only=["any:N1", "any:SL", "any:SH"], rolls=3) == 0
    assert gain(dice="22226", rolls=3) > 1  # 8 in Twos beats 14 in Four of a Kind
