"""Games that need no account and no credits: Lemon Dice, Bones and the dailies."""
