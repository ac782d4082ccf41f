"""Pixels, text and card art. It knows no game."""
