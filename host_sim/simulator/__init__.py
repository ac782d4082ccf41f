"""The firmware on a desktop: its device, its screen and its keys, and scripted runs."""
