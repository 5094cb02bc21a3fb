from django import forms
from django.utils.translation import gettext as _

from circles import limits
from games.table.names import check_characters
from plumbing.text import tidy


class NameForm(forms.Form):
    name = forms.Field(required=False)

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"] or "")
        if not name:
            raise forms.ValidationError(_("Give the circle a name."))
        if len(name) > limits.NAME_LENGTH:
            text = _("That name is too long: type at most %(limit)d characters.")
            raise forms.ValidationError(text % {"limit": limits.NAME_LENGTH})
        check_characters(name)
        return name
