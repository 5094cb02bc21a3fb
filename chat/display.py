from collections.abc import Iterable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from chat.conversation import Line
from chat.models import REACTIONS
from games.table import Table


def draw_lines(
    lines: Iterable[Line],
    reader_id: int | None,
    table: Table | None = None,
    read_up_to: int | None = None,
    reader_seat: int | None = None,
) -> SafeString:
    """With a table, each line has its seat's name and colour. Past `read_up_to` it is unread."""

    def describe(line: Line) -> tuple[int, str, str, str]:
        seat = line.seat_at(table) if table else None
        own = line.author_id == reader_id if line.author_id else line.guest_seat == reader_seat
        reaction = line.text in REACTIONS
        is_new = read_up_to is not None and line.number > read_up_to
        marks = {
            "own": own,
            f"seat-{seat}": seat is not None,
            "reaction": reaction,
            "unread": is_new and not own and not reaction,
        }
        classes = " ".join(["chat-line", *(mark for mark, holds in marks.items() if holds)])
        name = line.name_at(table) if table else line.name
        return line.number, classes, name, line.text

    return format_html_join(
        "", '<p id="line-{}" class="{}"><b>{} </b><bdi>{}</bdi></p>', map(describe, lines)
    )
