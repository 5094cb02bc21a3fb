"""Why a move was refused, in words that a player can read."""


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogues; whoever shows it translates it."""
    return message


class Refusal(Exception):
    """A message template and its values, kept apart so that it can be translated later."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values


class MalformedMove(Refusal):
    """What was sent is no move of this game."""


class IllegalMove(Refusal):
    """A well-formed move that the position forbids."""
