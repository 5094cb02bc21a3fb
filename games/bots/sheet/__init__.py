"""What the bots of all sheet games share."""
