from games.management.record_command import RecordCommand
from games.rules.record import Record


class Command(RecordCommand):
    help = "Play game records through the rules and print how each stands."

    def answer(self, record: Record) -> dict[str, object]:
        position = record.replay().position
        return {
            "over": position.turn is None,
            "turn": position.turn if record.rules.has_turns else None,
            "totals": record.rules.totals(position),
            "winners": record.rules.winners(position),
        }
