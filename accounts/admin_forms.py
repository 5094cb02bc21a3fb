"""An admin form changes only what was changed on its page, however long that has been open."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

SHOWN = "_shown"

M = TypeVar("M", bound=Model)


class MergingForm(forms.ModelForm[M]):
    """The page sends back the values that it was drawn with, in the hidden field `SHOWN`."""

    @cached_property
    def shown(self) -> dict[str, object]:
        stored = {name: _comparable(self[name].initial) for name in self.fields}
        with suppress(ValueError, TypeError, RecursionError):
            stored = stored | json.loads(self.data.get(SHOWN, ""))
        return stored

    @property
    def shown_json(self) -> str:
        return json.dumps(self.shown, ensure_ascii=False)

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in list(self.cleaned_data) if self.instance.pk else []:
            self._merge(name)
        return self.cleaned_data

    def _merge(self, name: str) -> None:
        stored = self[name].initial
        now, typed = _comparable(stored), _comparable(self.cleaned_data[name])
        if now in (self.shown[name], typed):
            return
        if typed == self.shown[name]:
            self.cleaned_data[name] = stored
            self.changed_data = [each for each in self.changed_data if each != name]
        else:
            self.shown[name] = now
            fault = _(
                "Since you opened this page, this has become “%(value)s”. Save again to replace it."
            )
            value = ", ".join(map(str, stored)) if isinstance(stored, list) else stored
            self.add_error(name, fault % {"value": value})


def _comparable(value: object) -> object:
    return sorted(row.pk for row in value) if isinstance(value, list | QuerySet) else str(value)
