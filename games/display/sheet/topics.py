"""The explanations that every sheet has."""

from django.utils.translation import gettext_noop

from games.bots.sheet.upper import BONUS, BONUS_TARGET
from games.display.fragments import say
from games.display.topics import Example, Topic
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand
from games.rules.tape import SLOTS, Dice

FACES = range(1, 7)
FACE_TITLES = (
    gettext_noop("Ones"),
    gettext_noop("Twos"),
    gettext_noop("Threes"),
    gettext_noop("Fours"),
    gettext_noop("Fives"),
    gettext_noop("Sixes"),
)
FACE_TEXT = gettext_noop("Adds up the dice that show %(face)d. The others count for nothing.")


def example(rules: SheetRules, box: str, counted: Dice, others: Dice = ()) -> Example:
    """The rules work out the points, so an example cannot drift from them."""
    hand = Hand((*counted, *others), rolls=1, first_hand=SLOTS)
    return Example(counted, others, str(rules.points(box, hand)))


def face_topic(language: str, rules: SheetRules, box: str, face: int) -> Topic:
    others = (face % 6 + 1, (face + 2) % 6 + 1)
    examples = (example(rules, box, (face,) * 3, others),)
    return Topic(
        say(language, FACE_TITLES[face - 1]), say(language, FACE_TEXT, face=face), examples
    )


def bonus_topic(language: str) -> Topic:
    text = gettext_noop(
        "Once Ones to Sixes add up to %(target)d in a column, it earns %(bonus)d more. "
        "Three dice in each of the six boxes are just enough."
    )
    return Topic(
        say(language, gettext_noop("Bonus at 63")),
        say(language, text, target=BONUS_TARGET, bonus=BONUS),
        (Example(tuple(FACES), (), f"× 3 = {3 * sum(FACES)}"),),
    )
