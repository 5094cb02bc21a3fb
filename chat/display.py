from collections.abc import Iterable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from chat.conversation import Line


def draw_lines(lines: Iterable[Line], reader_id: int | None) -> SafeString:
    return format_html_join(
        "",
        '<p id="line-{}" class="chat-line{}"><b>{} </b><bdi>{}</bdi></p>',
        (
            (line.number, " own" if line.author_id == reader_id else "", line.name, line.text)
            for line in lines
        ),
    )
