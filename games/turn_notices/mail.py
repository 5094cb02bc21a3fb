"""Game mails, for those with an account."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation

from accounts.mail import send_mail_to
from games.catalogue import listing_of
from games.models import Connection, MailChoice
from games.table import Seat, Table
from games.turn_notices import words
from games.turn_notices.waits import Wait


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

    def send(self, addresses: Sequence[MailChoice], wait: Wait) -> None:
        for choice in addresses:
            with translation.override(choice.user.language):
                said = {"headline": words.headline(wait), "lines": words.lines(wait)}
            send_game_mail(choice, "games/mail/turn", wait.table, words.path(wait), **said)


def send_game_mail(
    choice: MailChoice, template: str, table: Table, path: str, **context: object
) -> None:
    if not choice.user.is_active:
        return
    site = settings.SITE_URL or choice.site_url
    unsubscribe = site + reverse("unsubscribe", args=[choice.unsubscribe_token])
    context |= {
        "game": listing_of(table.rules).title,
        "id": table.id,
        "url": site + path,
        "unsubscribe": unsubscribe,
    }
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    send_mail_to(choice.user, template, context, headers)
