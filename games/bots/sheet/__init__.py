"""What the bots of Yams and Lemon Dice share."""
