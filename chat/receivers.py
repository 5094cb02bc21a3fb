"""What becomes of messages when a game or an account goes."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, data_requested
from chat import conversation
from chat.models import Message, Report
from games.signals import game_emptied


@receiver(game_emptied)
def empty_chat(game_id: int, **_: Any) -> None:
    Message.objects.filter(game_id=game_id).delete()


@receiver(account_erasing)
def erase(user: User, **_: Any) -> None:
    conversation.remove(Message.objects.filter(author=user))
    Report.objects.filter(reporter=user).update(reporter=None)


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    written = Message.objects.filter(author=user).order_by("sent_at")
    reported = Report.objects.filter(reporter=user).order_by("reported_at")
    return {
        "chat_messages": list(written.values("game_id", "text", "sent_at")),
        "reports": list(reported.values("game_id", "author_name", "text", "reported_at")),
    }
