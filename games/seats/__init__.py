"""Who sits where: making a game, lobbies, guests, rematches and leaving."""
