"""Pictures of dice: `{% dice 4 4 4 4 2 %}` or `{% dice some_tuple %}`."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

register = template.Library()


@register.simple_tag
def dice(*given: int | Iterable[int]) -> SafeString:
    """One image to a screen reader, which hears the faces in order."""
    faces = [face for item in given for face in ([item] if isinstance(item, int) else item)]
    if not faces:
        return SafeString()
    label = ngettext("Die: %(faces)s", "Dice: %(faces)s", len(faces))
    return format_html(
        '<span class="dice" role="img" aria-label="{}">{}</span>',
        label % {"faces": ", ".join(map(str, faces))},
        format_html_join("", '<span class="die f{}"></span>', ((face,) for face in faces)),
    )
