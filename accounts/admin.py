from typing import Any

from allauth.account import admin as allauth_admin
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.fields import login_field
from accounts.logins import check_login
from accounts.models import User


class LimitedAdminLoginForm(AdminAuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = login_field()

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.request:
            login, password = self.cleaned_data["username"], self.cleaned_data["password"]
            self.user_cache = check_login(self.request, login, password)
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


admin.site.login_form = LimitedAdminLoginForm
# Addresses live on the user, so allauth's table of them stays empty.
admin.site.unregister(allauth_admin.EmailAddress)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "name", "email", "is_active", "verified_at", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "name", "email"]
    ordering = ["-pk"]
    actions = ["deactivate", "reactivate"]
    filter_horizontal = ["groups"]
    facts = ["language", "date_joined", "terms_accepted_at", "verified_at", "last_login"]
    powers = ["is_staff", "is_superuser", "groups"]
    fields = ["username", "email", "name", "is_active", *powers, *facts, "erased_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username", "email", *self.facts, "erased_at"]
        if obj == request.user:  # nobody locks themselves out
            return [*fixed, *self.powers, "is_active"]
        return fixed if request.user.is_superuser else [*fixed, *self.powers]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.erased_at or (obj.is_superuser and not request.user.is_superuser)):
            return False
        return super().has_change_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=set(form.changed_data) - {"groups"})

    @admin.action(description=_("Deactivate the selected users"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=False)

    @admin.action(description=_("Reactivate the selected users"), permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=True)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], active: bool) -> None:
        changed = 0
        for user in users.filter(is_active=not active):
            if user != request.user and self.has_change_permission(request, user):
                user.is_active = active
                user.save(update_fields=["is_active"])
                self.log_change(request, user, [{"changed": {"fields": ["is_active"]}}])
                changed += 1
        level = messages.SUCCESS if changed else messages.WARNING
        self.message_user(request, _("Accounts changed: %(count)d.") % {"count": changed}, level)
