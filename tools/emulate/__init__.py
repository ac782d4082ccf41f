"""Runs the game on real CircuitPython in an emulated PyBadge. docs/emulator.md gives the method."""
