"""Reading what a page sends: a socket message or a form becomes an attempt at a move."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_noop

from games import limits
from games.rules.errors import MalformedMove
from games.rules.moves import is_whole_number
from plumbing import bounds
from plumbing.nesting import nests_deeper

KEY = re.compile(r"[A-Za-z0-9_-]{1,40}")
BOT_STEP = {"move": "step"}


@dataclass(frozen=True, slots=True)
class Attempt:
    fields: object  # the move as in a record, for the game's rules to read
    key: str
    version: int | None  # None for a move that does not depend on what its sender saw

    @property
    def is_bot_step(self) -> bool:
        return self.fields == BOT_STEP

    @property
    def is_write(self) -> bool:
        return isinstance(self.fields, dict) and self.fields.get("move") == "write"


def read_object(text: str) -> dict[str, Any]:
    if len(text) > limits.MESSAGE_BYTES:
        raise MalformedMove(
            gettext_noop("The message is longer than %(limit)d bytes."), limit=limits.MESSAGE_BYTES
        )
    try:
        fields = json.loads(text)
        could_nest = text.count("{") + text.count("[") > limits.JSON_DEPTH
        if could_nest and nests_deeper(fields, limits.JSON_DEPTH):
            raise RecursionError
    except ValueError:
        fields = None
    except RecursionError:
        raise MalformedMove(
            gettext_noop("The message nests deeper than %(limit)d levels."), limit=limits.JSON_DEPTH
        ) from None
    if not isinstance(fields, dict):
        raise MalformedMove(gettext_noop("The message is not a JSON object."))
    return fields


def check_texts(message: Mapping[str, object]) -> None:
    """Apart from reading it, so that the refusal can name the message's id."""
    try:
        bounds.check(json.dumps(message, ensure_ascii=False))
    except bounds.TooMuch as excess:
        raise MalformedMove(excess.message, limit=excess.limit) from None


def read_key(key: object) -> str:
    if not isinstance(key, str) or not KEY.fullmatch(key):
        raise MalformedMove(gettext_noop("The message needs an id of 1 to 40 letters or digits."))
    return key


def attempt_from_message(message: Mapping[str, object]) -> Attempt:
    version = message.get("version")
    if not is_whole_number(version):
        raise MalformedMove(gettext_noop("The move must say which version of the table it is for."))
    return Attempt(message.get("move"), read_key(message.get("id")), version)


def attempt_from_form(form: Mapping[str, Any]) -> Attempt:
    version = form.get("version", "")
    return attempt_from_message(
        {
            "move": read_object(form.get("move", "")),
            "id": form.get("id"),
            "version": int(version) if re.fullmatch("[0-9]{1,9}", version) else None,
        }
    )
