from games.rules.sheet import BONUS_TARGET, upper_bonus


def way_to_bonus(upper_sum: int) -> str:
    bonus = upper_bonus(upper_sum)
    return f"{upper_sum}+{bonus}" if bonus else f"{upper_sum}/{BONUS_TARGET}"
