"""Judging a move, saving it, and what follows from it in time."""
