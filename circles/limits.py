"""Limits on circles. docs/limits.md lists them for operators."""

NAME_LENGTH = 40
MEMBERS = 500
CIRCLES_PER_USER = 20
