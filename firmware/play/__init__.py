"""The game as the player has it. Nothing here draws."""
