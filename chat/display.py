from collections.abc import Iterable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from chat.conversation import Line
from chat.models import REACTIONS
from games.table import Table


def draw_lines(
    lines: Iterable[Line],
    reader_id: int | None,
    table: Table,
    read_up_to: int | None,
    reader_seat: int | None,
) -> SafeString:
    """Each line has its seat's name and colour. Past `read` it is unread."""

    def describe(line: Line) -> tuple[int, str, str, str]:
        seat = line.seat_at(table)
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
        return line.number, classes, line.name_at(table), line.text

    return format_html_join(
        "", '<p id="line-{}" class="{}"><b>{} </b><bdi>{}</bdi></p>', map(describe, lines)
    )
