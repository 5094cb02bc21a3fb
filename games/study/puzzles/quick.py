from games.display.yams_sheet import row_title
from games.study.puzzles.sheet import SheetDealer
from games.study.puzzles.yams import NOTES
from games.study.wording.quick import WORDING

DEALER = SheetDealer(WORDING, row_title, notes=NOTES)
