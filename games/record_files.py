"""Game records in a file: one or many, on one line each or indented, as any editor saves them."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from games.rules.record import NotARecord, Record

MAX_CHARACTERS = 16_000_000
MAX_NESTING = 32

# Joining files leaves byte order marks between records.
RECORD_START = re.compile(r"[^\s\ufeff]")
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
NESTING_STEP = {"{": 1, "[": 1, "}": -1, "]": -1}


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
    record = None
    for line, source in _split(text):
        try:
            record = Record.from_json(_parse(source, line))
        except NotARecord as error:
            raise BadRecordFile(f"line {line}: {error}") from error
        yield record
    if record is None:
        raise BadRecordFile("line 1: the file is empty")


def _split(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each record's first line and its text. Counting brackets finds its end without parsing."""
    pending = io.StringIO()
    depth = first_line = 0
    for number, line in enumerate(iter(lambda: text.readline(MAX_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_CHARACTERS:
            raise _too_large(first_line if depth else number)
        end = 0
        while (start := end if depth else _find_record(line, end, number)) < len(line):
            if not depth:
                first_line = number
            end, depth = _scan(line, start, depth, number)
            pending.write(line[start:end])
            if pending.tell() > MAX_CHARACTERS:
                raise _too_large(first_line)
            if not depth:
                yield first_line, pending.getvalue()
                pending = io.StringIO()
    if depth:
        yield first_line, pending.getvalue()


def _find_record(line: str, start: int, number: int) -> int:
    """Where the next record opens, or the line's length when only space is left."""
    found = RECORD_START.search(line, start)
    if found is None:
        return len(line)
    if found[0] == "[":
        raise BadRecordFile(
            f"line {number}: a list; write the records one after another, without [ ] or commas"
        )
    if found[0] != "{":
        raise BadRecordFile(
            f"line {number}: not JSON, or not an object: it starts with {found[0]!r}"
        )
    return found.start()


def _scan(line: str, start: int, depth: int, number: int) -> tuple[int, int]:
    """Follow the brackets to the end of the record or of the line: that place, and the depth."""
    for token in STRING_OR_BRACKET.finditer(line, start):
        depth += NESTING_STEP.get(token[0], 0)
        if depth > MAX_NESTING:
            raise BadRecordFile(f"line {number}: JSON nested more than {MAX_NESTING} deep")
        if not depth:
            return token.end(), 0
    return len(line), depth


def _too_large(line: int) -> BadRecordFile:
    return BadRecordFile(f"line {line}: the record does not end in {MAX_CHARACTERS:,} characters")


def _parse(source: str, line: int) -> object:
    try:
        return json.loads(source.rstrip())
    except json.JSONDecodeError as error:
        raise BadRecordFile(_syntax_fault(error, line)) from error
    except ValueError as error:
        raise NotARecord("a number has too many digits") from error


def _syntax_fault(error: json.JSONDecodeError, first_line: int) -> str:
    if error.pos == len(error.doc):
        return f"line {first_line}: not JSON: the record is cut short"
    cause = error.msg.removesuffix(" at")
    fault = f"line {first_line + error.lineno - 1}: not JSON: {cause} at column {error.colno}"
    # A line that was cut short shows only when the next one does not continue it.
    return fault if error.lineno == 1 else f"{fault}, in the record from line {first_line}"
