from games.bots.sheet.upper import BONUS, BONUS_TARGET


def way_to_bonus(upper_sum: int) -> str:
    return f"{upper_sum}+{BONUS}" if upper_sum >= BONUS_TARGET else f"{upper_sum}/{BONUS_TARGET}"
