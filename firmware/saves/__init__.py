"""What outlives a power cut, and where it is kept. docs/saves.md gives the reasons."""
