"""Everything that the player sees and touches. Internal: none of it is public API."""

VERSION = "3.0.0"
