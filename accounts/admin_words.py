"""What the admin calls models, their fields and their rights, in the reader's language."""

from django.contrib.auth.models import Permission
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

DEEDS = {
    "view": _("may view"),
    "add": _("may add"),
    "change": _("may change"),
    "delete": _("may delete"),
}


# The fields that go by the same name in every model that has them.
COMMON = {
    "author": _("Author"),
    "capture_id": _("PayPal transaction"),
    "created_at": _("time"),
    "game": _("game"),
    "game_id": _("game"),
    "handled": _("handled"),
    "number": _("number"),
    "seat": _("seat"),
    "sent_at": _("time"),
    "text": _("text"),
    "user": _("user"),
}


def call(model: type[Model], one: StrOrPromise, many: StrOrPromise, **own: StrOrPromise) -> None:
    """Names given here stay out of the migrations, so a better word changes no database."""
    model._meta.verbose_name, model._meta.verbose_name_plural = one, many
    labels = COMMON | own
    for field in model._meta.fields:
        field.verbose_name = labels.get(field.name, field.verbose_name)


def right(permission: Permission) -> str:
    """Django stores each right's name in English."""
    model, deed = permission.content_type.model_class(), permission.codename.partition("_")[0]
    if model is None or deed not in DEEDS:
        return str(permission)
    return f"{capfirst(model._meta.verbose_name_plural)} · {DEEDS[deed]}"
