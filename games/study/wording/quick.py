from games.display.yams_sheet import row_title
from games.rules.sheets import QUICK
from games.study.wording.sheet import SheetWording

WORDING = SheetWording(QUICK, row_title)
