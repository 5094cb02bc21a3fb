"""What the tables of all games with a score sheet share."""
