"""What the admin calls models, their fields and their rights, in the reader's language."""

from django.contrib.auth.models import Permission
from django.db.models import Field, Model
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

DEEDS = {
    "view": _("may view"),
    "add": _("may add"),
    "change": _("may change"),
    "delete": _("may delete"),
}


def call(model: type[Model], one: StrOrPromise, many: StrOrPromise, **fields: StrOrPromise) -> None:
    """Names given here stay out of the migrations, so a better word changes no database."""
    model._meta.verbose_name, model._meta.verbose_name_plural = one, many
    for name, label in fields.items():
        field = model._meta.get_field(name)
        assert isinstance(field, Field)
        field.verbose_name = label


def right(permission: Permission) -> str:
    """Django stores each right's name in English."""
    model, deed = permission.content_type.model_class(), permission.codename.partition("_")[0]
    if model is None or deed not in DEEDS:
        return str(permission)
    return f"{capfirst(model._meta.verbose_name_plural)} · {DEEDS[deed]}"
