"""Any sheet that the rules allow, as JSON."""

from games.rules.design import EXTREMES, MATCHING, Fill, Needs
from games.rules.design_json import OWN_NEEDS


def random_row(chance, number, needs):
    row = {"id": f"r{number}", "needs": needs.value}
    if needs in EXTREMES:
        return row
    row["adds"] = chance.choice(["none", "all", *["matching"] * (needs in MATCHING)])
    row["plus"] = chance.choice([0, chance.randint(1, 60), [chance.randint(0, 70) for _ in "123"]])
    return row | ({"limit": chance.randint(5, 29)} if needs == Needs.AT_MOST else {})


def random_sheet(chance, most_columns=5, most_rows=10):
    has_jokers = chance.random() < 0.25
    plain = [n for n in OWN_NEEDS if n not in EXTREMES and not (has_jokers and n == Needs.FIVE)]
    needs = [Needs.FIVE] * has_jokers + list(EXTREMES) * (chance.random() < 0.4)
    needs += chance.choices(plain, k=chance.randint(0, max(most_rows - len(needs), 0)))
    chance.shuffle(needs)
    fills = (
        [Fill.ANY] if has_jokers else chance.choices(list(Fill), k=chance.randint(1, most_columns))
    )
    return {
        "columns": [
            {
                "id": f"c{number}",
                "fill": fill.value,
                "times": chance.choice([1, 1, 2, 3]),
                "doubles": chance.random() < 0.2,
            }
            for number, fill in enumerate(fills)
        ],
        "rows": [random_row(chance, number, each) for number, each in enumerate(needs)],
        "bonus": chance.random() < 0.8 and {"at": chance.randint(1, 105), "points": 35},
        "times_ones": chance.random() < 0.3,
        "extra_five": has_jokers and chance.randint(1, 500),
    }
