import secrets
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower, Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import identity, passwords
from accounts.signals import announce_activation_changed, announce_sessions_changed

# Signed up, and the mailed password never used. An admin made on the command line has none.
UNVERIFIED = Q(verified_at=None, temporary_password_expires_at__isnull=False)


def new_invitation_token() -> str:
    return secrets.token_hex(12)


def in_two_weeks() -> date:
    return timezone.now().date() + timedelta(weeks=2)


class Invitation(models.Model):
    """A link that lets a number of people sign up on a site that is not open to all."""

    token = models.CharField(max_length=24, unique=True, default=new_invitation_token)
    note = models.CharField(
        _("note"), max_length=80, blank=True, help_text=_("Only admins see it: “The cousins”.")
    )
    most_uses = models.PositiveIntegerField(
        _("how many people"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
    )
    last_day = models.DateField(
        _("last day"), default=in_two_weeks, help_text=_("The link works until midnight, UTC.")
    )
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("invitation link")
        verbose_name_plural = _("invitation links")

    def __str__(self) -> str:
        return self.note or f"#{self.pk}"

    @property
    def has_ended(self) -> bool:
        return self.last_day < timezone.now().date()

    def uses(self, apart_from: int | None = None) -> int:
        """A sign-up that was never finished gives its place back when it expires."""
        expired = UNVERIFIED & Q(temporary_password_expires_at__lte=timezone.now())
        return self.users.exclude(expired).exclude(pk=apart_from or 0).count()


class MailDay(models.Model):
    """One day's count of mail. accounts.mail_tally writes and reads it."""

    day = models.DateField(unique=True)
    sent = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    last_sent_at = models.DateTimeField(null=True)
    last_failed_at = models.DateTimeField(null=True)
    last_cause = models.CharField(max_length=200, blank=True)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=identity.normal_username(username or ""))

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        user = self.model(username=username, email=email, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        fields.setdefault("name", username.strip())
        user = self.model(username=username, email=email, verified_at=None, **fields)
        user.is_staff = user.is_superuser = True
        user.set_password(password)
        user.clean()
        user.full_clean()
        user.save(using=self._db)
        return user


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(
        _("username"), max_length=20, unique=True, validators=[identity.validate_username]
    )
    name = models.CharField(_("name"), max_length=80, validators=[identity.validate_name])
    # Empty once deleted, and on a sign-up that named another account's address.
    email = models.EmailField(_("email address"), db_index=True, blank=True)
    # The address that a sign-up or a change of address asked for, until it is proved.
    requested_email = models.EmailField(blank=True)
    language = models.CharField(max_length=10, default="en")
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    terms_accepted_at = models.DateTimeField(null=True, blank=True)
    # Sign-up and createsuperuser leave this empty, for the first log-in to fill.
    verified_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    # Set until the user replaces the mailed password.
    temporary_password_expires_at = models.DateTimeField(null=True, blank=True)
    erased_at = models.DateTimeField(null=True, blank=True)
    invitation = models.ForeignKey(
        Invitation, models.PROTECT, null=True, blank=True, related_name="users"
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]

    _stored: dict[str, Any] = {}

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(username=Upper("username")), name="username_is_uppercase"
            ),
            models.UniqueConstraint(
                Lower("email"),
                condition=~Q(email=""),
                name="one_account_for_each_address",
                violation_error_message=_("Another account has this address."),
            ),
            models.UniqueConstraint(
                fields=["requested_email"],
                condition=Q(verified_at=None) & ~Q(requested_email=""),
                name="one_sign_up_for_each_address",
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.clean()
        changed = {name for name, value in self._stored.items() if getattr(self, name) != value}
        if "username" in changed and not self.erased_at:
            raise ValueError("A username can never change.")
        super().save(*args, **kwargs)
        self._note_stored()
        if changed & {"password", "is_active"}:
            announce_sessions_changed(self)
        if "is_active" in changed and not self.erased_at:
            announce_activation_changed(self)

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        user = super().from_db(db, field_names, values)
        user._note_stored()
        return user

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self._note_stored()

    def _note_stored(self) -> None:
        watched = ("username", "password", "is_active")
        self._stored = {name: vars(self)[name] for name in watched if name in vars(self)}

    def clean(self) -> None:
        self.username = identity.normal_username(self.username)
        self.email = identity.normal_email(self.email)

    def set_password(self, raw_password: str | None) -> None:
        if raw_password is None:
            self.set_unusable_password()
        else:
            self.password = passwords.hash_password(raw_password)

    def check_password(self, raw_password: str | None) -> bool:
        if raw_password is None:
            return False
        matches, outdated = passwords.check_password(raw_password, self.password)
        if outdated:
            self.set_password(raw_password)
            self.save(update_fields=["password"])
        return matches

    @property
    def must_choose_password(self) -> bool:
        return self.temporary_password_expires_at is not None

    @property
    def has_own_password(self) -> bool:
        return self.has_usable_password() and not self.must_choose_password

    @property
    def temporary_password_expired(self) -> bool:
        expiry = self.temporary_password_expires_at
        return expiry is not None and expiry <= timezone.now()


class Erasure(models.Model):
    """A deleted account whose games and messages are still being cleared."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)


def unverified_users() -> models.QuerySet[User]:
    return User.objects.filter(UNVERIFIED)


def address_is_taken(email: str) -> bool:
    return User.objects.filter(~UNVERIFIED, email=email).exists()


def invitable_users() -> models.QuerySet[User]:
    """Active accounts whose address is verified."""
    return User.objects.filter(~UNVERIFIED, is_active=True)
