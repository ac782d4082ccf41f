"""Saves as the desktop reaches them: in a data folder, or on a handheld's drive."""
