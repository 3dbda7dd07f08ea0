"""The loop that owns the game, and the reveal."""
