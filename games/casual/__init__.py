"""Games that need no account and no credits: Lemon Dice, its daily, and Bones."""
