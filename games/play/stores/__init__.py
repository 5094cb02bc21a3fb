"""Where games are kept: in the database, or for the demo in a session."""
