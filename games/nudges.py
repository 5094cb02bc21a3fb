"""Games that have stood still for a moment: mailing whoever is away."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts.mail import send_mail_to
from games import pipeline, timers
from games.authority import awaited_seat, player_of
from games.catalogue import CATALOGUE
from games.models import Game, MailChoice
from games.models.connection import open_connections
from games.rules.errors import Refusal
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Table
from games.tempo import write_tempo

logger = logging.getLogger(__name__)

QUIET_FOR = timedelta(seconds=30)


def nudge_games() -> None:
    timers.adopt_untimed_games()
    _for_quiet_games(_nudge)
    # Run by hand or from cron, this may be all that moves the bots.
    if not timers.is_running():
        _for_quiet_games(_finish_bots_turns)


def _for_quiet_games(act: Callable[[GameStore], None]) -> None:
    due = Game.objects.filter(nudge_due=True, waiting_since__lte=timezone.now() - QUIET_FOR)
    for game_id in list(due.values_list("pk", flat=True)):
        try:
            act(GameStore(game_id))
        except Refusal:
            due.filter(pk=game_id).update(nudge_due=False)  # trying again would not help
        except Exception:
            logger.exception("Game %d could not be nudged", game_id)


def _finish_bots_turns(store: GameStore) -> None:
    table = store.load()
    if table.bot_to_move:
        while table.bot_to_move:
            table = pipeline.submit_bot_move(store, table.version, pipeline.bot_move(table))
        _nudge(store)


def _nudge(store: GameStore) -> None:
    table = store.load()
    invited = _mail_invitations(store, table)
    if table.bot_to_move:
        return
    if table.options.together:
        _nudge_each(store, invited)
        return
    awaited = awaited_seat(table)
    user_id = None if awaited is None else table.seats[awaited].user_id
    choice = MailChoice.objects.filter(user_id=user_id or 0, wanted=True).first()
    if choice and not _is_away(choice):
        return  # they may yet leave without moving
    # Claiming the flag first means at most one mail, whoever else is sweeping.
    unchanged = Game.objects.filter(pk=table.id, version=table.version, nudge_due=True)
    if unchanged.update(nudge_due=False) and choice and user_id not in invited:
        _mail(choice, "games/mail/turn", table)


def _nudge_each(store: GameStore, invited: set[int]) -> None:
    """All at once, several players are awaited. Each is told once, until they have had to wait."""
    with store.lock() as (table, _):
        players = {s: player_of(table, s) for s in table.thinking if not table.tempo.of(s).told}
        users = {s: table.seats[by].user_id for s, by in players.items() if by is not None}
        choices = list(MailChoice.objects.filter(user_id__in=users.values(), wanted=True))
        here = {choice.user_id for choice in choices if not _is_away(choice)}
        tempo = table.tempo
        for seat in users:
            tempo = tempo.with_seat(seat, told=users[seat] not in here)
        if tempo != table.tempo or not here:
            # Those who are here may yet leave without moving.
            store.save_change(tempo=write_tempo(tempo), nudge_due=bool(here))
    for choice in choices:
        if choice.user_id not in here | invited:
            _mail(choice, "games/mail/turn", table)


def _mail_invitations(store: GameStore, table: Table) -> set[int]:
    waiting = store.sheets.filter(unanswered=True, invitation_mailed=False)
    mailed = set()
    for choice in MailChoice.objects.filter(user__in=waiting.values("user"), wanted=True):
        if _is_away(choice) and waiting.filter(user=choice.user).update(invitation_mailed=True):
            _mail(choice, "games/mail/invitation", table)
            mailed.add(choice.user_id)
    return mailed


def _is_away(choice: MailChoice) -> bool:
    return not open_connections().filter(user_id=choice.user_id).exists()


def _mail(choice: MailChoice, template: str, table: Table) -> None:
    if not choice.user.is_active:
        return
    site = settings.SITE_URL or choice.site_url
    unsubscribe = site + reverse("unsubscribe", args=[choice.unsubscribe_token])
    context = {
        "game": CATALOGUE[table.game].title,
        "id": table.id,
        "owner": table.seats[OWNER_SEAT].name,
        "url": site + table.url,
        "unsubscribe": unsubscribe,
    }
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    send_mail_to(choice.user, template, context, headers)
