"""Games that have stood still for a moment: telling whoever is away."""

import logging
from datetime import timedelta

from django.utils import timezone

from games.models import Game, MailChoice, SeatRow
from games.models.connection import looking
from games.play import timers
from games.play.stores.database import GameStore
from games.reminders import courier, transports, waits
from games.reminders.mail import send_game_mail, uninvited
from games.rules.errors import Refusal
from games.table import Table

logger = logging.getLogger(__name__)

QUIET_FOR = timedelta(seconds=30)


def nudge_games() -> None:
    due = Game.objects.filter(nudge_due=True, waiting_since__lte=timezone.now() - QUIET_FOR)
    for game_id in list(due.values_list("pk", flat=True)):
        try:
            _nudge(GameStore(game_id).load())
        except Refusal:
            due.filter(pk=game_id).update(nudge_due=False)  # trying again would not help
        except Exception:
            logger.exception("Game %d could not be nudged", game_id)
    if not timers.is_running():
        courier.finish()


def _nudge(table: Table) -> None:
    all_invited = _mail_invitations(table)
    if not table.bot_to_move and transports.tell_all(table) and all_invited:
        Game.objects.filter(pk=table.id, revision=table.revision).update(nudge_due=False)


def _mail_invitations(table: Table) -> bool:
    """False if one must be tried again. Whoever is awaited is invited by the mail of their turn."""
    waiting, settled = uninvited(table).exclude(seat__in=waits.awaited(table)), True
    for choice in MailChoice.objects.filter(user__in=waiting.values("user"), wanted=True):
        seat = table.seat_of(choice.user_id)
        if seat is None or looking(table.seats[seat]).exists():
            continue
        is_ours = waiting.filter(seat=seat).update(invitation_mailed=True)
        if is_ours and not send_game_mail(choice, "invitation", table, table.url):
            SeatRow.objects.filter(game_id=table.id, seat=seat).update(invitation_mailed=False)
            settled = False
    return settled
