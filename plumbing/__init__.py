"""What any site needs and knows nothing of users or games: limits, text, addresses and waiting."""
