from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_actions import ask_first, is_confirmed, naming
from accounts.admin_base import CarefulAdmin, OnlyRemoved
from accounts.admin_words import call
from accounts.models import User
from chat import conversation
from chat.models import NAME, Message, Report
from games.contests.reports import take_down
from games.models import Entry
from games.table.seat_names import ERASED_NAME
from plumbing.pacing import giving_way

call(
    Message,
    _("chat message"),
    _("chat messages"),
    guest_seat=_("guest’s seat"),
    guest_name=_("guest’s name"),
)
call(Report, _("report"), _("reports"), reported_at=_("reported"))


@admin.register(Message)
class MessageAdmin(OnlyRemoved, CarefulAdmin[Message]):
    list_display = ["sent_at", "game", "author", "guest_name", "text"]
    list_select_related = ["game", "author"]
    search_fields = ["=game__id", "author__username", "guest_name", "text"]
    fields = ["sent_at", "game", "number", "author", "guest_seat", "guest_name", "text"]

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        conversation.remove(Message.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        for game_id in giving_way(set(queryset.values_list("game_id", flat=True))):
            conversation.remove(queryset.filter(game_id=game_id))


@admin.register(Report)
class ReportAdmin(CarefulAdmin[Report]):
    list_display = ["text", "written_by", "handled", "reported_by", "reported_at", "game_id"]
    list_select_related = ["author", "reporter"]
    list_filter = ["handled"]
    search_fields = ["author_name", "text"]
    facts = ["written_by", "text", "sent_at", "game_id", "number", "reported_by", "reported_at"]
    readonly_fields = facts
    fields = [*facts, "handled"]
    actions = ["remove_messages"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["is_in_chat"] = _message_of(kwargs["obj"]).exists()
        context["is_a_name"] = kwargs["obj"].number == NAME
        context["is_shown"] = _entry_of(kwargs["obj"]).exists()
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("Author"), ordering="author_name")
    def written_by(self, report: Report) -> str:
        """The account that wrote it, never a newcomer with the same username."""
        if report.by_guest:
            return gettext("%(name)s (guest)") % {"name": report.author_name}
        namesakes = User.objects.filter(username=report.author_name)
        author = report.author or namesakes.filter(date_joined__lte=report.sent_at).first()
        name = report.author_name
        if author is None or author.erased_at:
            name = gettext("%(name)s (account deleted)") % {"name": name}
        if author is None:
            return name
        url = reverse("admin:accounts_user_change", args=[author.pk])
        return format_html('<a href="{}">{}</a>', url, name)

    @admin.display(description=_("Reporter"), ordering="reporter")
    def reported_by(self, report: Report) -> str:
        if report.reporter_seat is not None:
            return gettext("The guest in seat %(seat)d") % {"seat": report.reporter_seat + 1}
        return str(report.reporter or self.get_empty_value_display())

    @admin.action(description=_("Remove the reported messages"), permissions=["change"])
    def remove_messages(
        self, request: HttpRequest, reports: QuerySet[Report]
    ) -> HttpResponse | None:
        chosen = list(reports)
        authors = {"names": naming(sorted({report.author_name for report in chosen}))}
        if not is_confirmed(request):
            question = gettext("Remove the reported messages of %(names)s?") % authors
            consequence = gettext("They leave the chat for good. The reports keep their copies.")
            return ask_first(self, request, question, consequence, gettext("Remove"))
        for report in giving_way(chosen):
            self._remove(request, report)
        done = gettext("The reported messages of %(names)s are removed.") % authors
        self.message_user(request, done, messages.SUCCESS)
        return None

    @transaction.atomic
    def _remove(self, request: HttpRequest, report: Report) -> None:
        if (message := _message_of(report)).exists():
            conversation.remove(message)
            self.log_change(request, report, gettext("Removed the message from the chat."))
        for entry in _entry_of(report):
            take_down(entry)
            self.log_change(request, report, gettext("Removed the name."))
        # Others at the table may have reported it too.
        Report.objects.filter(game_id=report.game_id, number=report.number).update(handled=True)


def _message_of(report: Report) -> QuerySet[Message]:
    return Message.objects.filter(game=report.game_id, number=report.number)


def _entry_of(report: Report) -> QuerySet[Entry]:
    named = Entry.objects.filter(game=report.game_id).exclude(name=ERASED_NAME)
    return named if report.number == NAME else named.none()
