"""The advice board: any position, held in an address, and what the coach makes of it."""
