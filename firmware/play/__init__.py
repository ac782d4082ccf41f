"""Play: what a game means to the player, apart from how it is drawn."""
