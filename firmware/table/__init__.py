"""The table: its controls and modes, and its picture."""
