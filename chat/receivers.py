"""What becomes of messages when a game or an account goes."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.dispatch import receiver

from accounts.export import in_pages
from accounts.models import User
from accounts.signals import account_clearing, account_erasing, data_requested
from chat import conversation
from chat.models import Message, Report
from games.play.signals import game_emptied, guest_signed_up, guests_forgotten
from plumbing.pacing import BATCH, giving_way


@receiver(game_emptied)
def empty_chat(game_id: int, **_: Any) -> None:
    Message.objects.filter(game_id=game_id).delete()


@receiver(guest_signed_up)
def give_messages_to_account(game_id: int, seat: int, user: User, **_: Any) -> None:
    written = Message.objects.filter(game_id=game_id, guest_seat=seat)
    written.update(author=user, guest_seat=None, guest_name="", browser="")


@receiver(guests_forgotten)
def clear_guests_messages(idle_since: datetime, **_: Any) -> None:
    """A guest has no account to delete, and so no other way to be rid of them."""
    old = Message.objects.filter(
        author=None, sent_at__lt=idle_since, game__waiting_since__lt=idle_since
    )
    for game_id in giving_way(set(old.values_list("game_id", flat=True))):
        conversation.remove(old.filter(game_id=game_id))


@receiver(account_erasing)
def erase(user: User, **_: Any) -> None:
    Report.objects.filter(reporter=user).update(reporter=None)
    # Reports from release 1.0 have only the username, which is about to be set free.
    Report.objects.filter(
        author=None, author_name=user.username, sent_at__gte=user.date_joined
    ).update(author=user)


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[None]:
    written = Message.objects.filter(author=user)
    while game_id := written.order_by("-sent_at").values_list("game_id", flat=True).first():
        batch = list(written.filter(game_id=game_id).values_list("pk", flat=True)[:BATCH])
        conversation.remove(Message.objects.filter(pk__in=batch))
        yield


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    written, reported = Message.objects.filter(author=user), Report.objects.filter(reporter=user)
    return {
        "chat_messages": in_pages(written, "game_id", "text", "sent_at"),
        "reports": in_pages(reported, "game_id", "author_name", "text", "reported_at"),
    }
