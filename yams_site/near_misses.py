"""Addresses as people type them, and as messengers cut them out of a sentence."""

from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

# No token ends in one of these.
PUNCTUATION = " .,;:!?*()[]{}<>'\"‘’“”«»…。，、）،/"


def meant_by(path: str) -> str:
    """The route that a path misses by capitals or by punctuation at its end, or else ""."""
    if is_valid_path(path):
        return ""
    trimmed = path.rstrip(PUNCTUATION)
    first, slash, rest = trimmed[1:].partition("/")
    # Tokens have capitals of their own, so those go last.
    spellings = (trimmed, f"/{first.lower()}{slash}{rest}", trimmed.lower())
    routes = (route for each in spellings for route in (f"{each}/", each) if is_valid_path(route))
    return escape_uri_path(next(routes, ""))
