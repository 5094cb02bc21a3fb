from games.display.yams_sheet import box_title
from games.rules.sheet_position import Hand
from games.rules.sheets import YAMS
from games.rules.tape import Slots
from games.study.wording.sheet import SheetWording


class YamsWording(SheetWording):
    def marked(self, hand: Hand) -> Slots:
        return hand.first_hand if hand.rolls > 1 else ()


WORDING = YamsWording(YAMS, box_title)
