"""Games that need no account and no credits: alone, against bots, the dailies and the pad."""
