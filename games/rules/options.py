"""The ways of playing that change a game's rules, and their form in a record."""

from dataclasses import asdict, dataclass

from games.rules.moves import is_whole_number

LEADS = range(1, 40)


class BadOptions(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Options:
    together: int = 0  # how many boxes a seat may get ahead; 0 for a game in turns
    real_dice: bool = False

    @classmethod
    def from_json(cls, fields: object) -> "Options":
        if not isinstance(fields, dict):
            raise BadOptions('"options" must be an object')
        if unknown := sorted(fields.keys() - asdict(IN_TURNS).keys()):
            raise BadOptions(f"unknown option {unknown[0][:40]!a}")
        lead = fields.get("together", LEADS[0])
        if not is_whole_number(lead) or lead not in LEADS:
            raise BadOptions(f'bad "together": expected a whole number from 1 to {LEADS[-1]}')
        if fields.get("real_dice", True) is not True:
            raise BadOptions('bad "real_dice": expected true')
        return cls(**fields)

    def to_json(self) -> dict[str, object]:
        """Those that are switched on."""
        return {name: value for name, value in asdict(self).items() if value}


IN_TURNS = Options()
