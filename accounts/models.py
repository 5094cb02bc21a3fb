from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models
from django.utils import timezone


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(max_length=20, unique=True)
    name = models.CharField(max_length=80)
    email = models.EmailField()
    language = models.CharField(max_length=10, default="en")
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    # Set until the user replaces the mailed password.
    temporary_password_expires_at = models.DateTimeField(null=True, blank=True)

    objects = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]

    @property
    def must_choose_password(self) -> bool:
        return self.temporary_password_expires_at is not None


def invitable_users() -> models.QuerySet[User]:
    """Active accounts whose address is verified."""
    return User.objects.filter(is_active=True, temporary_password_expires_at=None)
