"""Routes under /sheets/. A key is an `Offer`'s."""

from django.urls import path, register_converter
from django.urls.converters import SlugConverter

from games.views import sheet_editor, sheets


class Key(SlugConverter):
    regex = "[a-z0-9-]{1,40}"


register_converter(Key, "sheet")

urlpatterns = [
    path("", sheets.sheet_list, name="sheets"),
    path("<sheet:key>/", sheets.sheet_page, name="sheet"),
    path("<sheet:key>/edit/", sheet_editor.editor, name="sheet_editor"),
    path("<sheet:key>/copy/", sheets.copy),
    path("<sheet:key>/link/", sheets.link),
    path("<sheet:key>/delete/", sheets.delete),
]
