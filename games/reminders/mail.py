"""Game mails, for those with an account."""

import time
from collections.abc import Sequence

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation

from accounts.mail import is_passing, send_mail_to
from games.models import Connection, MailChoice, SeatRow
from games.reminders import words
from games.reminders.waits import Wait
from games.table import Seat, Table
from games.table.catalogue import listing_of

# After each time that a mail is refused for now. With the last, it is given up after about a day.
PAUSES_IN_MINUTES = (0, 1, 5, 15, 60, 240, 1200)
REMEMBERED_SECONDS = 2 * 24 * 3600


class Mail:
    name = "mail"
    is_prompt = False

    def addresses(self, player: Seat) -> Sequence[MailChoice]:
        if player.user_id is None:
            return []
        return list(MailChoice.objects.filter(user_id=player.user_id, wanted=True))

    def in_the_way(self, pages: QuerySet[Connection], table: Table) -> QuerySet[Connection]:
        """Whoever is on the site needs no mail to bring them there."""
        return pages

    def send(self, addresses: Sequence[MailChoice], wait: Wait) -> bool:
        """If the invitation has not gone yet, one mail says both."""
        (choice,), table = addresses, wait.table
        with translation.override(choice.user.language):
            said = {"headline": words.headline(wait), "lines": words.lines(wait)}
        invitation = uninvited(table).filter(seat=wait.seat)
        kind = "ending" if table.over else "invitation" if invitation.exists() else "turn"
        if is_settled := send_game_mail(choice, kind, table, words.path(wait), **said):
            invitation.update(invitation_mailed=True)
        return is_settled


def uninvited(table: Table) -> QuerySet[SeatRow]:
    return SeatRow.objects.filter(game_id=table.id, unanswered=True, invitation_mailed=False)


def send_game_mail(
    choice: MailChoice, kind: str, table: Table, path: str, **context: object
) -> bool:
    """False if the mail is still to be sent, because the server cannot take it for now."""
    if not choice.user.is_active:
        return True
    key = f"mail-refused:{table.id}:{choice.user_id}"
    refusals, not_before = cache.get(key, (0, 0.0))
    if time.time() < not_before:
        return False
    site = settings.SITE_URL or choice.site_url
    unsubscribe = site + reverse("unsubscribe", args=[choice.unsubscribe_token])
    context |= {
        "game": listing_of(table.rules).title,
        "owner": table.seats[table.payer_seat].name,
        "id": table.id,
        "url": site + path,
        "unsubscribe": unsubscribe,
    }
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    errors: list[Exception] = []
    send_mail_to(choice.user, f"games/mail/{kind}", context, headers, on_failure=errors.append)
    if any(map(is_passing, errors)) and refusals < len(PAUSES_IN_MINUTES):
        not_before = time.time() + 60 * PAUSES_IN_MINUTES[refusals]
        cache.set(key, (refusals + 1, not_before), REMEMBERED_SECONDS)
        return False
    cache.delete(key)
    return True
