from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import signups
from accounts.admin_actions import ask_first, is_confirmed, naming
from accounts.admin_base import CarefulAdmin
from accounts.admin_forms import MergingForm
from accounts.member_admin import CopyMedia, copy_box
from accounts.models import Invitation, new_invitation_token


class InvitationForm(MergingForm[Invitation]):
    class Meta:
        widgets = {"last_day": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    def clean(self) -> dict[str, Any]:
        day = super().clean().get("last_day")
        if day and "last_day" in self.changed_data and day < timezone.now().date():
            self.add_error("last_day", _("That day is past. Choose today or a later one."))
        return self.cleaned_data


class InvitationAdmin(CarefulAdmin[Invitation]):
    Media = CopyMedia
    form = InvitationForm
    change_form_template = "admin/accounts/invitation.html"
    list_display = ["__str__", "state", "used", "last_day"]
    ordering = ["-pk"]
    actions = ["revoke"]
    fields = ["note", "most_uses", "last_day"]

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[Any]:
        return [*self.fields, *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[str]:
        return ["state", "who"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return False

    @admin.display(description=gettext_lazy("State"))
    def state(self, invitation: Invitation) -> str:
        if invitation.revoked_at:
            return _("Revoked")
        if invitation.has_ended:
            return _("Past its last day")
        if invitation.uses() < invitation.most_uses:
            return _("Usable")
        if unfinished := list(signups.waiting().filter(invitation=invitation)):
            return _("Waiting for %(names)s to finish") % {"names": naming(unfinished)}
        return _("Used up")

    @admin.display(description=gettext_lazy("Uses"))
    def used(self, invitation: Invitation) -> str:
        return f"{invitation.uses()} / {invitation.most_uses}"

    @admin.display(description=gettext_lazy("Signed up with it"))
    def who(self, invitation: Invitation) -> str:
        return naming(list(invitation.users.order_by("pk"))) or "—"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["invitations_count"] = settings.SIGN_UP == "invite"
        context["key"] = new_invitation_token()
        invitation = kwargs.get("obj")
        if invitation and not invitation.revoked_at:
            context["box"] = copy_box(request, reverse("invitation", args=[invitation.token]))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        if change or not request.POST.get("key"):
            return obj.save()
        # The same page with the same choices gives the same link, so a second click makes no other.
        sending = ascii([request.POST["key"], form.cleaned_data])
        token = salted_hmac("invitation", sending, algorithm="sha256").hexdigest()[:24]
        obj.pk = Invitation.objects.get_or_create(token=token, defaults=form.cleaned_data)[0].pk

    def response_add(
        self, request: HttpRequest, obj: Invitation, post_url_continue: str | None = None
    ) -> HttpResponse:
        return redirect("admin:accounts_invitation_change", obj.pk)  # where the link is

    @admin.action(description=gettext_lazy("Revoke the selected links"), permissions=["change"])
    def revoke(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> HttpResponse | None:
        invitations = list(chosen.filter(revoked_at=None))
        if not invitations:
            self.message_user(request, _("Those links are revoked already."), messages.WARNING)
            return None
        names = {"names": naming(invitations)}
        if not is_confirmed(request):
            after = _("Nobody else can sign up with them. The accounts already made stay.")
            return ask_first(self, request, _("Revoke %(names)s?") % names, after, _("Revoke"))
        for invitation in invitations:
            invitation.revoked_at = timezone.now()
            invitation.save(update_fields=["revoked_at"])
            self.log_change(request, invitation, _("Revoked"))
        self.message_user(request, _("Revoked: %(names)s.") % names, messages.SUCCESS)
        return None
