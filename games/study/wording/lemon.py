from games.display.lemon import box_title
from games.rules.sheets import LEMON
from games.study.wording.sheet import SheetWording

WORDING = SheetWording(LEMON, box_title)
