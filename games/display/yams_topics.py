"""The rows and columns of a Yams sheet, explained with dice."""

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.sheet.topics import bonus_topic, example, face_topic
from games.display.topics import Example, Topic
from games.display.yams_sheet import COLUMN_TITLES, FORMATION_BONUS, NUMBERS, ROW_TITLES
from games.rules.sheet import SheetRules
from games.rules.sheets import YAMS
from games.rules.tape import Dice

LOW, HIGH = (1, 1, 2, 2, 3), (4, 5, 6, 6, 6)
# What a row needs, then dice that count there and dice that do not.
ROWS: dict[str, tuple[str, Dice, Dice]] = {
    "FH": (gettext_noop("Three of one face and two of another."), (5, 5, 5, 2, 2), ()),
    "SL": (gettext_noop("Exactly 1, 2, 3, 4, 5."), (1, 2, 3, 4, 5), ()),
    "SH": (gettext_noop("Exactly 2, 3, 4, 5, 6."), (2, 3, 4, 5, 6), ()),
    "K4": (gettext_noop("Four dice alike."), (3, 3, 3, 3), (6,)),
    "YM": (gettext_noop("Five dice alike."), (4, 4, 4, 4, 4), ()),
    "LV": (
        gettext_noop("The sum of all five dice. Keep it low: it is taken off Highest Value."),
        LOW,
        (),
    ),
    "HV": (
        gettext_noop("The sum of all five dice. You score how far it is above Lowest Value."),
        HIGH,
        (),
    ),
}
# How a column is filled, then a row and dice for an example.
COLUMNS: dict[str, tuple[str, str, Dice, Dice]] = {
    "any": (gettext_noop("Fill these boxes in whichever order you like."), "N5", (5, 5, 5), (1, 2)),
    "ordered": (
        gettext_noop(
            "Fill these from the top down. Only the highest empty box is open, and it takes "
            "whatever the dice pay there, even 0."
        ),
        "N1",
        (1, 1),
        (3, 4, 6),
    ),
    "first": (
        gettext_noop(
            "Only dice from the turn’s first roll count here: they are marked 1st. "
            "From Full House to Yams, the extra points are doubled."
        ),
        "K4",
        (3, 3, 3, 3),
        (6,),
    ),
}


def topics(language: str, rules: SheetRules) -> dict[str, Topic]:
    faces = enumerate(NUMBERS, 1)
    return {
        **{row: face_topic(language, rules, f"any:{row}", face) for face, row in faces},
        **{row: _row(language, rules, row) for row in ROWS},
        **{column.id: _column(language, column.id) for column in rules.columns},
        "bonus": bonus_topic(language),
        **_sums(language),
    }


def _row(language: str, rules: SheetRules, row: str) -> Topic:
    needs, counted, others = ROWS[row]
    text, shown = say(language, needs), example(rules, f"any:{row}", counted, others)
    if extra := FORMATION_BONUS.get(row):
        text += " " + say(
            language, gettext_noop("They pay their sum, plus %(extra)d."), extra=extra
        )
        shown = shown._replace(result=f"{sum(counted)} + {extra} = {shown.result}")
    return Topic(say(language, ROW_TITLES[row]), text, (shown,))


def _column(language: str, column: str) -> Topic:
    text, row, counted, others = COLUMNS[column]
    result = say(
        language,
        gettext_noop("%(points)d in %(box)s"),
        points=YAMS.pays(f"{column}:{row}", counted),
        box=say(language, ROW_TITLES[row]),
    )
    examples = (Example(counted, others, result),)
    return Topic(say(language, COLUMN_TITLES[column]), say(language, text), examples)


def _sums(language: str) -> dict[str, Topic]:
    difference = gettext_noop(
        "Highest Value less Lowest Value, once both are filled. It is never below 0, and is 0 "
        "if either holds 0."
    )
    subtraction = (
        Example(HIGH, (), str(sum(HIGH))),
        Example(LOW, (), f"− {sum(LOW)} = {sum(HIGH) - sum(LOW)}"),
    )
    return {
        "TN": Topic(
            say(language, gettext_noop("Numbers")),
            say(language, gettext_noop("The sum of Ones to Sixes.")),
        ),
        "TF": Topic(
            say(language, gettext_noop("Formations")),
            say(language, gettext_noop("The sum of the boxes from Full House to Yams.")),
        ),
        "TD": Topic(
            say(language, gettext_noop("Difference")), say(language, difference), subtraction
        ),
    }
