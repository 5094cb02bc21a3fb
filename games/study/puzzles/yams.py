from django.utils.translation import gettext_noop

from games.display.yams_sheet import COLUMN_TITLES, row_title
from games.rules.sheets import YAMS
from games.study.puzzles.sheet import SheetDealer
from games.study.wording.yams import WORDING

DIFFERENCE = gettext_noop(
    "Highest and Lowest Value add only their difference, once both are filled."
)
IN_ORDER = gettext_noop("Ordered is filled from the top, so each box there opens the next.")
NOTES = {
    **{box: IN_ORDER for box in YAMS.boxes if box.startswith("ordered:")},
    **{box: DIFFERENCE for box in YAMS.boxes if box.endswith(("LV", "HV"))},
}

DEALER = SheetDealer(
    WORDING, row_title, [COLUMN_TITLES[column.id] for column in YAMS.columns], NOTES
)
