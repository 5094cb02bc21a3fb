"""Games that have stood still for a moment: telling whoever is away."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from games import timers
from games.models import Game, MailChoice
from games.models.connection import looking
from games.rules.errors import Refusal
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Table
from games.turn_notices import courier, transports, waits
from games.turn_notices.mail import Mail, send_game_mail

logger = logging.getLogger(__name__)

QUIET_FOR = timedelta(seconds=30)


def nudge_games() -> None:
    _for_quiet_games(_nudge)
    if not timers.is_running():
        courier.finish()


def _for_quiet_games(act: Callable[[GameStore], None]) -> None:
    due = Game.objects.filter(nudge_due=True, waiting_since__lte=timezone.now() - QUIET_FOR)
    for game_id in list(due.values_list("pk", flat=True)):
        try:
            act(GameStore(game_id))
        except Refusal:
            due.filter(pk=game_id).update(nudge_due=False)  # trying again would not help
        except Exception:
            logger.exception("Game %d could not be nudged", game_id)


def _nudge(store: GameStore) -> None:
    table = store.load()
    _mail_invitations(store, table)
    if not table.bot_to_move and transports.tell_all(table):
        Game.objects.filter(pk=table.id, revision=table.revision).update(nudge_due=False)


def _mail_invitations(store: GameStore, table: Table) -> None:
    waiting = store.sheets.filter(unanswered=True, invitation_mailed=False)
    for choice in MailChoice.objects.filter(user__in=waiting.values("user"), wanted=True):
        seat = table.seat_of(choice.user_id)
        if seat is None or looking(table.seats[seat]).exists():
            continue
        if waiting.filter(user=choice.user).update(invitation_mailed=True):
            if seat in waits.awaited(table):
                transports.claim(Mail.name, waits.wait_of(table, seat))  # one mail says both
            owner = table.seats[table.seat_of(table.payer_id) or OWNER_SEAT].name
            send_game_mail(choice, "games/mail/invitation", table, table.url, owner=owner)
