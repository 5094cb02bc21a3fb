from games.display.yams_sheet import box_title
from games.rules.sheet import Hand
from games.rules.tape import Slots
from games.rules.yams import YAMS
from games.study.wording.sheet import SheetWording


class YamsWording(SheetWording):
    def marked(self, hand: Hand) -> Slots:
        return hand.first_hand if hand.rolls > 1 else ()


WORDING = YamsWording(YAMS, box_title)
