from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chat import conversation
from chat.models import Message, Report


@admin.register(Message)
class MessageAdmin(admin.ModelAdmin[Message]):
    list_display = ["sent_at", "game", "author", "text"]
    list_select_related = ["game", "author"]
    search_fields = ["=game__id", "author__username", "text"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Message | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        conversation.remove(Message.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        conversation.remove(queryset)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["reported_at", "author_name", "text", "reporter", "game_id", "handled"]
    list_filter = ["handled"]
    search_fields = ["author_name", "text"]
    readonly_fields = [
        field.name for field in Report._meta.fields if field.name not in ("id", "handled")
    ]
    actions = ["remove_messages"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Remove the reported messages"), permissions=["change"])
    def remove_messages(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            conversation.remove(Message.objects.filter(game=report.game_id, number=report.number))
        reports.update(handled=True)
