"""Game records in a file: one or many, on one line each or indented, as any editor saves them."""

import io
import json
import os
import sys
from collections.abc import Iterator
from typing import TextIO

from games.rules.record import NotARecord, Record
from plumbing.nesting import nests_deeper

MAX_CHARACTERS = 16_000_000
MAX_NESTING = 32
AT_ONCE = 64 * 1024  # of one line

# Joining files leaves byte order marks between records.
SPACE = " \t\n\ufeff"


class BadRecordFile(Exception):
    """The message names the cause and, where there is one, the line."""


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The records of a file, or of standard input for "-", one at a time."""
    from_stdin = path == "-"
    try:
        with open(sys.stdin.fileno() if from_stdin else path, "rb", closefd=not from_stdin) as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            # Only a name can hold a letter of some legacy encoding, and no result depends on it.
            yield from _records(io.TextIOWrapper(file, encoding, errors="replace"))
    except OSError as error:
        raise BadRecordFile(f"cannot read {path}: {error.strerror}") from error


def _records(text: TextIO) -> Iterator[Record]:
    line, pending, record = 1, "", None
    while pending := pending or text.readline(AT_ONCE):
        source = pending.lstrip(SPACE)
        line += pending.count("\n", 0, len(pending) - len(source))
        pending = ""
        if source:
            try:
                record, lines, pending = _next_record(source, text)
            except json.JSONDecodeError as error:
                raise BadRecordFile(_syntax_fault(error, line)) from error
            except NotARecord as error:
                raise BadRecordFile(f"line {line}: {error}") from error
            yield record
            line += lines
    if record is None:
        raise BadRecordFile("line 1: the file is empty")


def _next_record(source: str, text: TextIO) -> tuple[Record, int, str]:
    """The record that `source` begins, the line breaks in it, and what was read beyond it."""
    if source[0] == "[":
        raise NotARecord("a list; write the records one after another, without [ ] or commas")
    if source[0] != "{":
        raise NotARecord(f"not JSON, or not an object: it starts with {source[0]!r}")
    while True:
        try:
            value, end = json.JSONDecoder().raw_decode(source[:MAX_CHARACTERS])
            if nests_deeper(value, MAX_NESTING):
                raise RecursionError
            break
        except json.JSONDecodeError as error:
            if len(source) > MAX_CHARACTERS:
                raise NotARecord(
                    f"the record does not end in {MAX_CHARACTERS:,} characters"
                ) from None
            is_wrong = error.pos < len(source) and source.endswith("\n")
            # As much again, so that a long record is not parsed anew for each of its lines.
            if is_wrong or not (more := text.read(len(source))):
                raise
            source += more + text.readline(AT_ONCE)
        except ValueError:
            raise NotARecord("a number has too many digits") from None
        except RecursionError:
            raise NotARecord(f"JSON nested more than {MAX_NESTING} deep") from None
    return Record.from_json(value), source.count("\n", 0, end), source[end:]


def _syntax_fault(error: json.JSONDecodeError, first_line: int) -> str:
    if error.pos == len(error.doc):
        return f"line {first_line}: not JSON: the record is cut short"
    cause = error.msg.removesuffix(" at")
    fault = f"line {first_line + error.lineno - 1}: not JSON: {cause} at column {error.colno}"
    # A line that was cut short shows only when the next one does not continue it.
    return fault if error.lineno == 1 else f"{fault}, in the record from line {first_line}"
