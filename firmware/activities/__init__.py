"""Ways to play. Each module has a `start(stage, ...)`, which leads on to some screen."""
