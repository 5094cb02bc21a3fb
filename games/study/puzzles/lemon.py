from games.display.lemon import box_title
from games.study.puzzles.sheet import SheetDealer
from games.study.wording.lemon import WORDING

DEALER = SheetDealer(WORDING, box_title)
