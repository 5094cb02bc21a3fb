"""Looking at a game again: its replay, the coach's review, and hints."""
