from games.bots.coach import review
from games.management.game_arguments import solve_if_awaited
from games.management.record_command import RecordCommand
from games.rules.record import Record


def _rounded(value: float) -> float:
    return round(value, 7) or 0.0  # never -0.0


class Command(RecordCommand):
    help = "Split the result of each game record into best play, luck and what was given away."

    def answer(self, record: Record) -> dict[str, object]:
        if record.rules.options.real_dice:
            record.replay()  # a forbidden move is still refused
            return {"unreviewed": "A game with real dice has no throws to judge."}
        solve_if_awaited(record.rules)
        steps = ((step.before.position, step.move, step.after.position) for step in record.steps())
        verdict = review(record.rules, steps, len(record.names))
        return {
            "expected": _rounded(verdict.expected),
            "lost": [_rounded(lost) for lost in verdict.lost],
            "luck": [_rounded(luck) for luck in verdict.luck],
        }
