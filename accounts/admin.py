from typing import Any

from allauth.account import admin as allauth_admin
from allauth.mfa import admin as mfa_admin
from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import last_admin
from accounts.admin_actions import naming
from accounts.admin_base import CarefulAdmin
from accounts.admin_forms import MergingForm
from accounts.admin_words import call, right
from accounts.forms import LimitedAdminLoginForm
from accounts.invitation_admin import InvitationAdmin
from accounts.member_admin import MemberAdmin
from accounts.models import Invitation, User
from plumbing.pacing import giving_way

admin.site.login_form = LimitedAdminLoginForm
# Addresses live on the user, so allauth's table of them stays empty.
admin.site.unregister(allauth_admin.EmailAddress)
# It would show one admin the secrets of another's second factor.
admin.site.unregister(mfa_admin.Authenticator)
admin.site.register(Invitation, InvitationAdmin)
admin.site.unregister(Group)

call(
    User,
    _("user"),
    _("users"),
    language=_("language"),
    is_staff=_("may open the admin"),
    is_active=_("active"),
    date_joined=_("signed up"),
    terms_accepted_at=_("agreed to the terms"),
    verified_at=_("first log-in"),
    erased_at=_("account deleted"),
)


class RightsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        return right(obj)


@admin.register(Group)
class GroupAdmin(CarefulAdmin[Group], auth_admin.GroupAdmin):
    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        """Only the rights to what is in the admin. No other has any effect."""
        models = [model for model in apps.get_models() if self.admin_site.is_registered(model)]
        admins = [self.admin_site.get_model_admin(model) for model in models]
        models += [inline.model for each in admins for inline in each.inlines]
        kinds = ContentType.objects.get_for_models(*models).values()
        rights = Permission.objects.filter(content_type__in=kinds)
        return super().formfield_for_manytomany(
            db_field, request, queryset=rights, form_class=RightsField, **kwargs
        )


class UserForm(MergingForm[User]):
    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if not all(chosen.get(name, True) for name in ("is_active", "is_staff", "is_superuser")):
            last_admin.refuse_last(self.instance)
        return chosen


class UserAdmin(MemberAdmin):
    """The credits app adds to it, and registers it."""

    form = UserForm
    list_display = ["username", "is_active", "name", "email", "verified_at", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "name", "email"]
    ordering = ["-pk"]
    actions = ["deactivate", "reactivate"]
    filter_horizontal = ["groups"]
    facts = ["language", "date_joined", "terms_accepted_at", "verified_at", "last_login"]
    powers = ["is_staff", "is_superuser", "groups"]
    fields = ["username", "email", "name", "is_active", *powers, *facts, "erased_at"]

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        fields = list(super().get_fields(request, obj))
        if obj and self.may_make_link(request, obj):
            fields.insert(fields.index("is_active"), "password_link")
        return fields

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username", "email", "password_link", *self.facts, "erased_at"]
        if obj == request.user:  # nobody locks themselves out
            return [*fixed, *self.powers, "is_active"]
        return fixed if request.user.is_superuser else [*fixed, *self.powers]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.erased_at or (obj.is_superuser and not request.user.is_superuser)):
            return False
        return super().has_change_permission(request, obj)

    def lock(self, row: User) -> None:
        last_admin.lock_with_admins(row.pk)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=set(form.changed_data) - {"groups"})

    @admin.action(description=_("Deactivate the selected users"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=False)

    @admin.action(description=_("Reactivate the selected users"), permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=True)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], active: bool) -> None:
        changed = []
        for user in giving_way(list(users.filter(is_active=not active))):
            if user != request.user and self.has_change_permission(request, user):
                try:
                    self._save_active(request, user, active)
                    changed.append(user)
                except ValidationError as refusal:
                    self.message_user(request, refusal.message, messages.ERROR)
        if not changed:
            return self.message_user(request, _("No account was changed."), messages.WARNING)
        done = _("Reactivated: %(names)s.") if active else _("Deactivated: %(names)s.")
        self.message_user(request, done % {"names": naming(changed)}, messages.SUCCESS)

    @transaction.atomic
    def _save_active(self, request: HttpRequest, user: User, active: bool) -> None:
        if not active:
            last_admin.refuse_last(user)
        user.is_active = active
        user.save(update_fields=["is_active"])
        self.log_change(request, user, str(_("Reactivated.") if active else _("Deactivated.")))
