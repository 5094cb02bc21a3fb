"""Log lines that hold no secrets and that a user's text cannot forge."""


def printable(text: str) -> str:
    """Spells out line breaks, terminal escapes and other invisible characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
