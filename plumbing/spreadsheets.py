"""A download that a spreadsheet opens rightly."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# Where the decimal mark is a comma, Excel also starts a cell after a semicolon.
FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def spreadsheet(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename) or ""}
    # Without a byte order mark, Excel misreads every accent.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    csv.writer(response).writerows(map(_as_text, row) for row in rows)
    return response


def _as_text(cell: object) -> object:
    return FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
