"""Limits on circles. docs/reference.md lists them for operators."""

NAME_LENGTH = 40
MEMBERS = 500
CIRCLES_PER_USER = 20
